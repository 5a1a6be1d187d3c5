"""gpiozero's mock pins, on a given clock and with no history, which would grow without end."""

from collections.abc import Callable

from gpiozero import PinInfo
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.clock import Clock


class SimPin(MockPWMPin):  # type: ignore[misc]
    _state: float

    def __init__(self, factory: "SimPins", info: PinInfo) -> None:
        super().__init__(factory, info)
        self.on_change: Callable[[], None] | None = None
        self._driven: bool | None = None

    def drive(self, high: bool | None) -> None:
        """Holds the line high or low from outside, or with None leaves it to its pull resistor."""
        self._driven = high
        if self.function == "input":
            self._follow()

    def _set_pull(self, value: str) -> None:
        if self._driven is None:
            super()._set_pull(value)
        else:
            self._pull = value
            self._follow()

    def _set_frequency(self, value: float | None) -> None:
        self._frequency = value

    def _follow(self) -> None:
        if self._pull == "up" if self._driven is None else self._driven:
            self.drive_high()
        else:
            self.drive_low()

    def _change_state(self, value: float) -> bool:
        if value == self._state:
            return False
        self._state, self._last_change = value, self.factory.ticks()
        if self.on_change:
            self.on_change()
        return True


class SimPins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Clock) -> None:
        super().__init__(revision="a02082", pin_class=SimPin)  # a Pi 3 B
        self.ticks = clock.now
