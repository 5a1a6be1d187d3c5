""" "Take it home": a QR code that leads a phone to the storybook."""

import math
import os
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Raw, Struct, json

from tabletop.config import ShareConfig
from tabletop.controls.dialogs.keyboard import Typing
from tabletop.controls.ui import Callback, Ui
from tabletop.errors import BadInput
from tabletop.match.options import Preferences
from tabletop.scene import Dialog, QrCode
from tabletop.store.games import Saved
from tabletop.store.history import History
from tabletop.stories.shelf import MAX_BOOK_TITLE, Shelf
from tabletop.text.messages import N_, _, joined, ngettext
from tabletop.workers import Workers

if TYPE_CHECKING:
    from tabletop.phones.link import WebServer
    from tabletop.storybook.book import Book

LIFETIME = 600.0
PURPOSE = "book"
INSTEAD = N_("Run `tabletop storybook -o stories.pdf` instead.")


class Share(Struct):
    book: "Book"
    url: str
    ends: float
    code: tuple[tuple[bool, ...], ...] = ()


class Sharing(Struct):
    ui: Ui
    history: History
    shelf: Shelf
    preferences: Preferences
    config: ShareConfig
    workers: Workers
    server: Callable[[], "WebServer"]
    progress: Callable[[], str]
    share: Share | None = None
    games: tuple[Saved, ...] = ()
    recorded: bool = False

    def take_home(self, *ids: str) -> None:
        from tabletop.storybook.book import make_book

        with self.ui.explaining(_("Take it home")):
            if not self.config.enabled:
                raise BadInput(
                    _("Sharing is turned off in this table's config. {instead}", instead=_(INSTEAD))
                )
            self.games, options = tuple(map(self.history.get, ids)), self.preferences.options
            self.recorded = any(map(self.shelf.seats_with_sound, ids))
            book = make_book(self.games, self.shelf, options.winner_only, sound=options.share_sound)
            # Asking again for the same book must not cut off the phones that already have its address.
            if not (self.share and self.share.book == book and not self.server().has_moved(PURPOSE)):
                self._start(book)
            self.ui.open(self._dialog)

    def _start(self, book: "Book") -> None:
        from tabletop.phones.addresses import qr_code
        from tabletop.phones.wire import Offer

        server, secret = self.server(), os.urandom(16).hex()
        server.offer(Offer(secret, Raw(json.encode(book, enc_hook=str)), time.monotonic() + LIFETIME))
        try:
            server.open(PURPOSE, [self.config.port])
        except BadInput as error:
            self.stop()
            raise BadInput(joined(" ", (str(error), _(INSTEAD)))) from None
        host, port = server.address(PURPOSE) or ("", 0)
        self.share = share = Share(book, f"http://{host}:{port}/{secret}/", self.ui.timers.now + LIFETIME)
        self.workers.run(partial(qr_code, share.url), partial(setattr, share, "code"))

    def address_of(self, game_id: str) -> str:
        """Empty unless that game is in the book that is being shared."""
        return self.share.url if self.share and any(game.id == game_id for game in self.games) else ""

    def tend(self) -> None:
        if self.share and self.ui.timers.now >= self.share.ends:
            self.stop()

    def ask_title(self, evening: str | None, then: Callback = lambda: None) -> None:
        def name_it(title: str) -> None:
            self.shelf.name_book(evening, title)
            then()

        Typing(
            self.ui, _("Name the book"), name_it, self.shelf.book_title(evening), most=MAX_BOOK_TITLE
        ).open()

    def _again(self) -> None:
        """A book that has changed gets a new code."""
        self.ui.dialogs.back()
        self.take_home(*(game.id for game in self.games))

    def _toggle_sound(self) -> None:
        self.preferences.choose("share_sound", not self.preferences.options.share_sound)
        self._again()

    def stop(self) -> None:
        if self.games:
            from tabletop.phones.wire import Offer

            self.share = None
            self.server().offer(Offer())
            self.server().release(PURPOSE)

    def _dialog(self) -> Dialog:
        ui, minutes = self.ui, math.ceil((self.share.ends - self.ui.timers.now) / 60) if self.share else 0
        if not self.share or minutes <= 0:
            return ui.message(_("Take it home"), _("Sharing has ended. Ask again for a new code."))
        ui.timers.reached(self.share.ends - 60 * (minutes - 1) + 0.001)
        where = _("Point your camera here, on the same network as the table.")
        left = ngettext("Open for {count} more minute.", "Open for {count} more minutes.", minutes)
        name = ui.button(
            "name", _("Name the book"), partial(self.ask_title, self.games[0].setup.evening, self._again)
        )
        voices = _("With voices") if self.preferences.options.share_sound else _("Without voices")
        sound = (
            [ui.button("sound", voices, self._toggle_sound, _("touch to change"))] if self.recorded else []
        )
        footer = (
            ui.back(_("Close")),
            name,
            *sound,
            ui.button("stop", _("Stop sharing"), ui.back_then(self.stop)),
        )
        text = f"{where}\n{left}\n{self.share.url}\n{self.progress()}"
        return Dialog(_("Take it home"), text, (), footer, full=True, figure=QrCode(self.share.code))
