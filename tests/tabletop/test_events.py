"""What the match announces, and that workers and other sources reach the loop through its inbox."""

import threading

from tabletop.controls.controls import Touch
from tabletop.match import events as ev
from tabletop.workers import Workers
from tests.table import DECK, tags
from tests.tabletop.phones.loopback import eventually


def listen(table):
    heard = []
    table.app.table.followers.append(heard.append)
    return heard


def test_a_ride_is_announced_from_its_start_through_a_pause_to_its_time_out(table):
    heard = listen(table.start().to_telling())
    table.tap(1)
    table.touch("Pause", "Carry on")
    table.wait(71)
    assert heard[:5] == [
        ev.RideBegan(1),
        ev.Paused(True),
        ev.Paused(False),
        ev.DoorsOpened(1),
        ev.RideEnded(1, "timed out"),
    ]


def test_a_game_that_is_ended_in_mid_ride_ends_the_ride_first(table):
    table.start().to_telling().tap(1)
    heard = listen(table)
    table.touch("Menu", "End game", "End it")
    assert heard[:2] == [ev.RideEnded(1, "cut short"), ev.PhaseEnded()]


def test_no_event_names_a_face_down_card_or_a_ballot(open_table):
    traces = []
    for ending, ballot in ((0, ("Orange", "Green")), (1, ("Green", "Orange"))):
        table = open_table().start(scan="played")
        table.draw()
        heard = listen(table)
        table.scan(tags("resolution")[ending], 1)
        assert DECK[tags("resolution")[ending]].id not in repr(heard)
        table = open_table().start(ballots="screen").to_voting()
        table.tap(1, 2, 3, 1)
        table.app.table.followers.append(heard.append)
        table.touch(*ballot)
        heard.append(table.scene)
        table.touch("Confirm")
        traces.append(heard)
    assert traces[0] == traces[1]
    assert {ev.CardPlayed, ev.BallotCast} <= set(map(type, traces[0]))


def test_a_touch_posted_from_another_thread_is_a_touch_unless_its_id_is_not_on_show(table):
    for id in ("options", "pitch", "winner_only"):
        thread = threading.Thread(target=table.app.inbox.post, args=(Touch(0, id, table.clock.now()),))
        thread.start()
        thread.join()
        table.wait(0.4)
    assert (table.preferences.options.edition, table.preferences.options.winner_only) == ("classic", True)


def test_a_worker_s_result_or_failure_comes_back_on_the_loop_s_thread(table, capsys):
    workers, got = Workers(table.app.inbox), {}
    workers.run(threading.get_ident, lambda there: got.update(there=there, here=threading.get_ident()), print)
    workers.run(lambda: 1 / 0, print, lambda error: got.update(error=str(error)))
    assert eventually(lambda: table.wait(0.1) or len(got) == 3)
    assert got["there"] != got["here"] == threading.get_ident()
    assert got["error"] == "That did not work. The table's log has the cause."
    assert "ZeroDivisionError" in capsys.readouterr().err
