"""`games`, `export` and `import`."""

import json
import sys

import pytest

from engine import encode_line
from tabletop.cli import main
from tabletop.store import Store
from tests.tabletop.store.games import moves, pitch, play, play_and_close

GAME = [json.loads(encode_line(each)) for each in (pitch(), *moves(pitch()))]
STAMPED = [
    GAME[0] | {"id": "one", "evening": "2030-05-17", "started": "2030-05-17T20:00:00+02:00"},
    *GAME[1:],
]


@pytest.fixture
def tabletop(tmp_path, monkeypatch, capsys):
    """Runs the command line. A list among the arguments is saved as a game file."""

    def run(*args, data="here", exits=0):
        argv = ["tabletop", "--data", str(tmp_path / data)]
        for number, arg in enumerate(args):
            if isinstance(arg, list):
                (tmp_path / f"{number}.jsonl").write_text("\n".join(map(json.dumps, arg)))
                arg = str(tmp_path / f"{number}.jsonl")
            argv.append(arg)
        monkeypatch.setattr(sys, "argv", argv)
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        assert (ending.value.code or 0, len(err.splitlines())) == (exits, bool(exits))
        return err if exits else out

    return run


def exported(tabletop, *args, **options):
    return [json.loads(line) for line in tabletop("export", *args, **options).splitlines()]


def phases(tabletop):
    return [game["phase"] for game in json.loads(tabletop("games", "--json"))]


def test_with_no_games(tabletop):
    assert phases(tabletop) == []
    assert "No games" in tabletop("games")
    assert "no games" in tabletop("export", exits=2)
    assert "no saved game" in tabletop("export", "abc", exits=2)


def test_games_are_listed_while_the_table_runs(tabletop, tmp_path):
    with Store.for_table(tmp_path / "here") as store:
        (won,) = play_and_close(store)
        play_and_close(store, names=("\x1b[2J", "A\nB", "Cy"), upto=1)
        play(store, upto=4)
        rows = tabletop("games").splitlines()
    assert [row.split(": ")[1] for row in rows] == [
        "on the table, telling",
        "set aside in writing",
        "won by Zebulon",
    ]
    assert rows[2].startswith(won[:8]) and "\x1b" not in rows[1]
    assert (len(exported(tabletop)), len(exported(tabletop, won[:8]))) == (5, 19)


def test_export_gives_back_what_was_imported_with_extra_fields_and_refused_commands(tabletop):
    card = {"id": "x", "kind": "setting", "artist": {"name": "Zoë", "age": 10**30}}
    game = [STAMPED[0] | {"room": "4B"}, {"do": "play", "seat": 1, "card": card}, *STAMPED[1:]]
    tabletop("import", game)
    assert (exported(tabletop), phases(tabletop)) == (game, ["over"])


@pytest.mark.parametrize("game", [GAME, STAMPED], ids=["no id", "id"])
def test_the_same_game_is_added_once_and_a_longer_copy_replaces_its_beginning(tabletop, tmp_path, game):
    assert tabletop("import", game[:5], game[:5]) == "1 added, 0 extended, 1 already here.\n"
    assert tabletop("import", game, game[:9], game) == "0 added, 1 extended, 2 already here.\n"
    assert tabletop("import", exported(tabletop)) == "0 added, 0 extended, 1 already here.\n"
    (tmp_path / "here" / "journal.sqlite3").unlink()
    with Store(tmp_path / "here") as restored:
        (saved,) = restored.history.games()
    assert (saved.view.winner, saved.aside) == (1, False)


def test_a_set_up_is_read_as_leniently_as_replay_reads_it(tabletop):
    tabletop("import", [GAME[0] | {"format": None, "ride": 60.0}, *GAME[1:]])
    assert phases(tabletop) == ["over"]


def test_two_games_with_no_id_and_one_set_up_stay_apart(tabletop):
    other = [*GAME[:4], {"do": "withdraw", "seat": 1}]
    assert tabletop("import", GAME, other, other).startswith("2 added")


def test_a_game_with_no_id_is_still_one_game_after_passing_through_two_tables(tabletop):
    tabletop("import", GAME)
    tabletop("import", GAME, data="there")
    assert tabletop("import", exported(tabletop, data="there")).startswith("0 added")


def test_another_game_under_a_saved_id_is_named_and_the_rest_are_imported(tabletop):
    tabletop("import", STAMPED)
    message = tabletop("import", [*STAMPED[:4], {"do": "withdraw", "seat": 1}], GAME[:2], exits=2)
    assert "1.jsonl: not imported" in message
    assert (exported(tabletop, "one"), phases(tabletop)) == (STAMPED, ["writing", "over"])


def test_a_bad_file_imports_nothing(tabletop):
    assert "2.jsonl: line 2" in tabletop("import", GAME, [GAME[0], {"do": "dance"}], exits=2)
    assert "missing.jsonl" in tabletop("import", GAME, "missing.jsonl", exits=2)
    assert phases(tabletop) == []


def test_games_of_several_tables_make_one_evening(tabletop, tmp_path):
    tabletop("import", STAMPED, [STAMPED[0] | {"id": "two"}, *GAME[1:]])
    with Store(tmp_path / "here") as store:
        assert [game.id for game in store.history.evening()] == ["one", "two"]
