import sqlite3
import stat

import pytest
from msgspec.structs import replace

from engine import Begin, End, Finish, Ready, Tick, Title, Undo, Verdict
from tabletop.errors import BadInput
from tabletop.services import Services
from tabletop.services.changes import Changes
from tabletop.store import Store, database
from tabletop.store.games import line_records
from tabletop.store.records import Record, record_of, tombstone
from tests.tabletop.store.games import go_on, ids, moves, pitch, play, play_and_close


@pytest.fixture(params=["on disk", "in memory"])
def store(request, tmp_path):
    with Store.for_table(tmp_path if request.param == "on disk" else None) as store:
        yield store


def is_told_of_a_change(store):
    changes = Changes(store.db)
    store.tick()
    return changes.announce()


def test_a_new_store_is_empty_and_has_nothing_to_say(store):
    assert (store.journal.resume(), len(store.history.games()), list(store.history.evenings())) == (
        None,
        0,
        [],
    )
    assert (store.warning, store.notices, is_told_of_a_change(store)) == (None, [], False)


def test_a_restart_comes_back_to_the_same_game_and_clock(tmp_path):
    with Store.for_table(tmp_path) as store:
        game = play(store, upto=5)
        store.journal.keep_clock(17_000)
    with Store.for_table(tmp_path) as store:
        resumed, clock = store.journal.resume()
        assert (resumed.setup, resumed.view, clock) == (game.setup, game.view, 17_000)
        assert go_on(store, resumed, moves(game.setup)[5:]).view == store.history.get(game.setup.id).view


def test_the_clock_is_never_behind_the_last_command(store):
    play(store, upto=5)
    assert store.journal.resume()[1] == 5000


def test_a_game_that_is_over_stays_on_the_table_until_it_is_closed(store):
    play(store)
    assert store.journal.resume()[0].view.winner == 1
    store.journal.close_game()
    assert store.journal.resume() is None
    assert not store.history.games()[0].aside


def test_the_final_view_follows_a_late_title_and_an_undo(store):
    game = go_on(store, play(store), [Title(2, "Late", at=20_000)])
    assert store.history.games()[0].view.seats[2].title == "Late"
    go_on(store, game, [Undo(at=21_000), Undo(at=22_000)])
    (saved,) = store.history.games()
    assert (saved.phase, saved.view) == ("counting", None)


def test_a_game_of_format_1_that_meets_a_juror_s_phone_comes_back_as_it_was_played(store):
    setup, seats = replace(pitch(), format=1, edition="classic", jury=2), (1, 2, 3)
    commands = [move(seat) for move in (Ready, Finish) for seat in seats]
    commands += [move(seat) for seat in seats for move in (Begin, End)]
    commands += [Tick(at=30_000), *map(Ready, seats), Verdict(1, "phone"), Verdict(2, "phone")]
    game = go_on(store, store.journal.begin(setup), commands)
    assert (game.view.verdicts_due, store.journal.resume()[0].view) == (1, game.view)


def test_a_game_that_is_ended_early_is_set_aside_and_kept(store):
    (game_id,) = play_and_close(store, upto=4)
    saved = store.history.get(game_id)
    assert (saved.aside, saved.phase, len(store.history.lines(game_id))) == (True, "telling", 5)


def test_beginning_a_game_sets_aside_one_that_was_never_resumed(tmp_path):
    for _ in range(2):
        with Store(tmp_path) as store:
            play(store, upto=2)
            aside = [saved.aside for saved in store.history.games()]
    assert aside == [False, True]


@pytest.mark.parametrize("line", ['{"do":"begin","seat":3}', "not json"])
def test_a_game_that_no_longer_replays_is_set_aside(store, line):
    game = play(store, upto=3)
    store.db.write(*line_records(game.setup.id, [store.history.lines(game.setup.id)[0], line]))
    assert store.journal.resume() is None
    assert "no longer replays" in store.notices[0]
    assert store.history.get(game.setup.id).aside


def test_history_shows_the_saved_result_whatever_the_commands_would_give_today(store):
    (game_id,) = play_and_close(store)
    store.db.write(*line_records(game_id, store.history.lines(game_id)[:1]))
    assert store.history.games()[0].view.winner == 1


def test_new_rules_do_not_rewrite_a_finished_game_that_was_left_on_the_table(tmp_path):
    with Store.for_table(tmp_path) as store:
        record = store.db.get("game", play(store).setup.id)
        store.db.write(replace(record, body=record.body.replace('"winner":1', '"winner":2')))
    with Store.for_table(tmp_path) as store:
        assert store.journal.resume() is None
        play_and_close(store)
        assert [(saved.view.winner, saved.aside) for saved in store.history.games()] == [
            (1, False),
            (2, False),
        ]


def test_history_pages_newest_first(store):
    played = play_and_close(store, 5, upto=0)
    assert ids(store.history.games(2, offset=1)) == played[1:3]
    assert ids(Services(store).evenings.tonight()) == played[::-1]
    assert len(store.history.games()) == 5


def test_a_game_is_found_by_the_start_of_its_id(store):
    played = play_and_close(store, 17, upto=0)
    assert store.history.get(played[3][:8]).id == played[3]
    starts = [each[0] for each in played]
    with pytest.raises(BadInput, match="several games"):
        store.history.get(max(starts, key=starts.count))
    for unknown in ("", "%", "zz", "\udcff"):
        with pytest.raises(BadInput, match="no saved game"):
            store.history.get(unknown)


def test_recent_names_come_latest_first_and_once_each(store):
    play_and_close(store, names=("Ana", "Bo", "Cy"), upto=0)
    play_and_close(store, names=("Di", "Bo", "Ed"), upto=0)
    assert store.history.names(4) == ["Di", "Bo", "Ed", "Ana"]


def test_an_unreadable_setting_gives_the_default(store):
    store.settings.put("names", {1: "Ana"})
    assert store.settings.get("names", dict[int, str], {}) == {1: "Ana"}
    assert store.settings.get("names", int, 7) == store.settings.get("missing", int, 7) == 7


def test_a_write_is_all_or_nothing(tmp_path):
    with Store(tmp_path) as store, pytest.raises(OverflowError):
        store.db.write(Record("tag", "04", "c1"), Record("tag", "05", "c2", position=2**64))
    with Store(tmp_path) as store:
        assert (list(store.db.scan("tag")), store.notices) == ([], [])


def test_every_commit_is_synced(tmp_path):
    with Store(tmp_path) as store:
        journal = store.db._files._writers[0]
        assert [journal.execute(f"PRAGMA {each}").fetchone() for each in ("synchronous", "journal_mode")] == [
            (2,),
            ("wal",),
        ]


def test_a_scan_gives_saved_and_unsaved_records_in_order_across_pages(store):
    store.db.write(*(Record("card", f"{n:03}", "old", position=n // 2) for n in range(0, 200, 2)))
    store.db.flush()
    store.db.write(
        *(Record("card", f"{n:03}", "new", position=n // 2) for n in range(0, 200, 3)),
        tombstone("card", "002"),
    )
    wanted = [(f"{n:03}", "old" if n % 3 else "new") for n in range(200) if n != 2 and not (n % 2 and n % 3)]
    for way in (1, -1):
        assert [(each.key, each.body) for each in store.db.scan("card", backwards=way < 0)] == wanted[::way]


def test_the_table_notices_a_shell_command_but_not_itself(tmp_path):
    with Store.for_table(tmp_path) as table:
        play(table, upto=2)
        assert not is_told_of_a_change(table)
        with Store(tmp_path) as shell:
            shell.settings.put("volume", 3)
        assert [is_told_of_a_change(table), is_told_of_a_change(table)] == [True, False]
        assert table.settings.get("volume", int, 0) == 3


def test_two_tables_never_share_a_folder(tmp_path):
    with Store.for_table(tmp_path), pytest.raises(BadInput, match="already running"):
        Store.for_table(tmp_path)
    Store.for_table(tmp_path).close()


def test_files_are_as_shared_as_their_folder(tmp_path):
    tmp_path.chmod(0o770)
    with Store.for_table(tmp_path) as store:
        play_and_close(store)
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o660}


def test_a_folder_may_have_any_name(tmp_path):
    with Store(tmp_path / "50% off? #1 é") as store:
        assert play_and_close(store) == ids(store.history.games())
    assert (tmp_path / "50% off? #1 é" / "backup.sqlite3").exists()


def test_the_next_position_reads_one_record_and_passes_over_deleted_ones(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        store.db.write(*(Record("card", str(n), "{}", "deck", n) for n in range(50)))
        store.db.flush()
        read = []
        monkeypatch.setattr(database, "record_of", lambda row: read.append(row) or record_of(row))
        assert (store.db.next_position("card", "deck"), len(read)) == (50, 1)
        store.db.write(tombstone("card", "49"), tombstone("card", "48"))
        assert store.db.next_position("card", "deck") == 48


def steps_of_an_evening(folder, monkeypatch):
    """The instructions that SQLite runs to start, show the history, and play and back up one more game."""
    steps, connect = [], sqlite3.connect

    def counting(*args, **options):
        connection = connect(*args, **options)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        with Store.for_table(folder) as store:
            store.journal.resume()
            store.history.games(6), store.history.names(12), list(Services(store).evenings.tonight())
            play_and_close(store)
    return len(steps)


@pytest.mark.long
def test_start_and_backup_cost_no_more_after_ten_times_the_games(tmp_path, monkeypatch):
    costs = []
    for games in (600, 6000):
        folder = tmp_path / str(games)
        with Store(folder) as store:
            record = store.db.get("game", play_and_close(store)[0])
            store.db.write(*(replace(record, key=str(n), parent="", position=n + 1) for n in range(games)))
        costs.append(steps_of_an_evening(folder, monkeypatch))
    assert costs[1] < 1.1 * costs[0]


def test_a_game_has_an_id_an_evening_and_a_start(store):
    setup = store.journal.begin(pitch()).setup
    assert (len(setup.id), len(setup.evening), setup.started[10]) == (36, 10, "T")
