"""Every deck the table knows, and which tag is on which card."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from engine import ActionName, Card, Kind, SeatView
from hardware.tags import is_phone
from tabletop.decks.house import HOUSE, house_cards
from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.schema import Row, Statement
from tabletop.text.messages import N_, _

SCANNED = "scanned"
MAX_TITLE = 200
MAX_CARDS = 10_000
MAX_NAME = 60
PHONE = N_("That is a phone, whose id changes every time. Use a sticker or a card.")

CARD = "SELECT id, kind, title, action FROM cards"
TAGS = "SELECT uid, card FROM cards JOIN tags ON card = id WHERE deck = ? ORDER BY uid"
HOUSE_TAGS = f"SELECT uid, card FROM tags WHERE card GLOB '{HOUSE}-*' ORDER BY uid"


class DeckSummary(Struct, frozen=True):
    name: str
    cards: int
    tagged: int


class Entry(Struct, frozen=True):
    card: Card
    uids: tuple[str, ...] = ()


class Library:
    """The house deck lives in the code, so a release can reword it; only its tags are stored."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def decks(self) -> list[DeckSummary]:
        house = self.deck(HOUSE)
        stored = self._db.read(
            "SELECT deck, COUNT(*), SUM(EXISTS (SELECT 1 FROM tags WHERE card = cards.id))"
            " FROM cards GROUP BY deck ORDER BY deck COLLATE NOCASE"
        )
        ours = DeckSummary(HOUSE, len(house), sum(bool(entry.uids) for entry in house))
        return [ours, *(DeckSummary(*row) for row in stored)]

    def deck(self, name: str) -> list[Entry]:
        """The deck's cards in order; none if there is no such deck."""
        uids = defaultdict(list)
        for uid, card_id in self._db.read(HOUSE_TAGS) if name == HOUSE else self._db.read(TAGS, (name,)):
            uids[card_id].append(uid)
        stored = self._db.read(f"{CARD} WHERE deck = ? ORDER BY position", (name,))
        cards = house_cards() if name == HOUSE else map(_card, stored)
        return [Entry(card, tuple(uids[card.id])) for card in cards]

    def card(self, card_id: str) -> Card | None:
        if card_id in _house():
            return _house()[card_id]
        return next(map(_card, self._db.read(f"{CARD} WHERE id = ?", (card_id,))), None)

    def find(self, uid: str) -> Card | None:
        bound = self._db.read("SELECT card FROM tags WHERE uid = ?", (uid,))
        return self.card(bound[0][0]) if bound else None

    def title(self, card_id: str) -> str | None:
        card = self.card(card_id)
        return card.title if card else None

    def titles(self, seats: Iterable[SeatView]) -> dict[str | None, str]:
        """Today's titles of the face-up cards in these stories, by id."""
        ids = [card.id for seat in seats for card in seat.cards if card.id]
        return {card_id: title for card_id in ids if (title := self.title(card_id))}

    def bind(self, uid: str, card_id: str) -> None:
        if self.card(card_id) is None:
            raise BadInput(_("That card is no longer in its deck."))
        self._db.write(_binding(uid, card_id))

    def unbind(self, uid: str) -> None:
        self._db.write(("DELETE FROM tags WHERE uid = ?", (uid,)))

    def add(self, deck: str, kind: Kind, action: ActionName | None = None, uid: str | None = None) -> Card:
        _check_name(deck)
        [(size, last)] = self._db.read("SELECT COUNT(*), MAX(position) FROM cards WHERE deck = ?", (deck,))
        _check_size(size + 1)
        card = Card(id=new_id(), kind=kind, action=action)
        self._db.write(*_storing(deck, last + 1 if size else 0, Entry(card, (uid,) if uid else ())))
        return card

    def remove(self, card_id: str) -> None:
        _check_changeable(card_id in _house())
        self._db.write(
            ("DELETE FROM tags WHERE card = ?", (card_id,)), ("DELETE FROM cards WHERE id = ?", (card_id,))
        )

    def retitle(self, card_id: str, title: str | None) -> None:
        _check_changeable(card_id in _house())
        self._db.write(("UPDATE cards SET title = ? WHERE id = ?", (clean_title(title or ""), card_id)))

    def replace(self, name: str, entries: Sequence[Entry]) -> None:
        """Makes the deck exactly `entries`, all at once. Their tags leave whatever cards they were on.

        Of the house deck, only the tags are replaced.
        """
        if name == HOUSE:
            _check_changeable(not entries or any(each.card != _house().get(each.card.id) for each in entries))
            clearing = [("DELETE FROM tags WHERE card = ?", (card_id,)) for card_id in _house()]
            self._db.write(*clearing, *(_binding(uid, each.card.id) for each in entries for uid in each.uids))
            return
        _check_name(name)
        _check_size(len(entries))
        self._db.write(
            ("DELETE FROM tags WHERE card IN (SELECT id FROM cards WHERE deck = ?)", (name,)),
            ("DELETE FROM cards WHERE deck = ?", (name,)),
            *(step for position, entry in enumerate(entries) for step in _storing(name, position, entry)),
        )


def new_id() -> str:
    """Random, so that cards from two tables stay apart when their games are merged."""
    return os.urandom(8).hex()


def one_line(text: str) -> str:
    """With no control characters, which could steer a terminal, and one spelling for each accent."""
    words = re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split()
    return unicodedata.normalize("NFC", " ".join(words))


def clean_title(text: str) -> str | None:
    title = one_line(text)
    if len(title) > MAX_TITLE:
        raise BadInput(
            _(
                "A title can have {most} characters, and this one has {length:,}.",
                most=MAX_TITLE,
                length=len(title),
            )
        )
    return title or None


@cache
def _house() -> dict[str, Card]:
    return {card.id: card for card in house_cards()}


def _card(row: Row) -> Card:
    card_id, kind, title, action = row
    return Card(id=card_id, kind=kind, title=title, action=action)


def _binding(uid: str, card_id: str) -> Statement:
    if is_phone(uid):
        raise BadInput(_(PHONE))
    return "INSERT OR REPLACE INTO tags (uid, card) VALUES (?, ?)", (uid, card_id)


def _storing(deck: str, position: int, entry: Entry) -> Iterable[Statement]:
    card = entry.card
    yield (
        "INSERT INTO cards (id, deck, position, kind, title, action) VALUES (?, ?, ?, ?, ?, ?)",
        (card.id, deck, position, card.kind, card.title, card.action),
    )
    yield from (_binding(uid, card.id) for uid in entry.uids)


def _check_changeable(is_house: bool) -> None:
    if is_house:
        raise BadInput(_("The house deck's cards are fixed. Export it and import it under another name."))


def _check_name(name: str) -> None:
    _check_changeable(name == HOUSE)
    if not 0 < len(name) <= MAX_NAME or name != one_line(name):
        raise BadInput(f"A deck's name is one line of 1 to {MAX_NAME} characters.")


def _check_size(cards: int) -> None:
    if cards > MAX_CARDS:
        raise BadInput(_("A deck can have {most:,} cards.", most=MAX_CARDS))
