"""The box's faults that concern its disk and its clock."""

import random
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from tabletop.errors import BadInput
from tabletop.services import Services
from tabletop.store import Store, evening, files, writer
from tabletop.store import folder as folders
from tabletop.store.folder import Folder
from tabletop.store.records import VERSION, Record
from tests.tabletop.store.disks import full_disk, read_only
from tests.tabletop.store.games import all_bytes, go_on, ids, moves, play, play_and_close

pytestmark = pytest.mark.usefixtures("capsys")
PAGE, HOUR, DAY = 4096, 3600, 86_400


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as path:  # not tmp_path, whose parents let no other user through
        yield Path(path)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Store.for_table(path := tmp_path_factory.mktemp("original")) as store:
        store.settings.put("volume", 3)
        store.db.write(Record("tag", "04", "c1"))
        return path, play_and_close(store, 12)


@pytest.fixture
def played(folder, original):
    """Twelve games, a setting and a tag, all backed up."""
    shutil.copytree(original[0], folder, dirs_exist_ok=True)
    return list(original[1])


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def spoil(path, at, size=PAGE):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(random.Random(at).randbytes(size))


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("not a database\n" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 9 * PAGE + 100]),
    "bad header": lambda path: spoil(path, 0, 100),
    "bad schema": lambda path: spoil(path, 100, PAGE - 100),
    "bad page": lambda path: spoil(path, path.stat().st_size - 2 * PAGE),
    "a table dropped": lambda path: execute(path, "DROP TABLE records"),
    "another database": lambda path: (path.unlink(), execute(path, "CREATE TABLE games (score)")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_kept_and_its_games_restored(folder, played, damage):
    DAMAGE[damage](folder / "journal.sqlite3")
    damaged = (folder / "journal.sqlite3").read_bytes()
    with Store.for_table(folder) as store:
        assert store.notices == [
            "The journal was damaged, and is kept as damaged-1.sqlite3. 12 saved games restored."
        ]
        assert ids(store.history.games()) == played
        assert {len(store.history.lines(each)) for each in played} == {19}
        assert (store.settings.get("volume", int, 0), store.db.get("tag", "04").body) == (3, "c1")
        play(store, upto=3)
        assert store.warning is None
    assert (folder / "damaged-1.sqlite3").read_bytes() == damaged
    with Store.for_table(folder) as store:
        assert (store.notices, store.journal.resume()[1]) == ([], 3000)


@pytest.mark.long
@pytest.mark.parametrize("checked_whole", [0, files.CHECKED_AT_START_BYTES])
def test_no_bad_page_costs_a_game_whether_it_is_met_at_start_or_later(
    folder, played, monkeypatch, checked_whole
):
    monkeypatch.setattr(files, "CHECKED_AT_START_BYTES", checked_whole)
    for page in range((folder / "journal.sqlite3").stat().st_size // PAGE):
        copy = shutil.copytree(folder, folder / "copy", ignore=shutil.ignore_patterns("copy"))
        spoil(copy / "journal.sqlite3", page * PAGE)
        with Store.for_table(copy) as store:
            assert ids(store.history.games()) == played
            assert {len(store.history.lines(each)) for each in played} == {19}
            assert play_and_close(store) + played == ids(store.history.games())
            assert store.warning is None
        shutil.rmtree(copy)


def test_what_the_backup_lacks_is_salvaged_from_the_damaged_file(folder, played):
    shutil.copy(folder / "backup.sqlite3", folder / "stale")
    with Store.for_table(folder) as store:
        game = play(store, upto=7)
    shutil.move(folder / "stale", folder / "backup.sqlite3")
    with closing(sqlite3.connect(folder / "journal.sqlite3")) as journal:
        (page,) = journal.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'by_parent'").fetchone()
    spoil(folder / "journal.sqlite3", (page - 1) * PAGE)
    with Store.for_table(folder) as store:
        assert "13 saved games restored" in store.notices[0]
        assert store.journal.resume()[0].view == game.view


def test_a_torn_wal_gives_a_beginning_of_the_game(folder):
    with Store.for_table(folder / "live") as store:
        game = play(store)
        lines, clocks = store.history.lines(game.setup.id), []
        for cut in (1, 60_000, 160_001):
            copy = shutil.copytree(folder / "live", folder / str(cut))
            for wal in copy.glob("*-wal"):
                wal.write_bytes(wal.read_bytes()[:-cut])
            with Store.for_table(copy) as torn:
                clocks.append(torn.journal.resume()[1])
                assert torn.history.lines(game.setup.id) == lines[: clocks[-1] // 1000 + 1]
    assert game.clock > clocks[0] > clocks[1] > clocks[2]


def test_a_journal_that_is_removed_in_mid_game_comes_back_with_that_game(folder, played):
    with Store.for_table(folder) as store:
        game = play(store, upto=5)
        (folder / "journal.sqlite3").unlink()
        game = go_on(store, game, moves(game.setup)[5:8])
        assert store.notices == ["The journal was missing. 13 saved games restored."]
    with Store.for_table(folder) as store:
        assert store.journal.resume()[0].view == game.view


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_made_anew(folder, played, damage):
    DAMAGE[damage](folder / "backup.sqlite3")
    with Store.for_table(folder) as store:
        played = play_and_close(store) + played
    (folder / "journal.sqlite3").unlink()
    with Store(folder) as store:
        assert ids(store.history.games()) == played


@pytest.mark.parametrize(
    ("files", "version", "sealed"),
    [
        (["journal"], VERSION + 1, True),
        (["backup"], VERSION + 1, True),
        (["journal", "backup"], VERSION + 1, False),
        (["journal"], 99, False),
    ],
)
def test_a_file_from_a_newer_release_is_refused_untouched(folder, played, files, version, sealed):
    """The header of one file alone, if it is one bit off, counts as damage."""
    for file in files:
        execute(folder / f"{file}.sqlite3", f"PRAGMA user_version = {version}")
        if sealed:
            execute(folder / f"{file}.sqlite3", f"UPDATE seal SET version = {version}")
    before = all_bytes(folder)
    with pytest.raises(BadInput, match="newer release"):
        Store(folder)
    with Store.for_table(folder) as store:
        assert play_and_close(store) == ids(store.history.games())
        store.tick()
        assert store.warning == "Not being saved: the journal is from a newer release"
    assert all_bytes(folder) == before


@pytest.mark.parametrize("refusing", [lambda _: full_disk(), read_only], ids=["full", "read-only"])
def test_a_table_that_starts_on_a_refusing_disk_plays_on_and_catches_up(folder, played, refusing):
    with refusing(folder):
        store = Store.for_table(folder)
        assert store.warning.startswith("Not being saved: the disk is")
        played = play_and_close(store, 2) + played
        game = play(store, upto=4)
        store.tick()
        assert store.warning
        assert ids(store.history.games()) == [game.setup.id, *played]
    with store:
        store.tick()
        assert store.warning is None
        with Store(folder) as shell:
            assert ids(shell.history.games()) == [game.setup.id, *played]
            assert shell.journal.resume()[0].view == game.view


def test_a_disk_that_comes_up_read_only_after_a_power_cut_gives_the_game_and_a_warning(folder):
    with Store.for_table(folder / "live") as store:
        game = play(store, upto=4)
        cut = shutil.copytree(folder / "live", folder / "cut")
    folder.chmod(0o755)
    with read_only(cut), Store.for_table(cut) as store:
        store.tick()
        assert store.warning == "Not being saved: the disk is read-only"
        assert store.journal.resume()[0].view == game.view


def test_a_disk_that_fills_in_mid_game_loses_no_command(folder):
    with Store.for_table(folder) as store:
        game = play(store, upto=4)
        with full_disk():
            game = go_on(store, game, moves(game.setup)[4:9])
            assert store.warning
            for second in range(10, 1000):
                store.journal.keep_clock(1000 * second)
            assert len(store.db._unsaved) == 2
    with Store.for_table(folder) as store:
        resumed, clock = store.journal.resume()
        assert (resumed.view, clock) == (game.view, 999_000)


def test_a_damaged_journal_on_a_read_only_disk_still_shows_its_games(folder, played):
    DAMAGE["bad page"](folder / "journal.sqlite3")
    with read_only(folder), Store.for_table(folder) as store:
        assert play_and_close(store) + played == ids(store.history.games())
        assert store.warning


@pytest.mark.parametrize("refusing", [lambda _: full_disk(), read_only], ids=["full", "read-only"])
def test_a_shell_command_reads_from_a_refusing_disk_but_fails_to_save(folder, played, refusing):
    with refusing(folder), Store(folder) as store:
        assert ids(store.history.games()) == played
        with pytest.raises(BadInput, match="cannot save"):
            store.settings.put("volume", 4)
        with pytest.raises(BadInput, match="Nothing can be deleted"):
            Services(store).stories.delete_game(played[0])


def test_a_data_folder_that_is_a_file(folder):
    (folder / "file").touch()
    with pytest.raises(BadInput, match="the data folder is a file"):
        Store(folder / "file")
    with Store.for_table(folder / "file") as store:
        assert (play(store).view.winner, store.warning) == (1, "Not being saved: the data folder is a file")


def test_the_table_does_not_wait_for_a_shell_command_that_is_stuck(folder, monkeypatch):
    monkeypatch.setattr(writer, "TABLE_PATIENCE", 0.01)
    with Store.for_table(folder) as store:
        with Folder(folder).locked(0):
            game = play(store, upto=3)
            assert "another command" in store.warning
        store.tick()
        assert (store.warning, store.journal.resume()[0].view) == (None, game.view)


OVERLAYS = {
    "tmpfs-root /media/root-rw tmpfs rw 0 0\n"
    "overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/w 0 0": True,
    "overlay / overlay rw,lowerdir=/l,upperdir=/var/lib/docker/overlay2/x/diff,workdir=/w 0 0": False,
    "tmpfs /rw tmpfs rw 0 0\noverlay / overlay upperdir=/rw/up 0 0\n/dev/sda1 {folder} ext4 rw 0 0": False,
}


@pytest.mark.parametrize(("mounts", "warns"), OVERLAYS.items(), ids=["Pi", "container", "data on a stick"])
def test_an_overlay_that_a_reboot_wipes_gives_a_standing_warning(folder, monkeypatch, mounts, warns):
    monkeypatch.setattr(folders, "MOUNTS", folder / "mounts")
    folders.MOUNTS.write_text(mounts.format(folder=folder.resolve()) + "\n")
    with Store.for_table(folder) as store:
        assert store.warning == ("Not being saved: an overlay wipes the disk at reboot" if warns else None)


class Clocks:
    def __init__(self, monkeypatch):
        self.wall, self.uptime, self.boot = datetime(2030, 5, 17, 23).timestamp(), 100, "first"
        monkeypatch.setattr(time, "time", lambda: self.wall)
        monkeypatch.setattr(evening, "_uptime", lambda: self.uptime)
        monkeypatch.setattr(evening, "_boot", lambda: self.boot)

    def wait(self, seconds):
        self.wall += seconds
        self.uptime += seconds


def test_an_evening_outlasts_midnight_a_jumping_clock_and_a_reboot(folder, monkeypatch):
    clocks, played = Clocks(monkeypatch), []
    for jump, boot in [(0, "first"), (DAY, "first"), (-2 * DAY, "first"), (0, "second"), (0, "second")]:
        clocks.wait(2 * HOUR if played else 0)
        clocks.wall, clocks.boot = clocks.wall + jump, boot
        with Store.for_table(folder) as store:
            (evenings := Services(store, asks=True).evenings).tick()
            assert evenings.in_doubt == bool(played)
            if evenings.in_doubt:
                evenings.answer(same_people=True)
            played += play_and_close(store)
            assert (
                ids(Services(store).evenings.tonight()) == ids(store.history.evening("2030-05-17")) == played
            )


def test_the_next_day_is_another_evening_though_the_last_game_was_left_on_the_table(folder, monkeypatch):
    clocks = Clocks(monkeypatch)
    with Store.for_table(folder) as store:
        last_night = play(store).setup.id
        clocks.wait(20 * HOUR)
        store.journal.close_game()
        (evenings := Services(store).evenings).tick()
        assert list(evenings.tonight()) == []
        assert play(store, upto=1).setup.evening == "2030-05-18"
        assert ids(store.history.evening("2030-05-17")) == [last_night]
