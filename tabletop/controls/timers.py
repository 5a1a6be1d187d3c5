"""The loop's time. Asking whether a future time has come sets `wake`, up to which the loop may sleep."""

import math

FRAME = 1 / 30


class Timers:
    def __init__(self, now: float, frame: float = FRAME) -> None:
        self.now = now
        self.wake = now
        self.calm = False
        self.frame = frame

    def move_to(self, now: float) -> None:
        self.now = max(self.now, now)
        self.wake = math.inf

    def reached(self, time: float) -> bool:
        if self.now < time:
            self.wake = min(self.wake, time)
        return self.now >= time

    def progress(self, start: float, seconds: float) -> float:
        """From 0 to 1 over that stretch, with a wake-up for every frame."""
        if not self.reached(start):
            return 0.0
        if self.reached(start + seconds):
            return 1.0
        self.reached(self.now + self.frame)
        return (self.now - start) / seconds

    def glide(self, start: float, seconds: float) -> float:
        """Eased progress for ornament. With reduced motion it jumps."""
        if self.calm:
            return float(self.reached(start))
        linear = self.progress(start, seconds)
        return linear * linear * (3 - 2 * linear)
