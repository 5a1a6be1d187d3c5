"""Works the simulated buttons, readers and touch screen as a person would.

A gesture is a generator that yields how many seconds to let pass before it goes on.
"""

from collections.abc import Iterable, Iterator

from engine import Card
from hardware.sim import Bench
from tabletop.controls.presses import BOUNCE, HOLD
from tabletop.decks.house import house_cards
from tabletop.loop.app import App
from tabletop.screen.window import Pointer

Gesture = Iterator[float]
FINGER = 99


def tagged_deck() -> dict[str, Card]:
    """Our own deck, with a made-up seven-byte tag on each card."""
    return {f"04{number:04X}51A17A60": card for number, card in enumerate(house_cards())}


class Hands:
    def __init__(self, app: App, bench: Bench) -> None:
        self.app, self.bench = app, bench
        self.busy = False  # holding something down, or asked a question, so the gesture has to be finished

    def press(self, seat: int, seconds: float) -> Gesture:
        yield BOUNCE
        self.bench.button(seat, True)
        yield from self._finish([seconds])
        self.bench.button(seat, False)
        yield 0.05

    def tap(self, seat: int) -> Gesture:
        return self.press(seat, 0.08)

    def hold(self, seat: int) -> Gesture:
        return self.press(seat, HOLD + 0.1)

    def scan(self, uid: str, seat: int | None) -> Gesture:
        yield 0.4
        self.bench.lay(uid, seat)
        yield from self._finish([0.25])
        self.bench.lift(seat)
        yield 0.3

    def find(self, id: str) -> tuple[int, int] | None:
        """Where the control with this id is on the screen."""
        targets = self.app.screen.regions.targets()
        return next((each.rect.center for _, each in targets if each.value == id), None)

    def touch(self, id: str) -> Gesture:
        return self.touch_at(self.find(id))

    def touch_and_confirm(self, id: str) -> Gesture:
        return self._finish(pause for each in (id, "confirm") for pause in self.touch(each))

    def touch_at(self, position: tuple[int, int] | None) -> Gesture:
        if position:
            self.click(position)
        yield 0.005  # the table feels it at its next look, and the bounce counts from then
        yield BOUNCE + 0.005

    def click(self, position: tuple[int, int]) -> None:
        """A touch with no pause after it."""
        self.app.window.inject(Pointer(FINGER, "down", position))
        self.app.window.inject(Pointer(FINGER, "up", position))

    def _finish(self, pauses: Iterable[float]) -> Gesture:
        self.busy = True
        yield from pauses
        self.busy = False
