"""Tells a finger resting on the pile from a hand that only brushes it."""

import math

from tabletop.controls.moment import Moment

REST = 0.4
AFTER_A_DRAW = 2.0


class Pads:
    def __init__(self) -> None:
        self._landed: dict[int, float] = {}
        self._deaf_until = -math.inf

    def feel(self, seat: int, down: bool, at: float) -> None:
        if down:
            self._landed[seat] = at
        else:
            self._landed.pop(seat, None)

    def disarm(self, now: float) -> None:
        """Everybody is reaching for a card: each pad waits until it is released and the hands have gone."""
        self._landed.clear()
        self._deaf_until = now + AFTER_A_DRAW

    def rested(self, moment: Moment) -> int | None:
        """A seat whose finger has now rested long enough. Each touch counts once."""
        for seat, landed in self._landed.items():
            if moment.reached(max(landed, self._deaf_until) + REST):
                del self._landed[seat]
                return seat
        return None
