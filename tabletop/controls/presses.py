"""Reads gestures: a tap or a hold on a seat's button or panel, and a finger that rests on its pad."""

import math
from collections.abc import Hashable

from msgspec import Struct

from tabletop.controls.timers import Timers
from tabletop.scene import Panel

HOLD = 1.0
LONGEST_TAP = 0.5  # where a hold is on offer, a longer press is a hold that was thought better of
BOUNCE = 0.3
REST = 0.4
AFTER_A_DRAW = 2.0


class Pressing(Struct, frozen=True):
    """A press, with the meaning that it had when it began."""

    seat: int
    at: float
    tap: tuple[str | None, int] | None
    hold: str | None


class Presses:
    """Turns downs and ups into the id of a panel's tap or hold."""

    def __init__(self) -> None:
        self._pressing: dict[Hashable, Pressing] = {}
        self._panels: dict[int, Panel] = {}
        self._changed: dict[int, float] = {}

    def offer(self, panels: dict[int, Panel], now: float) -> None:
        """Sets what each seat's button does from now on. A panel that was covered has changed too."""
        for seat, panel in panels.items():
            if (panel.tap, panel.turn) != self._meaning(seat):
                self._changed[seat] = now
        self._panels = panels

    def down(self, source: Hashable, seat: int, at: float) -> None:
        if seat in self._panels:
            tap = None if at - self._changed[seat] < BOUNCE else self._meaning(seat)
            self._pressing[source] = Pressing(seat, at, tap, self._panels[seat].hold)

    def up(self, source: Hashable, at: float) -> str | None:
        press = self._pressing.pop(source, None)
        if press is None or press.tap is None or press.tap != self._meaning(press.seat):
            return None
        return None if press.hold and at - press.at > LONGEST_TAP else press.tap[0]

    def cancel(self, source: Hashable) -> None:
        self._pressing.pop(source, None)

    def full_hold(self, timers: Timers) -> str | None:
        """The earliest hold whose ring has filled and whose meaning has not lapsed."""
        for source, press in sorted(self._pressing.items(), key=lambda each: each[1].at):
            if press.hold and timers.reached(press.at + HOLD):
                del self._pressing[source]
                if press.seat in self._panels and press.hold == self._panels[press.seat].hold:
                    return press.hold
        return None

    def held(self, panel: Panel, timers: Timers) -> float | None:
        """How full the panel's ring is, or None if nobody is pressing it."""
        for press in self._pressing.values():
            if press.seat == panel.seat:
                return timers.progress(press.at, HOLD) if press.hold and press.hold == panel.hold else 0.0
        return None

    def _meaning(self, seat: int) -> tuple[str | None, int] | None:
        panel = self._panels.get(seat)
        return (panel.tap, panel.turn) if panel else None


class Pads:
    """Tells a finger resting on the pile from a hand that only brushes it."""

    def __init__(self) -> None:
        self._landed: dict[int, float] = {}
        self._ignored_until = -math.inf

    def feel(self, seat: int, down: bool, at: float) -> None:
        if down:
            self._landed[seat] = at
        else:
            self._landed.pop(seat, None)

    def disarm(self, now: float) -> None:
        """Ignores each pad until it is released and the hands have gone, as all reach for a card."""
        self._landed.clear()
        self._ignored_until = now + AFTER_A_DRAW

    def rested(self, timers: Timers) -> int | None:
        """A seat whose finger has now rested long enough. Each touch counts once."""
        for seat, landed in self._landed.items():
            if timers.reached(max(landed, self._ignored_until) + REST):
                del self._landed[seat]
                return seat
        return None
