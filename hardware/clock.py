"""Time, as something that a simulation can stand in for."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since some fixed moment. Setting the date does not move it."""

    def sleep(self, seconds: float, /) -> None: ...


class RealClock:
    now = staticmethod(time.monotonic)
    sleep = staticmethod(time.sleep)
