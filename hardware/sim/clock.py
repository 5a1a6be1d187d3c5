"""Time that passes only when something sleeps, and a crew that needs no threads because of it."""

from collections.abc import Sequence
from math import inf
from typing import Generic

from hardware.clock import Clock
from hardware.crew import Job, Message


class FakeClock:
    def __init__(self, start: float = 0.0) -> None:
        self._now = start

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float, /) -> None:
        self._now += max(0.0, seconds)


class Inline(Generic[Message]):
    """Tends the jobs while its caller waits. A poll that has begun is finished, even a little late."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._dues: dict[Job, float] = {}
        self._soonest = inf
        self._messages: list[Message] = []

    def run(self, jobs: Sequence[Job]) -> None:
        self._dues.update(dict.fromkeys(jobs, -inf))
        self._soonest = min(self._dues.values(), default=inf)

    def wake(self) -> None:
        self.run(list(self._dues))

    def post(self, message: Message, /) -> None:
        self._messages.append(message)

    def collect(self, until: float) -> list[Message]:
        until = max(until, self.clock.now())
        while (now := self.clock.now()) <= until:
            if now >= self._soonest:
                job = min(self._dues, key=self._dues.__getitem__)
                self._dues[job] = job.tend()
                self._soonest = min(self._dues.values())
            elif self._messages or now == until:
                break
            else:
                self.clock.sleep(min(until, self._soonest) - now)
        messages, self._messages = self._messages, []
        return messages

    def close(self) -> None:
        for job in self._dues:
            job.close()
