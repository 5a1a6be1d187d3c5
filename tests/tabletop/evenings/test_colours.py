"""Whose games they were, when a seat that played under its colour gets a name."""

import pytest

from tabletop.controls.controls import Touch
from tests.tabletop.evenings.groups import finish, is_asking, play, sit_down, tell, tell_the_stories


def wins(table):
    return {row.name: row.wins for row in table.scene.centre.standings}


def start_as_ana(table):
    play(table)
    sit_down(table, ["Ana"])
    table.hold(1)
    table.wait(1)


@pytest.mark.parametrize(
    ("answer", "standings"), [("Yes", {"Ana": 2}), ("Somebody else did", {"Ana": 1, "Blue": 1})]
)
def test_only_a_yes_gives_them_the_colour_s_wins(table, answer, standings):
    start_as_ana(table)
    assert (table.dialog.title, table.match) == ("Did Ana play as Blue?", None)
    table.touch(answer)
    tell_the_stories(table)
    finish(table)
    table.restart()
    assert {name: count for name, count in wins(table).items() if count} == standings


def test_a_yes_puts_the_name_into_the_colour_s_game_and_story(table):
    start_as_ana(table)
    first = next(table.evenings.tonight()).id
    table.touch("Yes")
    game = table.store.history.get(first)
    assert (game.winner, table.stories.told(first, table.stories.view(game))[0].author) == ("Ana", "Ana")
    assert "Blue" not in "".join(table.store.history.lines(first))


def test_looking_away_answers_nothing_but_starting_all_the_same_is_a_no(table):
    start_as_ana(table)
    table.app.controls.ui.dialogs.clear()
    table.hold(1)
    assert table.dialog.title == "Did Ana play as Blue?"
    table.hold(1)
    assert (table.view.phase, next(table.evenings.tonight()).winner) == ("writing", "Blue")
    assert not table.app.controls.ui.dialogs


def test_a_double_touch_does_not_answer_for_the_next_player(table):
    play(table, ["", "", "Cy"])
    sit_down(table, ["Ana", "Bo"])
    assert is_asking(table)
    table.touch("Same people")
    table.hold(1)
    table.wait(1)
    for _touch in range(2):
        table.app.handle(Touch(0, "same-player", table.clock.now()))
        table.wait(0.15)
    assert table.dialog.title == "Did Bo play as Orange?"


def test_somebody_who_changes_seats_is_not_asked(table):
    table.people.rename(2, "Bo")
    play(table)
    table.people.rename(2, "Cy")
    assert tell(table, ["Bo"])


@pytest.mark.parametrize("name", ["", "Bo"])
def test_the_question_goes_with_the_name_that_it_asks_about(table, name):
    start_as_ana(table)
    table.people.rename(1, name)
    table.wait(0.1)
    assert (len(table.app.controls.ui.dialogs), table.match) == (0, None)


@pytest.mark.parametrize("name", ["", "Bo"])
def test_a_yes_that_comes_as_the_name_changes_gives_nobody_the_colour_s_games(table, name):
    start_as_ana(table)
    table.people.rename(1, name)
    table.app.handle(Touch(0, "same-player", table.clock.now()))
    assert next(table.evenings.tonight()).winner == "Blue"
