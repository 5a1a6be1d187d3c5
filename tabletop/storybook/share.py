"""Offering a book to phones for a while.

A child process renders and serves it, so the table neither waits for that work nor keeps its memory.
"""

import os
import socket
import time
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import msgspec

from tabletop.errors import BadInput
from tabletop.storybook.book import Book
from tabletop.text.messages import N_, _
from tabletop.workers.child import start_child

LIFETIME = 600.0
INSTEAD = N_("Run `tabletop storybook -o stories.pdf` instead.")
# Containers, virtual machines and VPNs: no phone at the table can reach these.
VIRTUAL = ("lo", "docker", "veth", "br-", "virbr", "vmnet", "vbox")
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")

Modules = tuple[tuple[bool, ...], ...]


class Offer(msgspec.Struct, frozen=True):
    """What the child is told, on its standard input: a command line would show the address to every user."""

    book: Book
    url: str
    listener: int
    ends: float


class Share:
    """`hand_over` and then `wait` block, so they are a worker's to call."""

    def __init__(self, offer: Offer) -> None:
        self.book, self.url, self._offer = offer.book, offer.url, offer
        self._child = start_child("tabletop.storybook.server", pass_fds=[offer.listener])

    @classmethod
    def start(cls, book: Book, port: int = 0, host: str | None = None) -> "Share":
        """Phones may connect at once: they wait in the socket's queue until the child is up."""
        try:
            host = host or local_address()
            if host is None:
                raise BadInput(_("This table is not on a network. {instead}", instead=_(INSTEAD)))
            with socket.create_server((host, port), backlog=256) as listener:
                url = f"http://{host}:{listener.getsockname()[1]}/{os.urandom(16).hex()}/"
                return cls(Offer(book, url, listener.fileno(), time.monotonic() + LIFETIME))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise BadInput(
                _("Sharing could not start: {cause}. {instead}", cause=cause, instead=_(INSTEAD))
            ) from None

    def hand_over(self) -> Modules:
        """Gives the child the book, and returns its QR code, with no quiet zone; or none, if it has ended."""
        assert self._child.stdin and self._child.stdout
        with suppress(OSError, msgspec.DecodeError):
            self._child.stdin.write(msgspec.json.encode(self._offer) + b"\n")
            self._child.stdin.flush()
            return msgspec.json.decode(self._child.stdout.readline(), type=Modules)
        return ()

    def wait(self) -> None:
        # The pipe stays open meanwhile: its closing is how the child learns that the table has gone.
        with suppress(OSError), self._child:
            self._child.wait()

    def stop(self) -> None:
        self._child.kill()
        self._child.wait()


def local_address() -> str | None:
    """Read from the interfaces: a home network's before a public one, and Wi-Fi before a cable."""
    found = [
        (not address.is_private, not adapter.name.startswith(("wl", "ap", "uap")), str(address))
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(VIRTUAL + TUNNELS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return min(found)[-1] if found else None
