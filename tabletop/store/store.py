"""The data folder, opened."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from engine import GameFile
from tabletop.errors import BadInput
from tabletop.store.backup import back_up
from tabletop.store.crashes import Crashes
from tabletop.store.database import Database
from tabletop.store.disk import Disk
from tabletop.store.erasure import scrub
from tabletop.store.evening import Evenings
from tabletop.store.folder import Folder, lock
from tabletop.store.history import History
from tabletop.store.journal import Journal
from tabletop.store.overlay import is_wiped_at_reboot
from tabletop.store.settings import Settings
from tabletop.store.trouble import say
from tabletop.text.messages import _

if TYPE_CHECKING:
    from tabletop.store.merging import Outcome


class Store:
    """For a shell command: what cannot be saved raises BadInput. With no folder, it is all in memory."""

    def __init__(
        self, folder: Path | None, strict: bool = True, alive: Callable[[], None] = lambda: None
    ) -> None:
        self.notices: list[str] = []
        files = Folder(folder) if folder else None
        self._claim = _claim(files) if files and not strict else None
        self._wiped = bool(folder and is_wiped_at_reboot(folder))
        self.db = Database(Disk(files, self._notify) if files else None, strict)
        self.settings = Settings(self.db)
        self._evenings = Evenings(self.settings)
        self._crashes = Crashes(None if strict else files)
        self.journal = Journal(self.db, self._evenings, self._crashes, self._notify)
        self.history = History(self.db, self._evenings, alive)
        try:
            scrub(self.db)
        except BadInput as error:
            self._notify(str(error))

    @classmethod
    def for_table(cls, folder: Path | None, alive: Callable[[], None] = lambda: None) -> Self:
        """Plays on, whatever the disk does. Raises BadInput only if another table has the folder."""
        return cls(folder, strict=False, alive=alive)

    @property
    def warning(self) -> str | None:
        if self.db.trouble:
            return _("Not being saved: {cause}", cause=say(self.db.trouble))
        return _("Not being saved: an overlay wipes the disk at reboot") if self._wiped else None

    def tend(self) -> bool:
        """Retries the backlog. True if the data may have been changed by another process."""
        changed = self.db.tend()
        self.db.revision += changed
        return changed

    def merge(self, files: Iterable[GameFile]) -> "list[tuple[str, Outcome]]":
        """Imports games. For each, the id that it is saved under and what came of it."""
        from tabletop.store.merging import merge

        results = [merge(self.db, file, self._evenings.current()) for file in files]
        back_up(self.db, [game_id for game_id, outcome in results if outcome == "extended"])
        return results

    def close(self) -> None:
        self.db.close()
        self._crashes.close()
        if self._claim is not None:
            os.close(self._claim)
        self._claim = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        # A saved game can crash the program before there is a loop to say so.
        if isinstance(error, Exception) and not isinstance(error, BadInput):
            self.journal.crashed()
        self.close()

    def _notify(self, notice: str) -> None:
        self.notices.append(notice)
        print(f"tabletop: {notice}", file=sys.stderr)


def _claim(folder: Folder) -> int | None:
    """Keeps other tables off the folder until the descriptor is closed, if the disk takes the file."""
    descriptor = None
    with suppress(OSError):
        folder.path.mkdir(parents=True, exist_ok=True)
        descriptor = folder.open(folder.path / "table.lock", os.O_RDONLY)
    if descriptor is not None:
        try:
            lock(descriptor, patience=0)
        except BlockingIOError:
            os.close(descriptor)
            raise BadInput(
                f"a table is already running on {folder.path}; stop it, or give another --data"
            ) from None
    return descriptor
