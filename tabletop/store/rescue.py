"""Reading what can be read of a database that cannot be opened in the usual way."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from tabletop.store.folder import parts
from tabletop.store.schema import SMALL_TABLES, Row, Statement, connect, insert

COMMANDS_OF = "SELECT * FROM commands WHERE game = ? ORDER BY number"


def _open_untouched(path: Path) -> sqlite3.Connection:
    """Opens a database without writing a byte, not even SQLite's index of the WAL. Hold the folder's lock."""
    has_wal = parts(path)[1].exists() and path.stat().st_size > 0
    connection = connect(f"{path.as_uri()}?mode=ro&{'vfs=unix-none' if has_wal else 'immutable=1'}")
    with suppress(sqlite3.DatabaseError):
        connection.execute("PRAGMA writable_schema = ON")  # or a file that was cut short is refused whole
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps that index in memory
    return connection


def salvage(source: Path, target: sqlite3.Connection) -> None:
    """Adds whatever is legible. Of two copies of a game, the longer stays; of equals, the first."""
    if not source.exists():
        return
    with closing(_open_untouched(source)) as connection, target:
        target.execute("BEGIN")
        for table in (*SMALL_TABLES, "on_table"):
            _add(target, [insert(table, row) for row in _from_both_ends(connection, table)])
        for game in _from_both_ends(connection, "games"):
            commands = list(_legible(connection, COMMANDS_OF, game[0]))
            if _is_whole(game) and _is_better(target, game, commands):
                _add(target, [insert("games", game), *(insert("commands", row) for row in commands)])


def _from_both_ends(connection: sqlite3.Connection, table: str) -> Iterator[Row]:
    """A scan stops at the first bad page, so what lies beyond is reached from the other end."""
    try:
        yield from connection.execute(f"SELECT * FROM {table}")
    except (sqlite3.DatabaseError, UnicodeError):
        yield from _legible(connection, f"SELECT * FROM {table} ORDER BY 1 DESC")


def _legible(connection: sqlite3.Connection, sql: str, *params: object) -> Iterator[Row]:
    with suppress(sqlite3.DatabaseError, UnicodeError):
        yield from connection.execute(sql, params)


def _is_whole(game: Row) -> bool:
    try:
        _, _, _, _, _, _, setup, view, _ = game
        msgspec.json.decode(f"[{setup}, {view or 0}]")
    except ValueError:
        return False
    return True


def _is_better(target: sqlite3.Connection, game: Row, commands: list[Row]) -> bool:
    held = target.execute(
        "SELECT (SELECT count(*) FROM commands WHERE game = seq) FROM games WHERE seq = ?", game[:1]
    )
    return all(len(commands) > length for (length,) in held)


def _add(target: sqlite3.Connection, statements: list[Statement]) -> None:
    for statement in statements:
        try:
            target.execute(*statement)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise
