"""Binding tags to cards, one scan a card."""

from abc import ABC, abstractmethod

from engine import Card
from hardware.inputs import Crowded, Input, Scan
from hardware.tags import is_phone
from tabletop.controls.dialogs.common import explaining
from tabletop.controls.dialogs.kinds import Choice
from tabletop.controls.table import Table
from tabletop.decks.library import PHONE, SCANNED
from tabletop.scene import Button, Face, Sheet, do
from tabletop.tunes import Tune

CROWDED = "One card at a time, please."


def label(card: Card) -> str:
    return f"“{card.title}”" if card.title else f"an untitled {(card.action or card.kind).title()}"


class Tagging(ABC):
    def __init__(self, table: Table) -> None:
        self.table, self.library = table, table.library
        self.remark = ""
        self.taken: tuple[str, Card] | None = None  # a tag that would have to move, and the card it is on

    def open(self) -> None:
        self.table.dialogs.open(self.sheet)

    @abstractmethod
    def task(self) -> Sheet: ...

    @abstractmethod
    def bind(self, uid: str) -> None: ...

    @abstractmethod
    def belongs(self, card: Card) -> bool:
        """Whether a tag on that card is where it should be."""

    def sheet(self) -> Sheet:
        if not self.taken:
            return self.task()
        uid, card = self.taken
        footer = (
            Button("Leave it", do(self.leave_it)),
            Button("Move it", do(self.accept, uid), style="danger"),
        )
        text = f"It is on {label(card)}. Move it, or just scan another card."
        return Sheet("That tag is taken", text, footer=footer, full=True, listener=self.hear, scans=True)

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Crowded):
            self.remark = CROWDED
        if not isinstance(heard, Scan):
            return
        self.taken, card = None, self.library.find(heard.uid)
        if is_phone(heard.uid):
            self.remark = PHONE
        elif card and not self.belongs(card):
            self.taken = heard.uid, card
        else:
            self.accept(heard.uid)

    def accept(self, uid: str) -> None:
        self.taken, self.remark = None, ""
        with explaining(self.table, "Not tagged"):
            self.bind(uid)
            self.table.tunes.append(Tune.SCAN)

    def leave_it(self) -> None:
        self.taken = None

    def asking(
        self, title: str, text: str, face: Face, buttons: list[Button], progress: float | None
    ) -> Sheet:
        footer = (*buttons, Button("Done", do(self.table.dialogs.back), style="primary"))
        text = f"{text}\n{self.remark}".strip()
        return Sheet(
            title, text, (), footer, full=True, figure=face, progress=progress, listener=self.hear, scans=True
        )


class OneByOne(Tagging):
    """For a deck with titles: it shows a card, you scan it, it shows the next that has no tag."""

    def __init__(self, table: Table, deck: str) -> None:
        entries = table.library.deck(deck)
        self.cards = [entry.card for entry in entries]
        self.tags = {entry.card.id: set(entry.uids) for entry in entries}
        self.at = self.untagged(0)
        super().__init__(table)

    def untagged(self, start: int) -> int:
        size = len(self.cards)
        return next((at for at in range(start, size) if not self.tags[self.cards[at].id]), size)

    def task(self) -> Sheet:
        tagged, size = sum(map(bool, self.tags.values())), len(self.cards)
        back = Button("‹ Back", do(self.go_to, self.at - 1) if self.at else None)
        if self.at == size:
            text = f"{tagged} of {size} cards have a tag. Come back any time for the rest."
            footer = (back, Button("Done", do(self.table.dialogs.back), style="primary"))
            return Sheet(
                "That was the last card",
                "Every card has a tag." if tagged == size else text,
                (),
                footer,
                full=True,
            )
        card = self.cards[self.at]
        has_tag = bool(self.tags[card.id])
        text = f"Card {self.at + 1} of {size}; {tagged} tagged so far.\n" + (
            "This one has a tag. A scan adds another." if has_tag else "Touch it to a reader and lift it."
        )
        buttons = [back, Button("Skip ›", do(self.go_to, self.at + 1))]
        buttons += [Button("Forget its tag", do(self.untag, card))] * has_tag
        return self.asking(
            "Scan this card", text, Face(card.kind, card.title or "Untitled"), buttons, tagged / size
        )

    def belongs(self, card: Card) -> bool:
        return card.id == self.cards[self.at].id

    def bind(self, uid: str) -> None:
        card = self.cards[self.at]
        self.library.bind(uid, card.id)
        for tags in self.tags.values():
            tags.discard(uid)
        self.tags[card.id].add(uid)
        self.at = self.untagged(self.at)

    def go_to(self, at: int) -> None:
        self.at, self.remark = at, ""

    def untag(self, card: Card) -> None:
        while self.tags[card.id]:
            self.library.unbind(self.tags[card.id].pop())


class Pile(Tagging):
    """For a published deck: every card scanned is of one kind, and gets its title later."""

    def __init__(self, table: Table, choice: Choice) -> None:
        self.choice = choice
        self.added: list[Card] = []
        super().__init__(table)

    def task(self) -> Sheet:
        name = (self.choice.action or self.choice.kind).title()
        back = Button("Take back the last", do(self.take_back) if self.added else None)
        text = "Touch each card to a reader and lift it. Titles can wait."
        return self.asking(
            f"Scan every {name}", text, Face(self.choice.kind, f"{len(self.added)} scanned"), [back], None
        )

    def belongs(self, card: Card) -> bool:
        return (card.kind, card.action) == (self.choice.kind, self.choice.action)

    def bind(self, uid: str) -> None:
        known = self.library.find(uid)
        if known and self.belongs(known):
            self.remark = "The box knows that one already."
        else:
            self.added.append(self.library.add(SCANNED, self.choice.kind, self.choice.action, uid))

    def take_back(self) -> None:
        self.library.remove(self.added.pop().id)
