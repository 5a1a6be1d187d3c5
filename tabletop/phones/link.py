"""The web server, as the table sees it: a child process that may die, and is then started again.

The table holds the listening sockets, so the address stays, and phones wait in their queue meanwhile.
"""

import os
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from tabletop.errors import BadInput
from tabletop.phones import addresses
from tabletop.phones.addresses import Listen
from tabletop.phones.wire import Asked, Closed, Offer, Reply, Snapshot, Startup, ToServer, as_lines
from tabletop.text.messages import _
from tabletop.workers import Workers, reap
from tabletop.workers.child import start_child

SILENCE = 45.0  # seconds without a sign of life, after which it has hung
LONGEST_REST = 30.0
EVERYWHERE = ("0.0.0.0", "[::]")


class ServerProcess:
    """Two threads work its pipes, so the loop never waits. Of each kind of news, only the latest goes."""

    def __init__(self, startup: Startup, heard: Callable[["ServerProcess", Asked | bool], None]) -> None:
        self.child = start_child("tabletop.web.server", pass_fds=startup.sockets)
        self.last_heard = time.monotonic()
        self._outbox: dict[object, object] | None = {"startup": startup}
        self._changed = threading.Condition()
        for work in (self._write, partial(self._read, heard)):
            threading.Thread(target=work, name="web", daemon=True).start()

    def send(self, kind: object, message: ToServer) -> None:
        with self._changed:
            if self._outbox is not None:
                self._outbox[kind] = message
                self._changed.notify()

    def stop(self) -> None:
        self.child.kill()
        self.child.wait()

    def _write(self) -> None:
        assert self.child.stdin
        with suppress(OSError, ValueError):
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._outbox != {})
                    if self._outbox is None:
                        return
                    messages, self._outbox = self._outbox, {}
                # A reply goes last: the phone that gets it then finds what it asked for done.
                ordered = sorted(messages.values(), key=lambda each: isinstance(each, Reply))
                self.child.stdin.write(as_lines(ordered))
                self.child.stdin.flush()

    def _read(self, heard: Callable[["ServerProcess", Asked | bool], None]) -> None:
        """True says that it is up, and False that it has gone. An empty line is a sign of life."""
        assert self.child.stdout
        with suppress(OSError, ValueError):
            for number, line in enumerate(self.child.stdout):
                self.last_heard = time.monotonic()
                if line.strip() or not number:
                    heard(self, msgspec.json.decode(line, type=Asked) if line.strip() else True)
        with self._changed:
            self._outbox = None
            self._changed.notify()
        self.child.kill()
        reap(self.child)
        heard(self, False)


class WebServer:
    def __init__(self, workers: Workers, data: Path | None) -> None:
        self.listen: Listen | None = None
        self.up = False
        self.asked: Callable[[Asked], str] = lambda _asked: ""
        self.process: ServerProcess | None = None
        self._workers, self._data = workers, data
        self._sockets: dict[str, tuple[str, socket.socket]] = {}  # by purpose, each with its host
        self._news: dict[str, ToServer] = {}
        self._replies: list[tuple[ServerProcess, Reply]] = []
        self._rest, self._restart_at = 0.5, 0.0

    def host(self) -> str | None:
        return self.listen.host if self.listen else next(iter(addresses.local_addresses()), None)

    def address(self, purpose: str) -> tuple[str, int] | None:
        """As a phone should write it."""
        if purpose not in self._sockets:
            return None
        host, listener = self._sockets[purpose]
        return self._names(host)[0], listener.getsockname()[1]

    def has_moved(self, purpose: str) -> bool:
        return self._sockets.get(purpose, (None,))[0] != self.host()

    def open(self, purpose: str, ports: Sequence[int]) -> None:
        """On the first of these that is free, or on a socket that is open already, if that will do."""
        if (host := self.host()) is None:
            self.release(purpose)
            raise BadInput(_("This table is not on a network."))
        before = {*self._sockets.values()}
        fitting = (each for each in before if each[0] == host and ports[0] in (0, each[1].getsockname()[1]))
        self._sockets[purpose] = next(fitting, None) or (host, _bind(host, ports))
        self._rewire(before)

    def release(self, purpose: str) -> None:
        before = {*self._sockets.values()}
        self._sockets.pop(purpose, None)
        self._rewire(before)

    def show(self, snapshot: Snapshot | Closed) -> None:
        self._tell("game", snapshot)

    def offer(self, offer: Offer) -> None:
        self._tell("book", offer)

    def send_replies(self) -> None:
        for process, reply in self._replies:
            process.send(reply.number, reply)
        self._replies.clear()

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and now - self.process.last_heard > SILENCE:
            self.process.child.kill()
        elif self._sockets and not self.process and now >= self._restart_at:
            self._start()

    def close(self) -> None:
        before, self._sockets = {*self._sockets.values()}, {}
        self._rewire(before)

    def _tell(self, kind: str, news: ToServer) -> None:
        if self._news.get(kind) != news:
            self._news[kind] = news
            if self.process:
                self.process.send(kind, news)

    def _rewire(self, before: set[tuple[str, socket.socket]]) -> None:
        if before == (after := {*self._sockets.values()}):
            return
        if self.process:
            self.process.stop()
        self.process, self.up = None, False
        for _host, listener in before - after:
            listener.close()
        if after:
            self._start()

    def _names(self, host: str) -> list[str]:
        if host in EVERYWHERE:
            return [*addresses.local_addresses(), "127.0.0.1", "localhost"]
        return [host, "localhost", "127.0.0.1"] if host in ("127.0.0.1", "localhost", "[::1]") else [host]

    def _start(self) -> None:
        opened = {*self._sockets.values()}
        names = [name for host, _listener in opened for name in self._names(host)]
        data = str(self._data) if self._data else None
        startup = Startup([each.fileno() for _host, each in opened], names, data)
        try:
            self.process = ServerProcess(
                startup, lambda *heard: self._workers.post(partial(self._heard, *heard))
            )
        except OSError:
            self._restart_at = time.monotonic() + LONGEST_REST
            return
        for kind, news in self._news.items():
            self.process.send(kind, news)

    def _heard(self, process: ServerProcess, heard: Asked | bool) -> None:
        if process is not self.process:
            return
        if isinstance(heard, Asked):
            self._replies.append((process, Reply(heard.number, self.asked(heard))))
        elif heard:
            self.up, self._rest = True, 0.5
        else:
            self.process, self.up = None, False
            self._restart_at, self._rest = time.monotonic() + self._rest, min(2 * self._rest, LONGEST_REST)


def _bind(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    for port in ports:
        try:
            ip = host.strip("[]") if family == socket.AF_INET6 else socket.gethostbyname(host)
            return socket.create_server((ip, port), family=family, backlog=512)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else _("no such address")
    raise BadInput(
        _("The table cannot listen on {address}: {cause}.", address=f"{host}:{ports[-1]}", cause=cause)
    )
