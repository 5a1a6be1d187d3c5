"""Every server here is on loopback; interfaces are stand-ins, whose addresses are never bound."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest

from tabletop.errors import BadInput
from tabletop.store import Store
from tabletop.storybook import share as sharing
from tabletop.storybook.share import Share, local_address
from tests.tabletop.pdfs import pages_of
from tests.tabletop.storybook.evening import book_of, game_lines
from tests.tabletop.storybook.phones import LOOPBACK, code_of, eventually, fetch, is_listening


@pytest.fixture(scope="module")
def book():
    with Store(None) as store:
        return book_of(store, game_lines())


@pytest.fixture(scope="module")
def share(book):
    share = Share.start(book, host=LOOPBACK)
    share.code = share.hand_over()
    yield share
    share.stop()


def test_a_phone_opens_the_book_and_saves_it(share):
    status, headers, page = fetch(share.url)
    assert (status, headers["Referrer-Policy"]) == (200, "no-referrer")
    assert b"Objection, Your Honk" in page
    for name, width in (("stories.pdf", 595), ("stories-letter.pdf", 612)):
        assert f'href="{name}"'.encode() in page
        _, headers, pdf = fetch(share.url + name)
        assert (headers["Content-Type"], int(pages_of(pdf)[3].mediabox.width)) == ("application/pdf", width)
    assert b"stories.pdf" not in fetch(share.url + "stories.html")[2]


def test_the_code_spells_the_address(share):
    assert share.code == code_of(share.url)


def test_only_that_book_is_served_and_only_for_reading(share):
    secret = urlsplit(share.url).path
    for path in ("/", "/stories.pdf", secret[:-2] + "/", secret + "../", secret + "book.css", "/%FF%00/"):
        assert fetch(share.url, path)[0] == 404
    assert [fetch(share.url, method=method)[0] for method in ("POST", "PUT", "DELETE")] == [405] * 3
    assert fetch(share.url, method="HEAD")[::2] == (200, b"")
    assert fetch(share.url[:-1])[1]["Location"] == secret


def test_thirty_phones_at_once_with_idle_connections_open(book):
    share = Share.start(book, host=LOOPBACK)
    share.code = share.hand_over()
    idle = [socket.create_connection((LOOPBACK, urlsplit(share.url).port)) for _ in range(90)]
    try:
        with ThreadPoolExecutor(30) as phones:
            replies = list(phones.map(fetch, [share.url] * 30 + [share.url + "stories.pdf"] * 30))
    finally:
        share.stop()
        for each in idle:
            each.close()
    assert {status for status, _, _ in replies} == {200}
    assert len({body for _, _, body in replies}) == 2


def test_stopping_closes_it_even_before_it_is_up(book, share):
    second = Share.start(book, host=LOOPBACK)
    second.stop()
    second.stop()
    assert (second.hand_over(), second.wait()) == ((), None)
    assert not is_listening(second.url)
    assert urlsplit(second.url).path != urlsplit(share.url).path


def test_it_ends_by_itself(book, monkeypatch):
    monkeypatch.setattr(sharing, "LIFETIME", 0.5)
    share = Share.start(book, host=LOOPBACK)
    share.code = share.hand_over()
    share.wait()
    assert not is_listening(share.url)


def test_it_dies_with_the_table_and_writes_no_file():
    code = f"""
import resource, sys
from tabletop.stories.shelf import Shelf
from tabletop.storybook.book import Book
from tabletop.storybook.share import Share
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
share = Share.start(Book("", "", "Ana " * 500_000, ()), host="{LOOPBACK}")
share.hand_over()
print(share.url, flush=True)
sys.stdin.read()
"""
    root, pipe = Path(sharing.__file__).parents[2], subprocess.PIPE
    with subprocess.Popen([sys.executable, "-B", "-c", code], cwd=root, stdin=pipe, stdout=pipe) as table:
        url = table.stdout.readline().decode().strip()
        assert len(fetch(url)[2]) > 2_000_000
        table.kill()
    assert eventually(lambda: not is_listening(url))


def test_a_port_in_use_names_the_command(book, share):
    with pytest.raises(BadInput, match=r"already in use.*tabletop storybook"):
        Share.start(book, urlsplit(share.url).port, LOOPBACK)


def with_interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_address_is_the_one_that_phones_can_reach(monkeypatch):
    with_interfaces(monkeypatch, lo=LOOPBACK, docker0="172.17.0.1", eth0="10.0.0.5", wlan0="192.168.1.7")
    assert local_address() == "192.168.1.7"
    with_interfaces(monkeypatch, eth0="10.0.0.5", wlan0=("fe80::1", 0, 2), usb0="169.254.3.4")
    assert local_address() == "10.0.0.5"


def test_with_no_network_the_command_is_named(book, monkeypatch):
    with_interfaces(monkeypatch, lo=LOOPBACK)
    with pytest.raises(BadInput, match=r"not on a network.*tabletop storybook"):
        Share.start(book)
