"""Has a child process speak lines ahead of time. Their sound has names in it, so it is in memory only."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.workers import Workers, reap

if TYPE_CHECKING:
    from subprocess import Popen

TRIES = 2
PATIENCE = 120.0  # seconds for one line, the voice's loading included


class Rehearsal:
    def __init__(self, workers: Workers, now: Callable[[], float]) -> None:
        self.voice: Path | None = None
        self.ready: dict[str, bytes] = {}
        self.gave_up: Callable[[], None] = lambda: None
        self._workers, self._now = workers, now
        self._wanted: Sequence[str] = ()
        self._child: Popen[bytes] | None = None
        self._loaded: Path | None = None  # the voice that the child has
        self._asked: float | None = None
        self._failures = 0

    @property
    def able(self) -> bool:
        return self.voice is not None and self._failures < TRIES

    def use(self, voice: Path | None) -> None:
        if voice != self.voice:
            self.voice, self.ready, self._wanted, self._failures = voice, {}, (), 0

    def want(self, lines: Sequence[str]) -> None:
        """The most pressing first. Any other line is forgotten."""
        self._wanted = lines
        self.ready = {line: sound for line, sound in self.ready.items() if line in lines}
        self._go_on()

    def watch(self) -> None:
        if self._child and self._asked is not None and self._now() - self._asked > PATIENCE:
            self._child.kill()

    def close(self) -> None:
        self.voice = None
        if self._child:
            self._child.kill()

    def _go_on(self) -> None:
        if self._asked is not None:
            return
        line = next((each for each in self._wanted if each not in self.ready), None)
        if self._loaded != self.voice:
            self._loaded = self.voice
            self._dismiss()
        if line is not None and self.able:
            self._asked = self._now()
            self._workers.run(partial(self._speak, line), partial(self._heard, line), self._failed)
        else:  # the voice takes 300 MB, so it stays only while there is work
            self._dismiss()

    def _speak(self, line: str) -> bytes:
        from subprocess import DEVNULL

        from tabletop.workers.child import start_child

        child = self._child = self._child or start_child(
            "tabletop.audio.voice", self._loaded or "", stderr=DEVNULL
        )
        assert child.stdin and child.stdout
        child.stdin.write(" ".join(line.split()).encode() + b"\n")
        child.stdin.flush()
        if len(size := child.stdout.read(4)) < 4:
            raise ChildProcessError
        return child.stdout.read(int.from_bytes(size))

    def _heard(self, line: str, sound: bytes) -> None:
        self._asked, self._failures = None, 0
        if self._loaded == self.voice:
            self.ready[line] = sound
        self.want(self._wanted)

    def _failed(self, _error: Exception) -> None:
        self._asked, self._failures = None, self._failures + 1
        self._dismiss()
        if self._failures == TRIES:
            self.gave_up()
        self._go_on()

    def _dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            self._workers.run(partial(reap, child))
