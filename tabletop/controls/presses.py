"""Tap and hold, the same for a seat's button and for a finger on its panel."""

from collections.abc import Hashable

from msgspec import Struct

from tabletop.controls.moment import Moment
from tabletop.scene import Do, Panel

HOLD = 1.0
LONGEST_TAP = 0.5  # where a hold is on offer, a longer press is a hold that was thought better of
BOUNCE = 0.3


class Pressing(Struct, frozen=True):
    """A press, with the meaning that it had when it began."""

    seat: int
    at: float
    tap: tuple[Do | None, int] | None
    hold: Do | None


class Presses:
    def __init__(self) -> None:
        self._pressing: dict[Hashable, Pressing] = {}
        self._panels: dict[int, Panel] = {}
        self._changed: dict[int, float] = {}

    def offer(self, panels: dict[int, Panel], now: float) -> None:
        """What each seat's button does from now on."""
        for seat, panel in panels.items():
            if seat in self._panels and (panel.tap, panel.turn) != self._meaning(seat):
                self._changed[seat] = now
        self._panels = panels

    def down(self, source: Hashable, seat: int, at: float) -> None:
        if seat in self._panels:
            bounced = seat in self._changed and at - self._changed[seat] < BOUNCE
            tap = None if bounced else self._meaning(seat)
            self._pressing[source] = Pressing(seat, at, tap, self._panels[seat].hold)

    def up(self, source: Hashable, at: float) -> Do | None:
        press = self._pressing.pop(source, None)
        if press is None or press.tap is None or press.tap != self._meaning(press.seat):
            return None
        return None if press.hold and at - press.at > LONGEST_TAP else press.tap[0]

    def cancel(self, source: Hashable) -> None:
        self._pressing.pop(source, None)

    def ripe(self, moment: Moment) -> Do | None:
        """The earliest hold whose ring has filled and whose meaning has not lapsed."""
        for source, press in sorted(self._pressing.items(), key=lambda each: each[1].at):
            if press.hold and moment.reached(press.at + HOLD):
                del self._pressing[source]
                if self._stands(press):
                    return press.hold
        return None

    def held(self, seat: int, moment: Moment) -> float | None:
        for press in self._pressing.values():
            if press.seat == seat:
                return moment.progress(press.at, HOLD) if self._stands(press) else 0.0
        return None

    def _stands(self, press: Pressing) -> bool:
        return bool(press.hold) and press.seat in self._panels and press.hold == self._panels[press.seat].hold

    def _meaning(self, seat: int) -> tuple[Do | None, int] | None:
        panel = self._panels.get(seat)
        return (panel.tap, panel.turn) if panel else None
