"""Follows the match, and has each ride recorded. The sound itself is `audio/microphone.py`'s business."""

import math
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from tabletop.match.events import Cue, Event, GameClosed, Paused, RideBegan, RideEnded, RideStruck
from tabletop.match.match import Table
from tabletop.match.options import BOT, Preferences
from tabletop.stories.shelf import Shelf
from tabletop.text.messages import N_, _
from tabletop.workers import Workers, reap

if TYPE_CHECKING:
    from subprocess import Popen

TAIL = 15.0  # seconds after a time-out, for the punch line
AUDIBLE = 0.03  # of full scale
QUIETEST_DB = 50


class Ending(IntEnum):
    """The microphone's exit codes. Any other counts as NO_MICROPHONE."""

    STOPPED = 0
    NO_MICROPHONE = 10
    DISK_FULL = 11
    TOO_LONG = 12


TROUBLES = {
    Ending.NO_MICROPHONE: N_("No microphone is heard, so stories are not being recorded."),
    Ending.DISK_FULL: N_("The disk is too full to record stories."),
    Ending.TOO_LONG: N_("That recording is ten minutes long, and has ended."),
}


class Take(Struct):
    """One ride's recording, which a pause may break into several stretches."""

    game: str
    seat: int
    name: str
    ends: float = math.inf
    failed: bool = False


class Recorder:
    def __init__(
        self,
        table: Table,
        shelf: Shelf,
        preferences: Preferences,
        allowed: bool,
        workers: Workers,
        now: Callable[[], float],
    ) -> None:
        self.allowed = allowed and shelf.folder is not None
        self.trouble: str | None = None
        self.level = self.loudest = 0.0  # for the meter, from 0 to 1
        self.take: Take | None = None
        self.say: Callable[[str], None] = print
        self.finished: Callable[[], None] = lambda: None
        self._table, self._shelf, self._preferences = table, shelf, preferences
        self._workers, self._now = workers, now
        self._spare: Popen[bytes] | None = None
        self._child: Popen[bytes] | None = None
        self._job: str | None = None  # the recording's name, or "" for the meter
        self._metering = False
        self._capturing: set[Popen[bytes] | None] = set()

    @property
    def on(self) -> bool:
        return self.allowed and self._preferences.options.record

    @property
    def recording(self) -> bool:
        return bool(self._job)

    @property
    def listening(self) -> bool:
        """Whether a sound made now could get into a recording, also one that has been told to stop."""
        return bool(self._capturing)

    def follow(self, event: Event | Cue) -> None:
        match event:
            case RideBegan():
                self._end_take()
                self._begin_take(event.seat)
            case RideEnded(how="timed out") if self.take:
                self.take.ends = self._now() + TAIL
            case RideEnded():
                self._end_take()
            case RideStruck() if self._table.match:
                self.end_tail()
                self._shelf.discard(self._table.match.id, event.seat)
            case GameClosed() | Paused(paused=True):
                self.end_tail()
        self.tend(self._metering)

    def tend(self, metering: bool) -> None:
        """Brings the microphone into line with what is wanted of it now."""
        match, take = self._table.match, self.take
        if take and take.seat in self._preferences.options.unrecorded:
            self._end_take(discard=take.ends == math.inf)
        elif take and (self._now() >= take.ends or self._is_a_shy_seats_recap()):
            self.end_tail()
        began_metering, self._metering = metering and not self._metering, metering
        if self.take and match and not match.paused and not self.take.failed:
            self._run(self.take.name)
        elif began_metering or not metering:
            self._run("" if metering else None)
        if not (self.on and match and match.view.phase in ("writing", "telling")):
            self._dismiss_spare()
        elif not self._spare:
            self._spare = self._start()

    def end_tail(self) -> None:
        if self.take and self.take.ends < math.inf:
            self._end_take()

    def close(self) -> None:
        self._run(None)
        self._dismiss_spare()

    def _is_a_shy_seats_recap(self) -> bool:
        match, shy = self._table.match, {*self._preferences.options.unrecorded}
        return bool(match and match.view.phase == "recap" and shy & {*match.view.waiting_for})

    def _begin_take(self, seat: int) -> None:
        match = self._table.match
        assert match
        if (
            self.on
            and seat not in self._preferences.options.unrecorded
            and not match.view.seats[seat].name.endswith(BOT)
        ):
            name = self._shelf.recording_for(match.id, seat, match.view.since or 0)
            self.take = Take(match.id, seat, name)

    def _end_take(self, discard: bool = False) -> None:
        take, self.take = self.take, None
        if take and discard:
            self._shelf.discard(take.game, take.seat)
        if take and self._job != take.name:
            self._settle(take)

    def _dismiss_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare:
            self._workers.run(partial(reap, spare))

    def _start(self) -> "Popen[bytes] | None":
        from subprocess import DEVNULL

        from tabletop.workers.child import start_child

        assert self._shelf.folder
        with suppress(OSError):
            path = self._shelf.folder.path
            return start_child(
                "tabletop.audio.microphone", path, env={"SDL_VIDEODRIVER": "dummy"}, stderr=DEVNULL
            )
        return None

    def _run(self, job: str | None) -> None:
        if job == self._job:
            return
        if self._child and self._child.stdin:
            with suppress(OSError):
                self._child.stdin.close()
        self._child, self._job, self.level = None, job, 0.0
        if job is None:
            return
        self._child, self._spare, self.loudest = self._spare or self._start(), None, 0.0
        if not (child := self._child) or not child.stdin:
            self._ended(None, self.take, Ending.NO_MICROPHONE)
            return
        with suppress(OSError):  # if it has died, waiting for it will tell
            child.stdin.write(f"{job}\t{self._preferences.sound.microphone}\n".encode())
            child.stdin.flush()
        if job:
            self._capturing.add(child)
        self._heard(child, self.take if job else None, None)

    def _heard(self, child: "Popen[bytes]", take: Take | None, line: object) -> None:
        """Waits for the next line that the meter prints, or for the end."""
        assert child.stdout
        if isinstance(line, bytes) and line and child is self._child:
            self.level = max(0.0, 1 + 20 * math.log10(float(line) + 1e-9) / QUIETEST_DB)
            self.loudest, self.trouble = max(self.loudest, float(line)), None
        ended = partial(self._ended, child, take)
        if line == b"":
            self._workers.run(partial(reap, child), ended, ended)
        else:
            self._workers.run(child.stdout.readline, partial(self._heard, child, take), ended)

    def _ended(self, child: "Popen[bytes] | None", take: Take | None, code: object) -> None:
        self._capturing.discard(child)
        if child is self._child:
            self._child, self._job, self.level = None, None, 0.0
        ending = next((each for each in Ending if each == code), Ending.NO_MICROPHONE)
        trouble = _(TROUBLES[ending]) if ending else None
        if take:
            take.failed = take.failed or bool(ending)
        if take and trouble and trouble != self.trouble:
            self.say(trouble)
        if take or trouble:
            self.trouble = None if ending is Ending.TOO_LONG else trouble
        if take and take is not self.take:
            self._settle(take)

    def _settle(self, take: Take) -> None:
        if not self.take or self.take.name != take.name:
            self._shelf.recorded(take.game, take.seat, take.name)
            self.finished()
