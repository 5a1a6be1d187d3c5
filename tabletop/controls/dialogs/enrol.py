"""Choosing a deck to tag, and giving titles to its cards."""

from functools import partial

from engine import Card
from hardware.inputs import Input, Scan
from tabletop.controls.dialogs import keyboard, kinds
from tabletop.controls.dialogs.common import explaining, message
from tabletop.controls.dialogs.tagging import OneByOne, Pile, label
from tabletop.controls.table import Table
from tabletop.decks.house import HOUSE
from tabletop.decks.library import SCANNED
from tabletop.scene import Button, Sheet, do


def decks(table: Table) -> Sheet:
    if not table.config.wiring.readers:
        return message(
            table, "Tag cards", "This table has no card reader. It plays just as well without tags."
        )
    items = [
        Button(
            "The printable deck" if deck.name == HOUSE else deck.name,
            do(open_deck, table, deck.name),
            f"{deck.tagged} of {deck.cards} tagged",
        )
        for deck in table.library.decks()
        if deck.name != SCANNED
    ]
    scanned = len(table.library.deck(SCANNED))
    pile = do(
        table.dialogs.open, kinds.ask, table, "Which pile will you scan?", None, partial(open_pile, table)
    )
    items.append(
        Button("A published deck", pile, f"{scanned} scanned so far" if scanned else "Scan it pile by pile")
    )
    items.append(Button("Give titles", do(table.dialogs.open, titles, table), "Now or any time later"))
    text = "Put a sticker on each story card and Action. Prize and place cards need none."
    return Sheet("Tag cards", text, tuple(items), (table.dialogs.back_button(),), full=True)


def open_pile(table: Table, choice: kinds.Choice) -> None:
    Pile(table, choice).open()


def open_deck(table: Table, name: str) -> None:
    OneByOne(table, name).open()


def titles(table: Table) -> Sheet:
    untitled = sum(not entry.card.title and not entry.card.action for entry in table.library.deck(SCANNED))
    text = (
        f"Scan a card, then type its title. Cards still without one: {untitled}.\n"
        f"For many at once, run tabletop deck export {SCANNED}, fill in the spreadsheet, and import it again."
    )
    footer = (table.dialogs.back_button("Done"),)
    return Sheet("Give titles", text, footer=footer, full=True, listener=partial(pick_up, table), scans=True)


def pick_up(table: Table, heard: Input) -> None:
    if not isinstance(heard, Scan):
        return
    if card := table.library.find(heard.uid):
        keyboard.Typing(
            table, f"Title for {label(card)}", partial(retitle, table, card), typed=card.title or ""
        ).open()
    else:
        table.dialogs.open(
            message, table, "A new tag", "Scan it with its pile first, under A published deck."
        )


def retitle(table: Table, card: Card, title: str) -> None:
    with explaining(table, "Not changed"):
        table.library.retitle(card.id, title)
