"""The files of the data folder, and the lock that its users share."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.journal = self.path / "journal.sqlite3"
        self.backup = self.path / "backup.sqlite3"
        self.draft = self.path / "draft.sqlite3"

    @contextmanager
    def locked(self, patience: float) -> Iterator[None]:
        """SQLite's own locks are not enough: through 3.51.2, a write beside a checkpoint can spoil the WAL.

        The folder itself is locked, as that works on a full or read-only disk too.
        """
        self.path.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            lock(descriptor, patience)
            yield
        finally:
            os.close(descriptor)

    def open(self, path: Path, flags: int) -> int:
        """Opens a file. A new one is as shared as the folder is, whatever the umask of whoever makes it."""
        is_new = not path.exists()
        descriptor = os.open(path, flags | os.O_CREAT, 0o600)
        if is_new:
            with suppress(OSError):  # FAT has no modes
                os.fchmod(descriptor, self.path.stat().st_mode & 0o666)
        return descriptor

    def make_empty(self, database: Path) -> None:
        remove(database)
        os.close(self.open(database, os.O_WRONLY))

    def keep_damaged(self) -> Path:
        """Moves the journal out of the way, and returns where it went."""
        names = (self.path / f"damaged-{number}.sqlite3" for number in count(1))
        kept = next(name for name in names if not any(part.exists() for part in parts(name)))
        for old, new in zip(parts(self.journal), parts(kept), strict=True):
            with suppress(FileNotFoundError):
                old.rename(new)
        return kept

    def remove_copies(self) -> None:
        """Removes every file but the journal that may hold a game."""
        for path in (*self.path.glob("damaged-*.sqlite3*"), *parts(self.draft), *parts(self.backup)):
            path.unlink(missing_ok=True)
        self.sync()

    def sync(self) -> None:
        """Makes renames and removals outlast a power cut."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def lock(descriptor: int, patience: float) -> None:
    """Raises BlockingIOError if someone else still holds the lock after that many seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.002)


def parts(database: Path) -> list[Path]:
    return [database, *(database.with_name(database.name + side) for side in SIDE_FILES)]


def remove(database: Path) -> None:
    for part in parts(database):
        part.unlink(missing_ok=True)
