"""Reads and writes records: in memory, and for a shell command. A table's is in `writer.py`."""

import heapq
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress

from tabletop.errors import BadInput
from tabletop.store import scrubbing
from tabletop.store.files import READ_AT_ONCE, Files
from tabletop.store.records import TOMBSTONE, UNSCRUBBED, Record, Row, record_of, slot_of
from tabletop.store.trouble import FORBIDDEN, NEWER, OLDER_TABLE, TROUBLE, cause, is_damage, say
from tabletop.text.messages import _

SHELL_PATIENCE = 60.0  # seconds to wait for the lock
A_TURN, BETWEEN_TURNS = 0.15, 0.05  # seconds
PAGE = 32
ANYTHING = "*"  # as news: another process has written
ERASURE = slot_of("setting", UNSCRUBBED)  # every erasure rewrites this slot
CURES = {
    FORBIDDEN: "; use sudo, or log in again if you have just installed",
    NEWER: "; upgrade this program",
    OLDER_TABLE: "; stop it first",
}


class Database:
    """The records. What is written reads back at once, from memory until it is saved. Any thread may read.

    With no files, everything stays in memory.
    """

    def __init__(self, files: Files | None = None) -> None:
        self.trouble: str | None = None  # why writes are not reaching the disk
        self.changes = 0  # goes up when another process has written, or the files were opened anew
        self.edits = 0  # goes up when this one writes a game, a story or a card
        self._news: set[str] = set()
        self._last_erasure: list[Row] = []
        self._files = files
        self._unsaved: dict[int, Record] = {}  # by slot
        self._lock = threading.Lock()

    @property
    def awaited(self) -> bool:
        """Whether anything given to `when_saved` is still waiting."""
        return False

    def get(self, kind: str, key: str) -> Record | None:
        return record if (record := self.in_slot(slot_of(kind, key))) and record.kind != TOMBSTONE else None

    def in_slot(self, slot: int) -> Record | None:
        """A record, a tombstone, or None."""
        return self._unsaved.get(slot) or next(iter(self._read("slot = ?", slot)), None)

    def scan(
        self, kind: str, parent: str | None = None, backwards: bool = False, size: int = PAGE
    ) -> Iterator[Record]:
        """The records of a kind, by position and then by key. It reads `size` at a time, as far as asked."""
        with self._lock:
            unsaved = dict(self._unsaved)
        fresh = [each for each in unsaved.values() if each.kind == kind and parent in (None, each.parent)]
        pages = self._pages(kind, parent, backwards, size)
        saved = (each for each in pages if each.slot not in unsaved) if unsaved else pages
        return heapq.merge(sorted(fresh, key=_place, reverse=backwards), saved, key=_place, reverse=backwards)

    def next_position(self, kind: str, parent: str | None = None) -> int:
        return next((record.position + 1 for record in self.scan(kind, parent, backwards=True, size=1)), 0)

    def write(self, *records: Record) -> None:
        """Writes records, of which all are saved or none."""
        with self._lock:
            self._unsaved |= {record.slot: record for record in records}
            self.edits += any(each.kind in ("game", "story", "card") for each in records)
            self._news |= {each.key if each.kind == "setting" else each.kind for each in records}

    def take_news(self) -> set[str]:
        """What was written since the last call: kinds of record, keys of settings, and ANYTHING."""
        with self._lock:
            news, self._news = self._news, set()
        return news

    def flush(self) -> None:
        """Returns once all that was written is safe, or `trouble` says why it is not."""

    def when_saved(self, then: Callable[[], object]) -> None:
        self.flush()
        then()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keeps other commands out, for writes that depend on what was read. They are saved at the end."""
        yield
        self.flush()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Keeps reads from seeing what other processes write meanwhile."""
        with self._files.snapshot() if self._files else nullcontext():
            yield

    def scrub(self) -> None:
        """Finishes any deletion that is saved, slowly, and without holding up a table's saving."""
        for last_try in (False, True):
            if not (self._files and self._files.is_scrubbing_due()):
                return
            try:
                scrubbing.scrub(self._files.folder.path)
            except TROUBLE as error:
                if last_try or not is_damage(error):
                    why = say(cause(error))
                    self._files.notify(
                        _("Deleted, but traces stay until the next start: {cause}.", cause=why)
                    )
                    return
                self._files.damaged = True
            self.catch_up()

    def scrub_beside_the_loop(self) -> None:
        self.scrub()

    def catch_up(self) -> None:
        """Opens the files anew if they were replaced, and repairs them if damage was met."""
        self.flush()

    def in_turns(self, steps: Iterator[object]) -> None:
        """Takes steps that write, a few under each `exclusive`, so that a running table can save between."""
        while True:
            with self.exclusive():
                until = time.monotonic() + A_TURN
                if all(time.monotonic() < until for _step in steps):
                    return
            time.sleep(BETWEEN_TURNS)

    def hand_over(self) -> None:
        """Starts saving what has been written so far."""

    def tick(self) -> None:
        """Does the chores. Call it about once a second."""

    def close(self) -> None:
        pass

    def _read(self, where: str, *params: object) -> list[Record]:
        return list(map(record_of, self._files.read(where, params))) if self._files else []

    def _pages(self, kind: str, parent: str | None, backwards: bool, size: int) -> Iterator[Record]:
        where = "kind = ?" if parent is None else "kind = ? AND parent = ?"
        params = [kind] if parent is None else [kind, parent]
        beyond, way = ("<", "DESC") if backwards else (">", "ASC")
        order = f"ORDER BY position {way}, key {way} LIMIT {size}"
        yield from (page := self._read(f"{where} {order}", *params))
        while len(page) == size or sum(len(each.body) for each in page) >= READ_AT_ONCE:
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
        erasure = self._files.read("slot = ?", (ERASURE,)) if changed or ERASURE in batch else None
        with self._lock:
            self._unsaved = {at: each for at, each in self._unsaved.items() if batch.get(at) is not each}
            self.trouble, self.changes = None, self.changes + changed
            if changed:
                self._news |= {ANYTHING if erasure == self._last_erasure else UNSCRUBBED}
            self._last_erasure = self._last_erasure if erasure is None else erasure

    def _close_files(self, patience: float) -> None:
        assert self._files
        with suppress(OSError), self._files.folder.locked(patience):
            self._files.close()


class ShellDatabase(Database):
    """A command's database, which saves each write at once or raises BadInput. It reads a full disk."""

    _files: Files

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._grouping = False
        self._save({}, SHELL_PATIENCE)
        unreadable = self.trouble and not os.access(files.folder.journal, os.R_OK)
        if unreadable or self.trouble in (NEWER, OLDER_TABLE):
            self.close()
            raise self._refusal("open")
        if files.unchecked:
            files.audit()
        if files.damaged:
            self.catch_up()
        if not self.trouble:
            self.scrub()

    def catch_up(self) -> None:
        self._save({}, SHELL_PATIENCE)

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


class ReadOnlyDatabase(Database):
    """The web process's database, beside a running table."""

    _files: Files

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        try:
            with files.folder.locked(SHELL_PATIENCE):  # or an erasure could swap the files half way
                files.open_read_only()
        except TROUBLE as error:
            raise BadInput(_("The saved games cannot be read: {cause}.", cause=say(cause(error)))) from None

    def write(self, *records: Record) -> None:
        raise PermissionError("this process only reads")

    def close(self) -> None:
        self._files.close()


def _place(record: Record) -> tuple[int, str]:
    return record.position, record.key
