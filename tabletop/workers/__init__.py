"""Runs slow work beside the loop, and hands its result back through the inbox."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from hardware.inbox import Inbox

if TYPE_CHECKING:
    from subprocess import Popen

T = TypeVar("T")


class Finished(Struct, frozen=True):
    deliver: Callable[[], object]  # which the loop calls, on its own thread
    at: float


class Workers:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    def post(self, deliver: Callable[[], object]) -> None:
        """From any thread: has the loop call it."""
        self._inbox.post(Finished(deliver, self._inbox.clock.now()))

    def run(
        self,
        job: Callable[[], T],
        then: Callable[[T], object] = lambda _result: None,
        failed: Callable[[Exception], object] = lambda _error: None,
    ) -> None:
        """`job` gets a thread of its own, and must touch nothing of the loop's."""

        def work() -> None:
            try:
                deliver = partial(then, job())
            except Exception as error:  # it costs its own feature, never the game
                deliver = partial(failed, error)
            self.post(deliver)

        threading.Thread(target=work, name="worker", daemon=True).start()


def reap(child: "Popen[bytes]") -> int:
    with suppress(OSError), child:  # which closes its pipes, and waits
        pass
    return child.wait()
