""" "Take it home": a QR code that leads a phone to the storybook."""

import math

from tabletop.controls.dialogs.common import back_and, explaining, message
from tabletop.controls.table import Table
from tabletop.errors import BadInput
from tabletop.results import counted
from tabletop.scene import Button, Code, Sheet, do

TITLE = "Take it home"


def take_home(table: Table, ids: tuple[str, ...]) -> None:
    from tabletop.storybook.book import make_book
    from tabletop.storybook.share import INSTEAD, Share

    with explaining(table, TITLE):
        if not table.config.share.enabled:
            raise BadInput(f"Sharing is turned off in this table's config. {INSTEAD}")
        book = make_book(
            [table.store.history.get(each) for each in ids], table.library, table.options.winner_only
        )
        # Asking again for the same book must not cut off the phones that already have its address.
        if not (table.share and table.share.running and table.shared == book):
            table.stop_sharing()
            table.share, table.shared = Share.start(book, table.config.share.port), book
        table.dialogs.open(sheet, table)


def sheet(table: Table) -> Sheet:
    share = table.share
    if not share or not share.running:
        return message(table, TITLE, "Sharing has ended. Ask again for a new code.")
    table.moment.reached(table.moment.now + (1 if share.ready else 0.1))
    left = counted(math.ceil(share.seconds_left / 60), "more minute")
    text = f"Point your camera here, on the same network as the table.\nOpen for {left}.\n{share.url}"
    stop = Button("Stop sharing", do(back_and, table, do(table.stop_sharing)))
    footer = (table.dialogs.back_button("Close"), stop)
    return Sheet(TITLE, text, footer=footer, full=True, figure=Code(share.qr if share.ready else ()))
