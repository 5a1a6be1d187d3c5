"""The server's line to the table: news comes in on standard input, and requests go out on standard output."""

import asyncio
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from tabletop.phones.wire import Asked, Offer, Reply, Snapshot, Startup, from_line
from tabletop.text.languages import ENGLISH, language, set_language
from tabletop.text.messages import _

PATIENCE = 10.0
HEARTBEAT = 5.0
LONGEST_LINE = 1 << 28  # a book of 500 games


class Envelope(msgspec.Struct):
    """As much of a line as is the same in every language."""

    type: str
    number: int = 0
    language: str = ENGLISH


class Line:
    def __init__(self) -> None:
        self.offer = Offer()
        self.data: Path | None = None
        self._game: bytes | None = None
        self._snapshots: dict[str, Snapshot] = {}  # by language
        self._changed = asyncio.Event()
        self._numbers = count(1)
        self._awaited: dict[int, asyncio.Future[bytes]] = {}
        self._input = asyncio.StreamReader(LONGEST_LINE)

    @property
    def snapshot(self) -> Snapshot | None:
        """In the language of whoever is asking."""
        if self._game and language() not in self._snapshots:
            self._snapshots[language()] = from_line(self._game, Snapshot)
        return self._snapshots.get(language())

    async def open(self) -> Startup:
        protocol = asyncio.StreamReaderProtocol(self._input)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
        startup = msgspec.json.decode(await self._next_line(), type=Startup)
        self.data = Path(startup.data) if startup.data else None
        return startup

    async def hear(self) -> None:
        while True:
            line = await self._next_line()
            match envelope := msgspec.json.decode(line, type=Envelope):
                case Envelope(Reply.__name__):
                    with suppress(KeyError, asyncio.InvalidStateError):
                        self._awaited[envelope.number].set_result(line)
                    continue
                case Envelope(Offer.__name__):
                    self.offer = msgspec.json.decode(line, type=Offer)
                case Envelope(kind):
                    self._game, self._snapshots = line if kind == Snapshot.__name__ else None, {}
                    set_language(envelope.language)
            self.wake()

    async def beat(self) -> None:
        while True:
            self._send(b"")
            await asyncio.sleep(HEARTBEAT)

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def next_change(self) -> asyncio.Event:
        return self._changed

    async def ask(self, phone: str, does: str, fields: dict[str, str] | None = None) -> str:
        """Returns the table's refusal, if any."""
        number = next(self._numbers)
        self._awaited[number] = asyncio.get_running_loop().create_future()
        self._send(msgspec.json.encode(Asked(number, phone, does, fields or {})))
        try:
            return from_line(await asyncio.wait_for(self._awaited[number], PATIENCE), Reply).refusal
        except TimeoutError:
            return _("The table did not answer. Try again.")
        finally:
            del self._awaited[number]

    async def _next_line(self) -> bytes:
        """Its end means that the table has gone, however it went."""
        line = await self._input.readline()
        if not line.endswith(b"\n"):
            os._exit(0)
        return line

    def _send(self, line: bytes) -> None:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()
