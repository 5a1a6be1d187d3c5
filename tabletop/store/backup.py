"""A second database that follows the journal game by game, so a backup costs the same after any number."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from tabletop.store import schema
from tabletop.store.database import Database
from tabletop.store.disk import Disk
from tabletop.store.rescue import COMMANDS_OF
from tabletop.store.schema import SMALL_TABLES, Statement, insert
from tabletop.store.trouble import TROUBLE, Damaged, is_damage, sqlite_code

ALL = -1


def back_up(db: Database, changed: Sequence[str] = (), limit: int = ALL) -> None:
    """Copies the changed games, and up to `limit` that the backup lacks. What fails now follows next time."""
    try:
        with db.on_disk() as disk:
            _follow(disk, changed, limit)
    except TROUBLE as error:
        if not is_damage(error) and sqlite_code(error) != sqlite3.SQLITE_ERROR:
            return
        db.verify()  # the fault may be the journal's, and then mending it needs the backup
        with suppress(*TROUBLE), db.on_disk() as disk:
            disk.folder.make_empty(disk.folder.backup)
            _follow(disk, changed, limit)


def _follow(disk: Disk, changed: Sequence[str], limit: int) -> None:
    journal, folder = disk.open(), disk.folder
    if not folder.backup.exists():
        folder.make_empty(folder.backup)
    with closing(schema.connect(folder.backup.as_uri())) as backup:
        if backup.execute("PRAGMA user_version").fetchone() == (0,):
            backup.executescript(schema.SCHEMA)
        last = backup.execute("SELECT seq, id FROM games ORDER BY seq DESC LIMIT 1").fetchone()
        if last and not journal.execute("SELECT 1 FROM games WHERE seq = ? AND id = ?", last).fetchall():
            raise Damaged("this is the backup of some other journal")
        schema.commit(backup, _copies(journal, last[0] if last else 0, changed, limit))


def _copies(
    journal: sqlite3.Connection, last: int, changed: Sequence[str], limit: int
) -> Iterator[Statement]:
    for table in SMALL_TABLES:
        yield f"DELETE FROM {table}", ()
        yield from (insert(table, row) for row in journal.execute(f"SELECT * FROM {table}"))
    queries: list[Statement] = [("id = ? AND seq <= ?", (game_id, last)) for game_id in changed]
    for where, params in (*queries, ("seq > ? ORDER BY seq LIMIT ?", (last, limit))):
        for game in journal.execute(f"SELECT * FROM games WHERE {where}", params):
            yield insert("games", game)
            yield from (insert("commands", row) for row in journal.execute(COMMANDS_OF, game[:1]))
