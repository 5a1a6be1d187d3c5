"""Reads and writes the journal, and carries on in memory while the disk refuses."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain

from tabletop.errors import BadInput
from tabletop.store import schema
from tabletop.store.disk import Disk
from tabletop.store.schema import Row, Statement
from tabletop.store.trouble import FORBIDDEN, NEWER, TROUBLE, cause, is_damage

# Seconds to wait for the lock. The table would rather fall behind with saving than keep its players waiting.
TABLE_PATIENCE = 0.5
SHELL_PATIENCE = 30.0
SLOW_RETRY = 0.25  # after a retry that fails this slowly, the next one waits
STEPS_A_REPORT = 5000
PROBE = "DELETE FROM on_table WHERE 0", ()  # writes nothing, but fails on a file that opened read-only
CURES = {
    FORBIDDEN: "; use sudo, or log in again if you have just installed",
    NEWER: "; upgrade this program",
}


class Database:
    """While the disk takes no writes, they go to a copy in memory and to a backlog, which `tend` retries.

    A strict one raises BadInput instead. With no disk there is only the copy in memory.
    """

    def __init__(self, disk: Disk | None, strict: bool) -> None:
        self.trouble: str | None = None
        self.rewrite: Callable[[], Sequence[Statement]] = tuple
        """Gives statements to follow the others when the file was opened anew, and so may have lost rows."""
        self.revision = 0  # goes up whenever a read might give something new
        self.in_memory_only = disk is None
        self._disk = disk
        self._strict = strict
        self._patience = SHELL_PATIENCE if strict else TABLE_PATIENCE
        self._memory = None if disk else schema.in_memory()
        self._backlog: list[Sequence[Statement]] = []
        self._data_version: int | None = None
        self._retry_at = 0.0
        if disk:
            self._open(disk)

    def read(self, sql: str, params: Sequence[object] = ()) -> list[Row]:
        try:
            return self._reader().execute(sql, params).fetchall()
        except TROUBLE as error:
            cause(error)
            self._save([], damaged=is_damage(error))
        try:
            return self._reader().execute(sql, params).fetchall()
        except TROUBLE as error:
            self._fall_behind(error)
        return self._reader().execute(sql, params).fetchall()

    def write(self, *statements: Statement) -> None:
        """All of the statements or none, on the disk before this returns unless `trouble` says why not."""
        self.revision += 1
        if not self._memory and self._save([statements]):
            return
        if self._strict and self._disk:
            raise self._refusal("save")
        schema.commit(self._reader(), statements)
        if self._disk:
            self._backlog.append(statements)

    def overwrite(self, statement: Statement) -> None:
        """A write that makes its own last run needless, and so does not lengthen the backlog."""
        if self._backlog and [sql for sql, _ in self._backlog[-1]] == [statement[0]]:
            self._backlog.pop()
        self.write(statement)

    def tend(self) -> bool:
        """Retries the backlog. True if the data may have been changed by another process."""
        if not self._disk:
            return False
        if self._memory:
            return self._catch_up()
        if not self._disk.is_open():
            self._save([])
            return True
        before, self._data_version = self._data_version, self.read("PRAGMA data_version")[0][0]
        return bool(before != self._data_version)

    def verify(self) -> None:
        """Reads the whole journal, and mends it if it is damaged."""
        if not self._disk or self._memory:
            return
        try:
            with self.on_disk() as disk:
                disk.check_whole()
        except TROUBLE as error:
            self._save([], damaged=is_damage(error))

    @contextmanager
    def on_disk(self) -> Iterator[Disk]:
        """The open journal, under the lock, for work on the files themselves. Raises one of TROUBLE."""
        if not self._disk or self._memory:
            raise OSError(self.trouble)
        with self._disk.folder.locked(self._patience):
            yield self._disk

    @contextmanager
    def reporting_progress(self, report: Callable[[], None]) -> Iterator[None]:
        connection = self._reader()
        connection.set_progress_handler(report, STEPS_A_REPORT)
        try:
            yield
        finally:
            with suppress(sqlite3.ProgrammingError):  # mending has closed it
                connection.set_progress_handler(None, 0)

    def close(self) -> None:
        if self._backlog:
            self._save(self._backlog)
        if self._disk:
            with suppress(OSError), self._disk.folder.locked(self._patience):
                self._disk.close()
        if self._memory:
            self._memory.close()

    def _open(self, disk: Disk) -> None:
        if self._save([]) or not self._strict:
            return
        # A shell command can still read from a disk that is full or read-only.
        if self.trouble == NEWER or not os.access(disk.folder.journal, os.R_OK):
            self.close()
            raise self._refusal("open")

    def _reader(self) -> sqlite3.Connection:
        connection = self._memory or (self._disk and self._disk.connection)
        if not connection:
            raise ValueError("the store is closed")
        return connection

    def _catch_up(self) -> bool:
        started = time.monotonic()
        if started < self._retry_at:
            return False
        saved = self._save(self._backlog)
        spent = time.monotonic() - started
        self._retry_at = started + 50 * spent if spent > SLOW_RETRY and not saved else 0
        return saved

    def _save(self, batches: Sequence[Sequence[Statement]], damaged: bool = False) -> bool:
        """Puts the batches on the disk. If it can't, the copy in memory takes over, without them."""
        assert self._disk
        try:
            with self._disk.folder.locked(0 if self._memory else self._patience):
                self._commit(self._disk, batches, damaged)
        except TROUBLE as error:
            self._fall_behind(error)
            return False
        if self._memory:
            self._memory.close()
        self._memory, self._backlog, self.trouble = None, [], None
        return True

    def _commit(self, disk: Disk, batches: Sequence[Sequence[Statement]], damaged: bool) -> None:
        if self._memory:
            disk.close()  # a file that was opened read-only stays so
        anew = damaged or not disk.is_open()
        try:
            connection = disk.mend() if damaged else disk.open()
            statements = chain(*batches, (PROBE, *self.rewrite()) if anew else ())
            schema.commit(connection, statements, skip_clashes=bool(self._memory))
        except TROUBLE as error:
            if damaged or not is_damage(error):
                raise
            self._commit(disk, batches, damaged=True)
        else:
            if anew:
                (self._data_version,) = connection.execute("PRAGMA data_version").fetchone()

    def _fall_behind(self, error: Exception) -> None:
        assert self._disk
        self.trouble = cause(error)
        if not self._memory:
            self._memory = schema.in_memory() if self.trouble == NEWER else self._disk.copy_to_memory()

    def _refusal(self, verb: str) -> BadInput:
        assert self._disk
        cure = CURES.get(self.trouble or "", "")
        return BadInput(f"cannot {verb} the data in {self._disk.folder.path}: {self.trouble}{cure}")
