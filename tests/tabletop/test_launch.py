from contextlib import ExitStack

from tabletop.loop.launch import open_table
from tabletop.paths import Paths


def test_the_service_shows_the_file_key_and_cure_of_a_wrong_config(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    (tmp_path / "config.toml").write_text("[screen]\nrotaton = 90\n")
    with ExitStack() as stack:
        app = open_table(Paths(tmp_path, tmp_path / "config.toml"), stack)
        app.step(0)
    assert all(word in app.controls.scene.cover.text for word in ("config.toml", "rotaton", "rotation"))


def test_what_happened_to_a_damaged_journal_is_said_on_the_screen(open_table, tmp_path):
    open_table(folder=tmp_path).start().close()
    for file in tmp_path.glob("journal.*"):
        file.write_bytes(b"not a database" * 999)
    assert "damaged" in open_table(folder=tmp_path).dialog.text


def test_a_resumed_game_that_runs_well_for_a_moment_has_its_crashes_forgiven(open_table, tmp_path):
    table = open_table(folder=tmp_path).start()
    for _ in range(5):
        table.store.journal.crashed()
        table.restart()
        table.wait(4)
    assert table.dialog.title == "Paused"
