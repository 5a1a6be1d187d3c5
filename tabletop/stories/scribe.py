"""Has a child process encode each recording as MP3 and transcribe it, one at a time."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.store.stories import Kept, remove_recording
from tabletop.stories.shelf import Shelf
from tabletop.text.messages import _
from tabletop.workers import Workers

if TYPE_CHECKING:
    from subprocess import Popen

TRIES = 2  # for each recording, until the next start
LONGEST_JOB = 3600  # seconds; a Pi 3 needs about half of that for the longest recording


class Scribe:
    def __init__(
        self,
        shelf: Shelf,
        workers: Workers,
        find_model: Callable[[], Path | None],
        busy: Callable[[], str | None],
    ) -> None:
        """`busy` gives the name of the recording that is being made, if any."""
        self.waiting = 0  # stories with sound, and no words yet
        self.model: Path | None = None
        self.trouble: str | None = None
        self._shelf, self._workers, self._find_model, self._busy = shelf, workers, find_model, busy
        self._failures: Counter[str | None] = Counter()
        self._child: Popen[bytes] | None = None
        self._working = self._asked = self._closed = False

    def wake(self) -> None:
        """Looks for work, as soon as it has none in hand."""
        self._asked = True
        if not self._working and not self._closed and self._shelf.has_recordings:
            self._working, self._asked = True, False
            self._workers.run(
                lambda: (self._find_model(), list(self._shelf.waiting())), self._found, self._rest
            )

    def close(self) -> None:
        self._closed = True
        if self._child:
            self._child.kill()

    def _found(self, found: tuple[Path | None, list[tuple[str, int, Kept]]]) -> None:
        self.model, stories = found[0], [each for each in found[1] if each[2].audio != self._busy()]
        self.waiting = sum(kept.waiting for _game, _seat, kept in stories)
        stories = [each for each in stories if self._failures[each[2].audio] < TRIES]
        # First the sound of each, which is quick, so that it can be heard and shared.
        raw = [each for each in stories if self._shelf.is_raw(each[2])]
        if self._closed or not (raw or (stories and self.model)):
            self._rest(None)
            return
        game, seat, kept = (raw or stories)[0]
        name, model = kept.audio or "", None if raw else self.model
        done = partial(self._done, game, seat, name, bool(model))
        self._workers.run(partial(self._work, game, seat, name, model), done, done)

    def _work(self, game: str, seat: int, name: str, model: Path | None) -> str:
        from subprocess import DEVNULL

        from tabletop.workers.child import start_child

        assert self._shelf.folder
        hints = self._shelf.hints(game, seat) if model else ""
        self._child = child = start_child(
            "tabletop.stories.hearing",
            self._shelf.folder.path,
            name,
            model or "",
            self._shelf.language(game),
            stderr=DEVNULL,
        )
        try:
            words = child.communicate(hints.encode(), LONGEST_JOB)[0].decode()
        finally:
            child.kill()
        if child.wait():
            raise ChildProcessError(child.returncode)
        return words

    def _done(self, game: str, seat: int, name: str, heard: bool, outcome: str | Exception) -> None:
        assert self._shelf.folder
        if (kept := self._shelf.kept(game, seat)).audio != name:  # deleted meanwhile
            remove_recording(self._shelf.folder.path, name)
        elif isinstance(outcome, Exception) or (
            not heard and self._shelf.is_raw(kept) and name != self._busy()
        ):
            self._failures[name] += 1
            if self._failures[name] == TRIES:
                self.trouble = _(
                    "A story could not be written out. Its sound is kept, and the next start tries again."
                )
        elif heard and name != self._busy():
            self._shelf.hear(game, seat, name, outcome)
        self._asked = True
        self._rest(None)

    def _rest(self, _outcome: object) -> None:
        self._working = False
        if self._asked:
            self.wake()
