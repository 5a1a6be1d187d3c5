"""Listeners with phones."""

import random
from itertools import islice

import pytest

from engine import Verdict
from tabletop.simulator.bots import JURY_PATIENCE, Bots


def cast_the_players_ballots(table):
    for seat in table.view.waiting_for:
        table.tap(seat)
        choices = [each.author for each in table.dialog.items]
        table.touch(*choices[: 1 + (table.game.setup.edition == "classic")], "Confirm", at="centre")


def verdicts(table):
    return sorted(move.to for move in table.game.moves() if isinstance(move, Verdict))


@pytest.mark.long
@pytest.mark.parametrize("edition", ["classic", "pitch"])
def test_each_has_one_vote_which_can_be_changed(room, edition):
    table, judges = room.table, [room.phone() for _ in range(5)]
    table.start(edition).to_voting()
    for judge in judges:
        assert [judge.do("verdict", story=story) for story in (1, 1, 3)] == ["", "", ""]
    judges[0].sees("Your vote is in")
    room.phone("room").sees("Listeners' votes: 5 of 5")
    cast_the_players_ballots(table)
    assert table.dialog.title == "All are in. Last chance to change"
    table.wait(5)
    assert (table.view.phase, table.view.jury, table.view.winner) == ("over", 5, 3)


def test_the_table_goes_on_without_the_slow_and_judges_without_phones_count(room):
    table, quick, slow = room.table, room.phone(), room.phone()
    table.start(jury=1).to_voting()
    quick.do("verdict", story=3)
    cast_the_players_ballots(table)
    assert (table.view.phase, table.dialog.title) == ("judging", "Listener 1 of 1")
    table.touch(table.view.seats[2].name, "Confirm", at="centre")
    assert table.dialog.title == "Listeners' votes: 1 of 2"
    table.touch("Close the vote")
    assert (table.view.phase, table.dialog.text) == ("judging", "1 listener has yet to vote.")
    table.touch("Close it")
    assert (table.view.phase, verdicts(table)) == ("over", [2, 3])
    assert slow.do("verdict", story=1) != ""


def test_bots_go_on_without_a_listener_who_never_votes(room):
    table, _slow = room.table, room.phone()
    table.start().to_voting()
    cast_the_players_ballots(table)
    assert table.view.phase == "judging"
    table.perform(islice(Bots(table.hands, random.Random(1), lambda _name: True).play(), JURY_PATIENCE + 10))
    assert table.view.phase == "over"


def test_a_locked_jury_admits_no_private_tab_and_a_removed_juror_loses_their_vote(room):
    table, first, second = room.table, room.phone(), room.phone()
    table.touch("Phones", "Who is in", "New listeners", "Back", "Close")
    table.start().to_voting()
    assert (
        room.phone().sees("No more listeners are let in").do("verdict", story=1)
        == "You have no vote in this game."
    )
    assert (first.do("verdict", story=1), second.do("verdict", story=3)) == ("", "")
    table.touch("Menu", "Phones", "Who is in", first.text.partition(" Listener")[0], "Remove")
    assert first.do("verdict", story=1) == "You have no vote in this game."
    assert list(room.table.parts.snapshots.jury.votes(table.game).values()) == [3]


def test_a_player_cannot_vote_as_a_listener_too(room):
    table, ana = room.table, room.seated(1)
    table.tap(2, 3)
    table.hold(2)
    table.to_voting()
    assert ana.do("verdict", story=1) == "You have no vote in this game."
    assert ana.do("seat/leave") == ""
    assert ana.do("verdict", story=1) == "You have no vote in this game."


def test_whoever_was_locked_out_or_played_last_game_votes_again(room):
    table, ana = room.table, room.seated(1)
    room.table.parts.guests.lock(True)
    late = room.phone()
    table.tap(2, 3)
    table.hold(2)
    ana.do("seat/leave")
    table.touch("Menu", "End game", "End it")
    room.table.parts.guests.lock(False)
    table.hold(2)
    table.to_voting()
    assert (ana.do("verdict", story=2), late.do("verdict", story=2)) == ("", "")


def test_a_juror_s_vote_does_not_stand_in_an_undo_s_way(room):
    table, judge = room.table, room.phone()
    table.start().to_voting().tap(1)
    table.touch(*[each.author for each in table.dialog.items], "Confirm", at="centre")
    judge.do("verdict", story=3)
    table.touch("Menu", "Undo", "Undo it")
    assert (table.view.waiting_for, verdicts(table)) == ((1, 2, 3), [3])


@pytest.mark.long
def test_a_short_show_of_hands_can_be_undone_and_the_host_cannot_skip_it(room):
    table, slow, host = room.table, room.phone(), room.host()
    cast_the_players_ballots(table.start(jury=5).to_voting())
    assert host.do("host/go-on") == "That is not on offer now."
    table.count_hands({1: 3})
    table.touch("All counted", "Go on anyway", "Menu", "Undo", "Undo it")
    table.count_hands({2: 2})
    table.touch("All counted")
    assert (table.view.phase, verdicts(table)) == ("judging", [1, 1, 1, 2, 2])
    table.touch("Menu", "Phones", "Who is in", slow.text.partition(" Listener")[0], "Remove")
    table.touch("Back", "Back", "Close", "Close")
    table.wait(10)
    assert table.view.phase == "judging"
    table.touch("Close the vote")
    assert table.view.phase == "over"


def test_turning_phones_off_and_on_in_the_voting_counts_each_vote_once(room):
    table, first = room.table, room.phone()
    table.start().to_voting()
    first.do("verdict", story=1)
    table.touch("Menu", "Phones", "Turn it off", "Turn it on")
    assert list(table.parts.jury.votes(table.game).values()) == [1]
    assert room.phone(on=first).do("verdict", story=3) == "You have no vote in this game."
    assert first.open().sees("Your vote is in").do("verdict", story=2) == ""
    assert list(table.parts.jury.votes(table.game).values()) == [2]
