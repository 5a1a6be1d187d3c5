"""People step out, arrive late, forget to tap, or keep their own turns."""

import json

import pytest

from engine import Player, Setup


def step_out(table, seat):
    table.touch("more", at=seat)
    table.touch("Away", at="centre")


def test_the_draws_go_on_without_somebody_who_is_away_until_one_tap_brings_them_back(table):
    table.start().tap(1, 2)
    step_out(table, 3)
    assert (table.view.draws, table.panel(3).prompt) == (1, "Back? Tap")
    table.tap(3)
    assert table.view.waiting_for == (1, 2, 3)


def test_a_teller_who_tells_later_goes_next_once_ready(table):
    table.start().to_telling().touch("Tell mine later")
    assert (table.view.waiting_for, table.scene.centre.caption) == (
        (2,),
        f"Story 1 of 3 · {table.parts.ui.cast.name}",
    )
    table.tap(2, 1)
    assert (table.view.waiting_for, table.panel(1).on_a_phone) == ((2,), "Listen to Orange")
    table.hold(2)
    assert (table.view.waiting_for, table.view.order) == ((1,), (1, 2, 3))


@pytest.mark.parametrize(
    ("way", "phase", "left"),
    [(["Back again"], "telling", False), (["No story"] * 2, "recap", False), (["Leave"] * 2, "recap", True)],
)
def test_when_only_the_absent_are_awaited_the_ways_on_are_offered(table, way, phase, left):
    table.start().to_telling().touch("Tell mine later")
    for seat in (2, 3):
        table.tap(seat)
        table.hold(seat)
    assert table.dialog.title == "Blue is away"
    table.touch(*way, at="centre")
    assert (table.view.phase, table.view.seats[1].left, table.view.seats[1].away) == (phase, left, False)


def test_somebody_who_never_came_back_is_not_asked_for_a_vote(table):
    table.start(seats=(1, 2, 3, 4)).to_telling().tap(1)
    table.hold(1)
    table.touch("Menu", "Away", "Blue")
    for seat in (2, 3, 4):
        table.tap(seat)
        table.hold(seat)
    table.touch("On to the vote", "Cards are out")
    assert table.dialog.title == "Grand Prizes: 0 of 3 · Runner-Ups: 0 of 3"


@pytest.mark.long
def test_a_latecomer_presses_a_free_button_and_is_in_the_game_and_its_history(open_table, tmp_path):
    table = open_table(folder=tmp_path).start()
    table.draw()
    table.tap(5)
    assert (table.view.next_place, table.panel(5).note) == (4, "Welcome! Take 5 cards.")
    assert table.panel(1).note == "Pink has joined. Put the 4 in the stack."
    table.restart()
    table.tap(1)
    table.to_the_end().hold(1)
    assert table.store.history.games()[0].players[-1] == Player(5, "Pink")
    assert [seat for seat, panel in table.scene.panels.items() if panel.look == "lit"] == [1, 2, 3, 5]


def test_a_latecomer_can_give_a_name_or_back_out(table):
    table.start("pitch").touch("Name", at=6)
    table.touch("A", "l", "Done")
    assert (table.view.seats[6].name, table.panel(6).prompt) == ("Al", "Pick up your 5 cards")
    table.wait(4)
    table.touch("Not playing")
    assert list(table.view.seats) == [1, 2, 3]


def test_once_a_place_card_has_gone_it_is_too_late(table):
    table.start().draw()
    table.hold(1)
    table.tap(5)
    assert (list(table.view.seats), table.panel(5).note[:12]) == ([1, 2, 3], "A game is on")


def test_the_last_writer_with_untagged_cards_can_have_no_story(table):
    table.start().draw()
    table.hold(1, 2)
    table.draw()
    table.touch("No story", at=3)
    table.touch("No story", at="centre")
    assert (table.view.phase, table.view.order) == ("telling", (1, 2))


@pytest.mark.parametrize("edition", ["Classic", "Pitch"])
def test_a_table_that_keeps_its_own_turns_only_takes_place_cards(table, edition):
    table.touch(edition, "Options", "The box calls the turns", "Done")
    table.tap(1, 2, 3)
    table.hold(1)
    table.tap(1)
    assert (table.game.latest(), table.panel(1).note[:14]) == (None, "No need to tap")
    table.hold(3, 1, 2)
    assert (table.view.phase, table.view.order, table.view.draws) == ("telling", (3, 1, 2), 0)


def test_in_pitch_one_touch_catches_up_with_forgotten_taps(table):
    table.start("pitch", seats=(1, 2, 3, 5))
    assert table.view.waiting_for in ((1,), (5,))  # Blue and Pink are the shortest
    table.tap(*[5] * (table.view.waiting_for == (5,)), 3)
    assert (table.view.waiting_for, table.panel(3).prompt) == ((1,), "Tap if Blue has played")
    table.tap(3)
    assert table.view.waiting_for == (5,)
    table.hold(2)
    table.tap(2)
    assert (table.view.order, table.view.waiting_for) == ((2,), (3,))


def test_a_hold_for_a_number_stands_when_the_one_before_taps_after_all(table):
    table.start("pitch").hold(2)
    table.tap(1, 2)
    assert (table.view.order, table.view.waiting_for) == ((2,), (3,))


def test_catching_up_is_undone_as_one_step(table):
    table.start("pitch", seats=(1, 2, 3, 4)).tap(3, 3)
    table.touch("Menu", "Undo", "Undo it")
    assert table.game.latest() is None


def test_anybody_can_pass_over_the_recap_of_somebody_who_was_away(table):
    table.start().to_telling()
    for seat in table.view.order:
        table.tap(seat)
        table.hold(seat)
        if seat == 1:
            step_out(table, 1)
    table.tap(3)
    assert (table.view.phase, table.view.waiting_for) == ("recap", (2,))


def test_a_stray_tap_out_of_turn_lapses(table):
    table.start("pitch").tap(3)
    table.wait(13)
    table.tap(3)
    assert table.view.waiting_for == (1,)


def test_the_table_writes_format_2_and_a_format_1_game_resumes(open_table, tmp_path):
    table = open_table(folder=tmp_path).start()
    assert json.loads(table.store.history.lines(table.game.setup.id)[0])["format"] == 2
    table.app.table.clear()
    players = table.store.history.games()[0].players
    table.app.table.begin(Setup(format=1, edition="classic", players=players), 0)
    table.wait(1)
    for seat in table.to_telling().view.order:
        table.tap(seat)
        table.hold(seat)
    table.restart()
    table.tap(2)
    assert (table.game.setup.format, table.view.phase, table.view.waiting_for) == (1, "recap", (1,))
    table.wait(10)  # format 1 times the first recap too
    assert (table.view.phase, table.view.waiting_for) == ("recap", (2,))


def test_with_two_writers_left_a_forgotten_tap_can_be_caught_up_but_a_double_tap_asks_nothing(table):
    table.start("pitch").hold(1)
    table.tap(2, 2)
    assert table.panel(2).prompt.startswith("Keep")
    table.wait(5)
    table.tap(2, 2)
    assert [move.seat for move in table.game.moves()] == [2, 3, 2, 1]


def test_a_tap_out_of_turn_stands_when_the_one_before_taps_after_all(table):
    table.start("pitch").tap(2, 1)
    assert table.view.waiting_for == (3,)


def test_a_tap_out_of_turn_lapses_but_a_hold_stands_until_it_is_cancelled(table):
    table.start("pitch", seats=(1, 2, 3, 4)).tap(2)
    table.hold(3, 4)
    table.wait(60)
    table.touch("Cancel", at=4)
    table.tap(1)
    assert table.view.waiting_for == (2,)
    table.tap(2)
    assert (table.view.order, table.view.waiting_for) == ((3,), (4,))


def test_catching_up_gives_an_earlier_seat_the_number_that_it_held_for(table):
    table.start("pitch", seats=(1, 2, 3, 4)).hold(2, 3)
    table.tap(3)
    assert table.view.order == (2, 3)


def double_touch(table, label):
    table.wait(8)  # until no note stands in front
    spot = table.find(label)
    for _ in range(2):
        table.hands.click(spot)
        table.wait(0.15)


def test_a_double_touch_sends_only_one_teller_to_the_back(table):
    double_touch(table.start().to_telling(), "Tell mine later")
    assert sum(seat.away for seat in table.view.seats.values()) == 1


def test_a_double_touch_on_the_way_to_the_vote_does_not_close_it(table):
    table.start().to_telling()
    for seat in table.view.order:
        table.tap(seat)
        table.hold(seat)
    double_touch(table, "On to the vote")
    assert table.view.phase == "voting"


def test_a_double_touch_does_not_answer_the_question_that_it_opens(table):
    table.start().touch("Menu")
    table.hands.click(table.find("End game"))
    table.wait(0.15)
    table.touch("End it")
    assert table.match
    table.touch("End it")
    assert not table.match


def test_a_double_touch_that_closes_a_dialog_taps_no_seat_under_it(table):
    table.touch("Menu")
    table.hands.click(table.find("Close"))
    table.wait(0.15)
    for counts in (False, True):
        table.finger(1, "down")
        table.finger(1, "up")
        table.wait(0.3)
        assert (table.panel(1).look == "lit") == counts


def test_a_voter_who_steps_out_during_the_vote_owes_no_prizes(table):
    table.start(seats=(1, 2, 3, 4)).to_voting().touch("Menu", "Away")
    table.touch(table.view.seats[2].name, at="cover")
    table.touch("Cards are out")
    assert table.dialog.title == "Grand Prizes: 0 of 3 · Runner-Ups: 0 of 3"


def test_somebody_who_is_back_for_their_recap_is_counted_as_a_voter(table):
    table.start().to_telling()
    first, *others = table.view.order
    for seat in (first, *others):
        table.tap(seat)
        table.hold(seat)
        if seat == first:
            table.touch("more", at=first)
            table.touch("Away")
    table.tell_all().touch("Cards are out")
    assert table.view.prizes.skipped == (0, 0)


def test_coming_back_ends_the_question_of_going_on_without_you(table):
    table.start().to_telling()
    *others, last = table.view.order
    for seat in others:
        table.tap(seat)
        table.hold(seat)
    table.touch("Not here?", "No story")
    table.tap(last)
    assert table.scene.centre.heading.startswith("Step in")


def test_after_a_time_out_the_centre_stays_with_the_teller_until_the_applause(table):
    first, second, _ = table.start(ride=30).to_telling().view.order
    table.tap(first)
    table.wait(30 + table.game.setup.grace + 1)
    assert (table.view.waiting_for, table.scene.centre.heading) == ((second,), "Wrap it up!")
    table.tap(first)
    assert table.scene.centre.executive.pose == "clapping"
