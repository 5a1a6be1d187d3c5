"""The one queue on which everything that happens arrives."""

from math import inf
from queue import Empty, Queue
from typing import Protocol

from hardware.clock import Clock


class Digester(Protocol):
    """The rig, which has to see the mail first: a pin's edges are no press until they have settled."""

    due: float

    def digest(self, mail: list[object]) -> list[object]: ...


class Inbox:
    """Any thread may post a frozen value that has its time in `at`. Only the inbox's owner collects."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        # Not SimpleQueue: in Python 3.11, its `get` can sleep for ever if the timeout ends just as it begins.
        self._queue: Queue[object] = Queue()

    def post(self, message: object) -> None:
        self._queue.put(message)

    def drain(self) -> list[object]:
        """All that has been posted, with no waiting."""
        return [self._queue.get() for _ in range(self._queue.qsize())]

    def collect(self, until: float) -> list[object]:
        """All that has been posted, waiting no later than this for the first."""
        try:
            first = self._queue.get(timeout=None if until == inf else max(0, until - self.clock.now()))
        except Empty:
            return []
        return [first, *self.drain()]

    def wait(self, timeout: float, rig: Digester) -> list[object]:
        """Sleeps until there is digested mail, or for this long."""
        end = self.clock.now() + timeout
        while True:
            mail = rig.digest(self.collect(min(end, rig.due)))
            if mail or self.clock.now() >= end:
                return mail
