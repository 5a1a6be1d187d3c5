"""The journal and its backup, open: checks them, keeps them alike, and reads whichever is sound."""

import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from tabletop.store import records, repair, scrubbing
from tabletop.store.folder import Folder, parts
from tabletop.store.records import Record, Row, Seal
from tabletop.store.trouble import NEWER, OLDER_TABLE, TROUBLE, Damaged, is_damage

# A larger journal is checked after it is opened, without the lock. Each record is checked as it is read, too.
CHECKED_AT_START_BYTES = 1_000_000
READ_AT_ONCE = 2_000_000  # characters


class Files:
    """Both database files. `read` and `audit` are for any thread; the rest needs the folder's lock."""

    def __init__(self, folder: Folder, notify: Callable[[str], None]) -> None:
        self.folder, self.notify = folder, notify
        self.damaged = False  # set by whoever meets damage, and repaired at the next commit
        self.unchecked = False  # whether they were opened with no check of every record
        self._paths = (folder.journal, folder.backup)
        self._writers: list[sqlite3.Connection] = []
        self._readers: list[sqlite3.Connection] = []
        self._reading = threading.Lock()
        self._inodes: list[int] = []
        self._seal: Seal | None = None

    def read(self, where: str, params: Sequence[object]) -> list[Row]:
        """The rows that match, up to the one that brings their size to READ_AT_ONCE."""
        with self._reading:
            for reader in self._readers:
                try:
                    return _first(records.select(reader, where, params))
                except TROUBLE as error:
                    self.damaged = self.damaged or is_damage(error)
        return []

    def open_read_only(self) -> None:
        """Opens both files as they are, with no check or repair."""
        self._swap([records.connect(f"{path.as_uri()}?mode=ro") for path in self._paths], [])
        for reader in self._readers:
            with suppress(*TROUBLE):
                records.seal_of(reader)  # SQLite opens the WAL only at the first read

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._readers[0] as reader:
            reader.execute("BEGIN")
            yield

    def commit(self, batch: Collection[Record]) -> bool:
        """Syncs the records to the journal, then copies them to the backup. Raises one of TROUBLE.

        True if the files had been opened anew, or changed by some other process.
        """
        try:
            if self.damaged:
                raise Damaged("a read has met damage")
            return self._commit(batch)
        except TROUBLE as error:
            if not is_damage(error):
                raise
        self._open(whole=True, rebuild=True)
        self._commit(batch)
        return True

    def audit(self) -> None:
        """Reads every record of both files, which takes a while."""
        for path in self._paths:
            try:
                with closing(records.connect(f"{path.as_uri()}?mode=ro")) as connection:
                    records.check(connection, whole=True)
            except TROUBLE as error:
                self.damaged = self.damaged or is_damage(error)

    def fall_back(self, trouble: str) -> None:
        """Reads what it can of the files into memory, when they cannot be opened in the usual way."""
        if not self._readers:
            memory = records.create(records.connect(":memory:"))
            with suppress(*TROUBLE):
                if trouble != NEWER:
                    repair.salvage(self.folder, memory)
            self._swap([memory], [])
        self._inodes = []  # a file that was opened read-only stays so, until it is opened again

    def close(self) -> None:
        self._swap([], [])

    def _commit(self, batch: Collection[Record]) -> bool:
        if opened := not self._is_open():
            size = self.folder.journal.stat().st_size if self.folder.journal.exists() else 0
            self.unchecked = size > CHECKED_AT_START_BYTES
            self._open(whole=not self.unchecked)
        seal = self._align_backup()
        changed = opened or seal != self._seal
        if batch:
            journal, stamp = self._writers[0], records.next_stamp(seal)
            rows = [records.row_of(record, stamp) for record in batch]
            records.put(journal, rows)
            self._copy(rows)
            seal = records.seal_of(journal)
        self._seal = seal
        return changed

    def _copy(self, rows: Iterable[Row]) -> None:
        """Writes to the backup. If the disk has no room, it catches up later, and holds nothing up."""
        try:
            records.put(self._writers[1], rows)
        except TROUBLE as error:
            if is_damage(error):
                raise

    def _align_backup(self) -> Seal:
        """Has the backup catch up. If it has anything that the journal lacks, both get all of it."""
        journal, backup = self._writers
        ours, theirs = map(records.seal_of, self._writers)
        if theirs.stamp < ours.stamp:
            self._copy(records.select(journal, "stamp > ?", (theirs.stamp,)))
            theirs = records.seal_of(backup)
        if ours != theirs and theirs.stamp >= ours.stamp:
            self._open(whole=True, rebuild=True)
        return records.seal_of(self._writers[0])

    def is_scrubbing_due(self) -> bool:
        return bool(self._writers and self.read(*scrubbing.DUE))

    def _is_open(self) -> bool:
        """Whether both files are open, and neither has been removed or replaced since."""
        try:
            return [path.stat().st_ino for path in self._paths] == self._inodes
        except OSError:
            return False

    def _open(self, whole: bool, rebuild: bool = False) -> None:
        self._inodes = []
        self.folder.install_repaired()
        states = {path: _state_of(path, twin, whole) for path, twin in (self._paths, self._paths[::-1])}
        if "old" in states.values() and self.folder.has_another_table():
            raise OSError(OLDER_TABLE)
        if rebuild or set(states.values()) != {"sound"}:
            damaged = [path for path, state in states.items() if state == "damaged"]
            try:
                notices = repair.rebuild(self.folder, damaged)
            except TROUBLE:
                self.close()  # reading the files behind SQLite's back has cost these connections their locks
                raise
            for notice in notices:
                self.notify(notice)
        # Only the journal is synced at each commit. A power cut can set the backup back, but not spoil it.
        writers = [_connect(self.folder.journal, "FULL"), _connect(self.folder.backup, "NORMAL")]
        self._swap([_connect(path, "NORMAL") for path in self._paths], writers)
        self._inodes, self.damaged = [path.stat().st_ino for path in self._paths], False
        self._seal = self._seal and records.seal_of(writers[0])
        _check_writable(self._paths, writers)

    def _swap(self, readers: list[sqlite3.Connection], writers: list[sqlite3.Connection]) -> None:
        with self._reading:
            old, self._readers, self._writers = [*self._readers, *self._writers], readers, writers
        for connection in old:
            connection.close()


def _first(rows: Iterable[Row]) -> list[Row]:
    taken, size = [], 0
    for row in rows:
        taken.append(row)
        if (size := size + len(row[-1])) >= READ_AT_ONCE:
            break
    return taken


def _connect(path: Path, synchronous: str) -> sqlite3.Connection:
    connection = records.connect(f"{path.as_uri()}?mode=rw")
    connection.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {synchronous}")
    connection.execute("PRAGMA cache_size = -64")  # KiB. The system caches the file, and can take that back
    return connection


def _state_of(path: Path, twin: Path, whole: bool) -> Literal["missing", "damaged", "old", "sound"]:
    if not path.exists():
        return "missing"
    if path.stat().st_size == 0:  # SQLite would take it for a new one, and delete its WAL
        return "damaged"
    # Closing a writable connection would fold the WAL into a file that may not be ours to touch.
    mode = "ro" if parts(path)[1].exists() else "rw"
    try:
        with closing(records.connect(f"{path.as_uri()}?mode={mode}")) as peek:
            (version,) = peek.execute("PRAGMA user_version").fetchone()
            if peek.execute("PRAGMA application_id").fetchone() != (records.APPLICATION_ID,) or version < 1:
                return "damaged"
            if version < records.VERSION:
                return "old"
            if version > records.VERSION and not _is_a_flipped_bit(peek, version, twin):
                raise OSError(NEWER)
            records.check(peek, whole)
            return "sound" if version == records.VERSION else "damaged"
    except TROUBLE as error:
        if not is_damage(error):
            raise
        return "damaged"


def _is_a_flipped_bit(connection: sqlite3.Connection, version: int, twin: Path) -> bool:
    """Whether the header's version is wrong. For the very next version, the other file must say so too."""
    with suppress(*TROUBLE):
        records.seal_of(connection)
        if version == records.VERSION + 1:
            with repair.untouched(twin, with_wal=True) as other:
                return other.execute("PRAGMA user_version").fetchone()[0] in range(1, version)
        return (version ^ records.VERSION).bit_count() == 1
    return False


def _check_writable(paths: Sequence[Path], writers: list[sqlite3.Connection]) -> None:
    """Fails on a file that has opened read-only, as one with a spoilt header may. It writes nothing."""
    for path, writer in zip(paths, writers, strict=True):
        try:
            writer.execute("DELETE FROM seal WHERE false")
        except sqlite3.Error as error:
            writable = all(os.access(each, os.W_OK, effective_ids=True) for each in (path, path.parent))
            if writable and error.sqlite_errorcode == sqlite3.SQLITE_READONLY:
                raise Damaged("the header forbids writing") from error
            raise
