"""The child process behind `Share`. It serves one book and its recordings, and writes no file."""

import hmac
import io
import logging
import os
import re
import select
import socket
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
import segno

from tabletop.storybook.book import Book
from tabletop.storybook.share import Offer
from tabletop.text.messages import N_, _

BOOKLETS = {"stories.pdf": "a4", "stories-letter.pdf": "letter"}
KEPT_PAGE = "stories.html"
DOWNLOADS = {
    N_("Save the PDF"): "stories.pdf",
    N_("PDF, US Letter"): "stories-letter.pdf",
    N_("Web page"): KEPT_PAGE,
}
HEADERS = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Robots-Tag", "noindex"),
]


class Site:
    """A WSGI application. Each file is rendered once, however many phones ask at the same moment."""

    def __init__(self, book: Book, secret: str) -> None:
        self._book = book
        self._secret = secret.encode()
        # The booklets share a lock, as they share ReportLab's fonts, which are not made for threads.
        pages, booklets = threading.Lock(), threading.Lock()
        self._locks = {"": pages, KEPT_PAGE: pages, **dict.fromkeys(BOOKLETS, booklets)}
        self._files: dict[str, bytes] = {}
        self._sounds = {f"{number}.mp3": Path(path) for number, path in enumerate(book.recordings)}

    def __call__(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        secret, slash, name = request["PATH_INFO"].removeprefix("/").partition("/")
        kind, extra = "text/plain; charset=utf-8", []
        if not hmac.compare_digest(secret.encode(), self._secret) or not self._has(name):
            status, body = "404 Not Found", _("Nothing here. Scan the code on the table again.\n").encode()
        elif request["REQUEST_METHOD"] not in ("GET", "HEAD"):
            status, body, extra = "405 Method Not Allowed", b"", [("Allow", "GET, HEAD")]
        elif not slash:  # The page's links are relative to it.
            status, body, extra = "302 Found", b"", [("Location", f"/{secret}/")]
        elif name in self._sounds:
            kind, (status, body, extra) = (
                "audio/mpeg",
                part_of(self._sounds[name].read_bytes(), request.get("HTTP_RANGE", "")),
            )
        else:
            status, body = "200 OK", self.file(name)
            kind = "application/pdf" if name in BOOKLETS else "text/html; charset=utf-8"
        respond(status, [("Content-Type", kind), ("Content-Length", str(len(body))), *extra, *HEADERS])
        # As a file, the body is sent from where it lies, not copied for each phone or spooled to disk.
        stream = request["wsgi.file_wrapper"](io.BytesIO(body))
        return [] if request["REQUEST_METHOD"] == "HEAD" else stream

    def _has(self, name: str) -> bool:
        """A recording that has been deleted is gone from here too."""
        return name in self._locks or (name in self._sounds and self._sounds[name].exists())

    def file(self, name: str) -> bytes:
        with self._locks[name]:
            if name not in self._files:
                self._files[name] = self._render(name)
            return self._files[name]

    def _render(self, name: str) -> bytes:
        from tabletop.storybook.booklet import booklet
        from tabletop.storybook.page import web_page

        if name in BOOKLETS:
            return booklet(self._book, BOOKLETS[name])
        return web_page(self._book, None if name == KEPT_PAGE else DOWNLOADS)


def part_of(content: bytes, wanted: str) -> tuple[str, bytes, list[tuple[str, str]]]:
    """Safari plays only sound of which it can ask for a range. Several ranges are answered with the whole."""
    size, asked = len(content), re.fullmatch(r"bytes=(\d{0,18})-(\d{0,18})", wanted.strip())
    if not asked or not any(asked.groups()):
        return "200 OK", content, [("Accept-Ranges", "bytes")]
    first = int(asked[1]) if asked[1] else max(0, size - int(asked[2]))
    last = min(size - 1, int(asked[2])) if asked[1] and asked[2] else size - 1
    if first > last:
        return "416 Range Not Satisfiable", b"", [("Content-Range", f"bytes */{size}")]
    headers = [("Accept-Ranges", "bytes"), ("Content-Range", f"bytes {first}-{last}/{size}")]
    return "206 Partial Content", content[first : last + 1], headers


def serve(offer: Offer) -> None:
    import waitress

    site = Site(offer.book, urlsplit(offer.url).path.strip("/"))
    site.file("")
    # A Pi needs a while for the PDF, so it starts while phones are still reading the page.
    threading.Thread(target=site.file, args=("stories.pdf",), daemon=True).start()
    # It warns whenever phones queue, which is expected here.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    waitress.serve(
        site,
        sockets=[socket.socket(fileno=offer.listener)],
        threads=8,
        connection_limit=240,  # Thirty phones, whose browsers open up to six each.
        channel_timeout=20,
        cleanup_interval=5,
        max_request_header_size=16_384,
        max_request_body_size=1024,
        ident="tabletop",
    )


def main() -> None:
    line = sys.stdin.buffer.readline()
    if not line.endswith(b"\n"):
        return
    offer = msgspec.json.decode(line, type=Offer)
    threading.Thread(target=_end_in_time, args=(offer.ends,), daemon=True).start()
    modules = [list(map(bool, row)) for row in segno.make_qr(offer.url, error="m").matrix]
    os.write(sys.stdout.fileno(), msgspec.json.encode(modules) + b"\n")
    with suppress(OSError):
        os.nice(10)
    serve(offer)


def _end_in_time(ends: float) -> None:
    """Standard input becomes readable only by closing, when the table ends, however it ends."""
    select.select([sys.stdin], [], [], max(0, ends - time.monotonic()))
    os._exit(0)


if __name__ == "__main__":
    main()
