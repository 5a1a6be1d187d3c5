"""The server's line to the table: news comes in on standard input, and requests go out on standard output."""

import asyncio
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from tabletop.phones.wire import Asked, Closed, Offer, Reply, Snapshot, Startup, ToServer
from tabletop.text.messages import _

PATIENCE = 10.0
HEARTBEAT = 5.0
LONGEST_LINE = 1 << 28  # a book of 500 games


class Line:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.offer = Offer()
        self.data: Path | None = None
        self._changed = asyncio.Event()
        self._numbers = count(1)
        self._awaited: dict[int, asyncio.Future[str]] = {}
        self._input = asyncio.StreamReader(LONGEST_LINE)

    async def open(self) -> Startup:
        protocol = asyncio.StreamReaderProtocol(self._input)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
        startup = msgspec.json.decode(await self._next_line(), type=Startup)
        self.data = Path(startup.data) if startup.data else None
        return startup

    async def hear(self) -> None:
        decoder = msgspec.json.Decoder(ToServer)
        while True:
            match news := decoder.decode(await self._next_line()):
                case Reply():
                    with suppress(KeyError, asyncio.InvalidStateError):
                        self._awaited[news.number].set_result(news.refusal)
                case Offer():
                    self.offer = news
                case Snapshot() | Closed():
                    self.snapshot = news if isinstance(news, Snapshot) else None
            if not isinstance(news, Reply):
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
            return await asyncio.wait_for(self._awaited[number], PATIENCE)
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
