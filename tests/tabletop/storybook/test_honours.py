"""An evening's standings and awards."""

import random

import pytest

from tabletop.services import Services
from tabletop.store import Store
from tabletop.stories.awards import biggest_laugh, honours
from tests.tabletop.storybook.evening import NAMES, game_lines, save


def evening(store, *games, laughs=()):
    save(store, *games)
    services, saved = Services(store), store.history.games()[::-1]
    for game, seat, times in laughs:
        services.stories.note_ride(saved[game].id, seat, times, ())
    return honours(list(services.books.played(saved)))


def rows(earned):
    return [(row.rank, row.name, row.wins, row.share) for row in earned.standings]


def crowned(names):
    return [*list(game_lines(names, edition="pitch"))[:-2], {"do": "crown", "seats": [2]}]


def test_wins_come_first_and_then_the_share_of_rivals_outscored(store):
    earned = evening(store, game_lines(), game_lines(("Bo", "Cyrus", "Ana"), hands=[], edition="pitch"))
    assert rows(earned) == [(1, "Bo", 1, 75), (2, "Ana", 1, 50), (3, "Cyrus", 0, 25)]


def test_somebody_who_came_late_is_measured_by_the_games_that_they_played(store):
    late = game_lines(("Ana", "Dee", "Bo", "Cyrus"), hands=[], edition="pitch")
    earned = evening(store, game_lines(id="a"), game_lines(id="b"), late)
    assert rows(earned)[:3] == [(1, "Ana", 3, 100), (2, "Dee", 0, 67), (3, "Bo", 0, 39)]


def test_a_crowned_game_gives_a_win_and_no_share(store):
    assert rows(evening(store, crowned(NAMES))) == [
        (1, "Bo", 1, None),
        (2, "Ana", 0, None),
        (2, "Cyrus", 0, None),
    ]


def test_a_winner_only_game_lists_its_winner_and_its_votes_leave_no_trace():
    found = []
    for votes in ({1: (2, 3), 2: (1, 3), 3: (1, 2)}, {1: (3, 2), 2: (1, 3), 3: (1, 2)}):
        with Store(None) as store:
            found.append(evening(store, game_lines(votes=votes, winner_only=True)))
    assert (rows(found[0]), found[0]) == ([(1, "Ana", 1, None)], found[1])


def test_a_deleted_name_s_place_and_records_go_to_nobody(store):
    games = [game_lines(("Someone", "Bo", "Cyrus"), id=id) for id in "ab"]
    earned = evening(store, *games, game_lines(("Bo", "Someone", "Cyrus")))
    assert ([(row.rank, row.name) for row in earned.standings], earned.champions) == (
        [(2, "Bo"), (3, "Cyrus")],
        [],
    )
    assert "The quickest writer" not in [each.title for each in earned.awards]


def test_a_new_name_at_a_colour_s_seat_is_given_none_of_its_wins(store):
    tables = [("Blue", "Orange", "Cyrus"), ("Ana", "Cyrus", "Dee")]
    wins = {row.name: row.wins for row in evening(store, *map(game_lines, tables)).standings}
    assert wins == {"Ana": 1, "Blue": 1, "Orange": 0, "Cyrus": 0, "Dee": 0}


def test_a_win_with_no_share_is_level_with_any_other(store):
    earned = evening(store, game_lines(), crowned(("Ana", "Late", "Bo")))
    assert [each.name for each in earned.champions] == ["Ana", "Late"]


def test_each_award_is_true_to_the_record(store):
    laughs = [(0, 2, (1000, 9000, 20_000, 30_000)), (0, 3, (5000, 5400, 7000))]
    awards = {
        each.title: (*each.names, each.reason) for each in evening(store, game_lines(), laughs=laughs).awards
    }
    assert awards == {
        "The biggest laugh": ("Cyrus", "3 people laughed at once"),
        "The quickest writer": ("Ana", "First to finish, in 1 game"),
        "The closest call": ("Bo", "Beat the doors by 5 seconds"),
        "The comedian": ("Bo", "4 laughs in all"),
        "A foot in the door": ("Cyrus", "Held the doors on 1 ride"),
    }


def test_one_listener_s_laughs_are_never_together():
    assert biggest_laugh((0, 2500, 5000)) == (1, 5000)


@pytest.mark.parametrize("seed", range(6))
def test_everybody_who_told_a_story_has_an_award_or_is_the_champion(store, seed):
    rng, people = random.Random(seed), [f"P{n}" for n in range(9)]
    tables = [rng.sample(people, rng.randint(3, 6)) for _game in range(rng.randint(1, 4))]
    games = (game_lines(each, hands=[], edition=rng.choice(["classic", "pitch"])) for each in tables)
    earned = evening(store, *games)
    named = {name for each in earned.awards for name in each.names} | {each.name for each in earned.champions}
    assert named == {name for each in tables for name in each}
