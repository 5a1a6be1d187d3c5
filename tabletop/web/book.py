"""Take it home: one book and its recordings, behind a secret, for a while. It writes no file."""

import threading
import time
from pathlib import Path

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response

from tabletop.phones.wire import Offer
from tabletop.storybook.book import Book
from tabletop.storybook.page import web_page
from tabletop.text.messages import N_
from tabletop.web.guards import same
from tabletop.web.line import Line

BOOKLETS = {"stories.pdf": "a4", "stories-letter.pdf": "letter"}
KEPT_PAGE = "stories.html"
DOWNLOADS = {
    N_("Save the PDF"): "stories.pdf",
    N_("PDF, US Letter"): "stories-letter.pdf",
    N_("Web page"): KEPT_PAGE,
}
making_a_pdf = threading.Lock()  # ReportLab's fonts are not made for threads


def rendered(book: Book, name: str) -> bytes:
    if name not in BOOKLETS:
        return web_page(book, None if name == KEPT_PAGE else DOWNLOADS)
    from tabletop.storybook.booklet import booklet

    with making_a_pdf:
        return booklet(book, BOOKLETS[name])


def as_response(content: bytes, name: str) -> Response:
    kind = "application/pdf" if name in BOOKLETS else "text/html"
    return Response(content, media_type=kind, headers={"Referrer-Policy": "no-referrer"})


class Printing:
    """Each file is rendered once, however many phones ask at the same moment."""

    def __init__(self, offer: Offer) -> None:
        self.offer, self._book = offer, msgspec.json.decode(offer.book, type=Book)
        self.sounds = {f"{number}.mp3": Path(path) for number, path in enumerate(self._book.recordings)}
        self.locks = {name: threading.Lock() for name in ("", KEPT_PAGE, *BOOKLETS)}
        self._files: dict[str, bytes] = {}

    def file(self, name: str) -> bytes:
        with self.locks[name]:
            if name not in self._files:
                self._files[name] = rendered(self._book, name)
            return self._files[name]


class BookPages:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._printing: Printing | None = None

    async def file(self, request: Request) -> Response:
        offer = self._line.offer
        secret, name = request.path_params["secret"], request.path_params.get("name", "")
        if self._printing and self._printing.offer is not offer:
            self._printing = None
        if not same(secret, offer.secret) or time.monotonic() >= offer.ends:
            raise HTTPException(404)
        if request.url.path == f"/{secret}":  # the page's links are relative to it
            return RedirectResponse(f"/{secret}/", 302)
        if not self._printing:
            self._printing = Printing(offer)
            # A Pi needs a while for the PDF, so it starts while phones are still reading the page.
            threading.Thread(target=self._printing.file, args=("stories.pdf",), daemon=True).start()
        printing = self._printing
        if name in printing.sounds and printing.sounds[name].exists():  # it may have been deleted since
            return FileResponse(printing.sounds[name], media_type="audio/mpeg")
        if name not in printing.locks:
            raise HTTPException(404)
        return as_response(await run_in_threadpool(printing.file, name), name)
