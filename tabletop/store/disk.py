"""The journal's file: opening it, checking it, and making it anew when it is damaged."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress

from tabletop.store import schema
from tabletop.store.folder import Folder, parts, remove
from tabletop.store.rescue import salvage
from tabletop.store.trouble import NEWER, TROUBLE, Damaged, is_damage
from tabletop.text.messages import _, ngettext

# A larger journal is only sampled at start. Damage elsewhere in it is mended when a read or a write meets it.
CHECKED_WHOLE_BYTES = 1_000_000


class Disk:
    """Whoever opens, mends, copies or closes it, or writes to its connection, holds the folder's lock."""

    def __init__(self, folder: Folder, notify: Callable[[str], None]) -> None:
        self.folder = folder
        self.connection: sqlite3.Connection | None = None
        self._notify = notify
        self._inode: int | None = None

    def is_open(self) -> bool:
        """False also once the file has been removed or replaced, when writes to it would go nowhere."""
        try:
            return self.connection is not None and self.folder.journal.stat().st_ino == self._inode
        except OSError:
            return False

    def open(self) -> sqlite3.Connection:
        if self.connection and self.is_open():
            return self.connection
        self.close()
        if not self.folder.journal.exists():
            return self.mend()
        try:
            self._check_version()
            return self._connect()
        except TROUBLE as error:
            if not is_damage(error):
                raise
        return self.mend()

    def mend(self) -> sqlite3.Connection:
        """Puts in place a new journal, of the backup and of whatever is legible in the old one."""
        folder = self.folder
        was_damaged, had_backup = folder.journal.exists(), folder.backup.exists()
        games = self._write_draft()
        kept = folder.keep_damaged()
        self.close()  # only now, or SQLite would write to the damaged file
        folder.draft.rename(folder.journal)
        folder.sync()
        restored = ngettext("{count} saved game restored.", "{count} saved games restored.", games)
        if was_damaged:
            self._notify(
                _("The journal was damaged, and is kept as {file}.", file=kept.name) + f" {restored}"
            )
        elif had_backup:
            self._notify(_("The journal was missing.") + f" {restored}")
        return self._connect()

    def check_whole(self) -> None:
        _check(self.open(), whole=True)

    def copy_to_memory(self) -> sqlite3.Connection:
        """As much of the journal as can be read, to play on with while the disk takes no writes."""
        if self.connection:
            with suppress(*TROUBLE):
                memory = schema.connect(":memory:")
                self.connection.backup(memory)
                _check(memory, whole=True)
                return memory
        memory = schema.in_memory()
        with suppress(*TROUBLE):
            self._salvage_into(memory)
        return memory

    def close(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = self._inode = None

    def _salvage_into(self, target: sqlite3.Connection) -> None:
        salvage(self.folder.backup, target)
        salvage(self.folder.journal, target)

    def _write_draft(self) -> int:
        self.folder.make_empty(self.folder.draft)
        try:
            with closing(schema.connect(self.folder.draft.as_uri())) as draft:
                draft.executescript(schema.SCHEMA)
                self._salvage_into(draft)
                return int(draft.execute("SELECT count(*) FROM games").fetchone()[0])
        except TROUBLE:
            remove(self.folder.draft)
            raise

    def _check_version(self) -> None:
        journal, wal = parts(self.folder.journal)[:2]
        if journal.stat().st_size == 0:  # SQLite would take it for a new one, and delete its WAL
            raise Damaged("the journal is empty")
        # Closing a writable connection would fold the WAL into a file that may not be ours to touch.
        with closing(schema.connect(f"{journal.as_uri()}?mode={'ro' if wal.exists() else 'rw'}")) as peek:
            (version,) = peek.execute("PRAGMA user_version").fetchone()
            (application,) = peek.execute("PRAGMA application_id").fetchone()
        if application != schema.APPLICATION_ID or version < 1:
            raise Damaged("the journal is some other database")
        if version > schema.VERSION:
            raise OSError(NEWER)

    def _connect(self) -> sqlite3.Connection:
        status = self.folder.journal.stat()
        self.connection = connection = schema.connect(f"{self.folder.journal.as_uri()}?mode=rw")
        _check(connection, whole=status.st_size <= CHECKED_WHOLE_BYTES)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = -512")  # KiB: the table runs all year in little memory
        self._inode = status.st_ino
        return connection


def _check(connection: sqlite3.Connection, whole: bool) -> None:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    if not tables.issuperset(schema.TABLES):
        raise Damaged("the journal lacks a table")
    if whole and connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Damaged("the journal is damaged")
    for table in schema.TABLES:
        connection.execute(f"SELECT * FROM {table} ORDER BY 1 DESC LIMIT 1").fetchall()
