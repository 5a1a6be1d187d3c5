"""Offering a book to phones for a while.

A child process renders and serves it, so the table neither waits for that work nor keeps its memory.
"""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from tabletop.errors import BadInput
from tabletop.storybook.address import local_address
from tabletop.storybook.book import Book

LIFETIME = 600.0
INSTEAD = "Run `tabletop storybook -o stories.pdf` instead."

Modules = tuple[tuple[bool, ...], ...]


class Offer(msgspec.Struct, frozen=True):
    """What the child is told, on its standard input: a command line would show the address to every user."""

    book: Book
    url: str
    listener: int
    ends: float


class Share:
    def __init__(self, offer: Offer) -> None:
        self.url = offer.url
        self._ends = offer.ends
        self._qr: Modules = ()
        self._answered = threading.Event()
        self._child = subprocess.Popen(
            [sys.executable, "-m", "tabletop.storybook.server"],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[offer.listener],
            start_new_session=True,
        )
        self._minder = threading.Thread(target=self._mind, args=(offer,), name="share", daemon=True)
        self._minder.start()

    @classmethod
    def start(cls, book: Book, port: int = 0, host: str | None = None) -> "Share":
        """Phones may connect at once: they wait in the socket's queue until the child is up."""
        try:
            host = host or local_address()
            if host is None:
                raise BadInput(f"This table is not on a network. {INSTEAD}")
            with socket.create_server((host, port), backlog=256) as listener:
                url = f"http://{host}:{listener.getsockname()[1]}/{os.urandom(16).hex()}/"
                return cls(Offer(book, url, listener.fileno(), time.monotonic() + LIFETIME))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise BadInput(f"Sharing could not start: {cause}. {INSTEAD}") from None

    @property
    def ready(self) -> bool:
        """Whether `qr` can be read without waiting."""
        return self._answered.is_set()

    @property
    def qr(self) -> Modules:
        """Dark modules are true, and there is no quiet zone. Empty if the child ended before making it."""
        self._answered.wait()
        return self._qr

    @property
    def running(self) -> bool:
        return self.seconds_left > 0

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends - time.monotonic()) if self._minder.is_alive() else 0.0

    def stop(self) -> None:
        self._child.kill()
        self._minder.join()

    def _mind(self, offer: Offer) -> None:
        child = self._child
        assert child.stdin and child.stdout
        with suppress(OSError, msgspec.DecodeError), child:
            try:
                child.stdin.write(msgspec.json.encode(offer) + b"\n")
                child.stdin.flush()
                self._qr = msgspec.json.decode(child.stdout.readline(), type=Modules)
            finally:
                self._answered.set()
            # The pipe stays open meanwhile: its closing is how the child learns that the table has gone.
            child.wait()
