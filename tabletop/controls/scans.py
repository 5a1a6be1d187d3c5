"""Turns what the readers say into a seat and a card, asking where that cannot be told."""

from functools import partial

from hardware.inputs import Crowded, Scan
from hardware.tags import is_phone
from tabletop.controls.dialogs import kinds
from tabletop.controls.dialogs.common import back_and, explaining
from tabletop.controls.dialogs.tagging import CROWDED
from tabletop.controls.stack import WHOEVER
from tabletop.controls.stages.stage import GameStage
from tabletop.decks.library import PHONE, SCANNED
from tabletop.scene import Button, Sheet, do


def hear(stage: GameStage, heard: Scan | Crowded) -> None:
    table, seat = stage.table, heard.seat or stage.scanner()
    if isinstance(heard, Crowded):
        table.say(seat, CROWDED)
    elif stage.match.paused:
        table.say(seat, "Paused. Tap to carry on, then scan it again.")
    elif not table.card(heard.uid) and is_phone(heard.uid):
        table.say(seat, PHONE)
    elif seat is None:
        table.dialogs.ask(WHOEVER, whose, stage, heard.uid)
    elif seat in stage.view.seats:
        deliver(stage, seat, heard.uid)


def whose(stage: GameStage, uid: str) -> Sheet:
    table = stage.table
    items = tuple(
        Button(seat.name, do(back_and, table, do(deliver, stage, number, uid)), tint=number)
        for number, seat in stage.view.seats.items()
        if seat.writing
    )
    return Sheet("Whose card is that?", "", items, (table.dialogs.back_button("Cancel"),))


def deliver(stage: GameStage, seat: int, uid: str) -> None:
    table = stage.table
    if card := table.card(uid):
        stage.scanned(seat, card)
    else:
        table.dialogs.ask(
            seat, kinds.ask, table, "A new card! What kind?", seat, partial(learn, stage, seat, uid)
        )


def learn(stage: GameStage, seat: int, uid: str, choice: kinds.Choice) -> None:
    table = stage.table
    with explaining(table, "Not remembered"):
        stage.scanned(seat, table.card(uid) or table.library.add(SCANNED, choice.kind, choice.action, uid))
