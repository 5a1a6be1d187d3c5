"""Reads and writes records: in memory, and for a shell command. A table's is in `writer.py`."""

import heapq
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress

from tabletop.errors import BadInput
from tabletop.store.files import Files
from tabletop.store.records import GRAVE, Record, record_of, slot_of
from tabletop.store.trouble import FORBIDDEN, NEWER, OLDER_TABLE, TROUBLE, cause

SHELL_PATIENCE = 60.0  # seconds to wait for the lock
PAGE = 32
CURES = {
    FORBIDDEN: "; use sudo, or log in again if you have just installed",
    NEWER: "; upgrade this program",
    OLDER_TABLE: "; stop it first",
}


class Database:
    """What has been written is read back at once, from memory until it is saved. Any thread may read.

    With no files, everything stays in memory.
    """

    def __init__(self, files: Files | None = None) -> None:
        self.trouble: str | None = None  # why writes are not reaching the disk
        self.revision = 0  # goes up whenever a read might give something new
        self.changes = 0  # goes up when that is no doing of this process
        # Has a function called on the loop's thread. Until it is set, `when_saved` and `tend` wait instead.
        self.post: Callable[[Callable[[], None]], None] | None = None
        self._files = files
        self._unsaved: dict[int, Record] = {}  # by slot
        self._lock = threading.Lock()

    @property
    def awaited(self) -> bool:
        """Whether anything given to `when_saved` is still waiting."""
        return False

    def get(self, kind: str, key: str) -> Record | None:
        return record if (record := self.in_slot(slot_of(kind, key))) and record.kind != GRAVE else None

    def in_slot(self, slot: int) -> Record | None:
        """A record, a grave, or None."""
        return self._unsaved.get(slot) or next(iter(self._read("slot = ?", slot)), None)

    def scan(self, kind: str, parent: str | None = None, backwards: bool = False) -> Iterator[Record]:
        """By position, then by key. It reads only as far as it is asked to."""
        with self._lock:
            unsaved = dict(self._unsaved)
        fresh = [each for each in unsaved.values() if each.kind == kind and parent in (None, each.parent)]
        saved = (
            each for each in self._pages(kind, parent, backwards) if not unsaved or each.slot not in unsaved
        )
        return heapq.merge(sorted(fresh, key=_place, reverse=backwards), saved, key=_place, reverse=backwards)

    def next_position(self, kind: str, parent: str | None = None) -> int:
        return next((record.position + 1 for record in self.scan(kind, parent, backwards=True)), 0)

    def write(self, *records: Record) -> None:
        """All of them are saved, or none."""
        with self._lock:
            self._unsaved |= {record.slot: record for record in records}
            self.revision += 1

    def flush(self) -> None:
        """Returns once all that was written is safe, or `trouble` says why it is not."""

    def when_saved(self, then: Callable[[], object]) -> None:
        self.flush()
        then()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """For writes that depend on what was read. They are saved as one, at the end."""
        yield
        self.flush()

    @contextmanager
    def still(self) -> Iterator[None]:
        """Meanwhile, reads see nothing that other processes write."""
        with self._files.snapshot() if self._files else nullcontext():
            yield

    def hand_over(self) -> None:
        """Starts saving what has been written so far."""

    def tend(self) -> None:
        """To be called about once a second."""

    def close(self) -> None:
        pass

    def _read(self, where: str, *params: object) -> list[Record]:
        return list(map(record_of, self._files.read(where, params))) if self._files else []

    def _pages(self, kind: str, parent: str | None, backwards: bool) -> Iterator[Record]:
        where, params = (
            ("kind = ?", [kind]) if parent is None else ("kind = ? AND parent = ?", [kind, parent])
        )
        beyond, way = ("<", "DESC") if backwards else (">", "ASC")
        order = f"ORDER BY position {way}, key {way} LIMIT {PAGE}"
        yield from (page := self._read(f"{where} {order}", *params))
        while len(page) == PAGE:
            after = f"{where} AND (position, key) {beyond} (?, ?) {order}"
            yield from (page := self._read(after, *params, *_place(page[-1])))

    def _save(self, batch: dict[int, Record], patience: float) -> None:
        assert self._files
        try:
            with self._files.folder.locked(patience):
                changed = self._files.commit(batch.values())
        except TROUBLE as error:
            self.trouble = cause(error)
            self._files.fall_back(self.trouble)
            return
        with self._lock:
            self._unsaved = {
                slot: each for slot, each in self._unsaved.items() if batch.get(slot) is not each
            }
            self.trouble, self.revision, self.changes = None, self.revision + changed, self.changes + changed

    def _close_files(self, patience: float) -> None:
        assert self._files
        with suppress(OSError), self._files.folder.locked(patience):
            self._files.close()


class ShellDatabase(Database):
    """Saves each write before it returns, or raises BadInput. It still reads from a disk that is full."""

    _files: Files

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._grouping = False
        self._save({}, SHELL_PATIENCE)
        if self.trouble == NEWER or (self.trouble and not os.access(files.folder.journal, os.R_OK)):
            self.close()
            raise self._refusal("open")

    def write(self, *records: Record) -> None:
        super().write(*records)
        if not self._grouping:
            self.flush()

    def flush(self) -> None:
        if self._unsaved:
            self._save(self._unsaved, SHELL_PATIENCE)
        if self._unsaved:
            self._unsaved = {}
            raise self._refusal("save")

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        with ExitStack() as stack:
            with suppress(OSError):  # saving will say why
                stack.enter_context(self._files.folder.locked(SHELL_PATIENCE))
            self._save({}, 0)
            if self.trouble:
                raise self._refusal("save")
            self._grouping = True
            try:
                yield
                self.flush()
            finally:
                self._grouping, self._unsaved = False, {}

    def close(self) -> None:
        if self._files.damaged:
            self._save({}, SHELL_PATIENCE)
        self._close_files(SHELL_PATIENCE)

    def _refusal(self, verb: str) -> BadInput:
        cure = CURES.get(self.trouble or "", "")
        return BadInput(f"cannot {verb} the data in {self._files.folder.path}: {self.trouble}{cure}")


def _place(record: Record) -> tuple[int, str]:
    return record.position, record.key
