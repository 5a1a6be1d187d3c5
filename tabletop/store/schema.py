"""The tables of the journal and of its backup."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[object]]

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Nano")

SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    evening TEXT NOT NULL,
    rules INTEGER NOT NULL,
    phase TEXT NOT NULL,
    aside INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL,
    view TEXT,
    origin TEXT  -- for a game that was imported without an id, a digest of its set-up
);
CREATE INDEX games_by_evening ON games (evening);
CREATE INDEX games_by_origin ON games (origin) WHERE origin IS NOT NULL;
CREATE TABLE commands (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE on_table (game TEXT PRIMARY KEY, clock INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE cards (
    id TEXT PRIMARY KEY,
    deck TEXT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT,
    action TEXT
);
CREATE INDEX cards_by_deck ON cards (deck, position);
CREATE TABLE tags (uid TEXT PRIMARY KEY, card TEXT NOT NULL);
CREATE INDEX tags_by_card ON tags (card);
COMMIT;
"""

# These do not grow with the number of games, so they are copied whole.
SMALL_TABLES = ("settings", "cards", "tags")
TABLES = ("games", "commands", "on_table", *SMALL_TABLES)


def connect(uri: str) -> sqlite3.Connection:
    """A connection with no implicit transactions, which reads spoilt text rather than failing on it."""
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=1)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def in_memory() -> sqlite3.Connection:
    connection = connect(":memory:")
    connection.executescript(SCHEMA)
    return connection


def commit(
    connection: sqlite3.Connection, statements: Iterable[Statement], skip_clashes: bool = False
) -> None:
    """One transaction. A backlog skips clashes, as some of its rows may be on the disk already."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            try:
                connection.execute(*statement)
            except sqlite3.IntegrityError:
                if not skip_clashes:
                    raise


def insert(table: str, row: Row) -> Statement:
    return f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", row
