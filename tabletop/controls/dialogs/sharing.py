""" "Take it home": a QR code that leads a phone to the storybook."""

import math
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from tabletop.config import ShareConfig
from tabletop.controls.ui import Ui
from tabletop.decks.library import Library
from tabletop.errors import BadInput
from tabletop.match.options import Preferences
from tabletop.scene import Dialog, QrCode
from tabletop.store.history import History
from tabletop.text.messages import _, ngettext
from tabletop.workers import Workers

if TYPE_CHECKING:
    from tabletop.storybook.share import Modules, Share


class Sharing(Struct):
    ui: Ui
    history: History
    library: Library
    preferences: Preferences
    config: ShareConfig
    workers: Workers
    share: "Share | None" = None
    code: "Modules" = ()
    ends: float = 0.0

    def take_home(self, *ids: str) -> None:
        from tabletop.storybook.book import make_book
        from tabletop.storybook.share import INSTEAD, LIFETIME, Share

        with self.ui.explaining(_("Take it home")):
            if not self.config.enabled:
                raise BadInput(
                    _("Sharing is turned off in this table's config. {instead}", instead=_(INSTEAD))
                )
            book = make_book(
                list(map(self.history.get, ids)), self.library, self.preferences.options.winner_only
            )
            # Asking again for the same book must not cut off the phones that already have its address.
            if not (self.share and self.share.book == book):
                self.stop()
                self.share = share = Share.start(book, self.config.port)
                self.code, self.ends = (), self.ui.timers.now + LIFETIME
                self.workers.run(share.hand_over, partial(self._serving, share), partial(self._ended, share))
            self.ui.open(self._dialog)

    def stop(self) -> None:
        if self.share:
            self.share.stop()
        self.share = None

    def _serving(self, share: "Share", code: "Modules") -> None:
        if share is self.share:
            self.code = code
        self.workers.run(share.wait, partial(self._ended, share), partial(self._ended, share))

    def _ended(self, share: "Share", _outcome: object) -> None:
        if share is self.share:
            self.stop()

    def _dialog(self) -> Dialog:
        ui, minutes = self.ui, math.ceil((self.ends - self.ui.timers.now) / 60)
        if not self.share or minutes <= 0:
            return ui.message(_("Take it home"), _("Sharing has ended. Ask again for a new code."))
        ui.timers.reached(self.ends - 60 * (minutes - 1) + 0.001)
        where = _("Point your camera here, on the same network as the table.")
        left = ngettext("Open for {count} more minute.", "Open for {count} more minutes.", minutes)
        footer = (ui.back(_("Close")), ui.button("stop", _("Stop sharing"), ui.back_then(self.stop)))
        return Dialog(
            _("Take it home"),
            f"{where}\n{left}\n{self.share.url}",
            (),
            footer,
            full=True,
            figure=QrCode(self.code),
        )
