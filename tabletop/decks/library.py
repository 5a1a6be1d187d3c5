"""Every deck the table knows, and which tag is on which card."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, json, structs

from engine import ActionName, Card, Kind, SeatView
from tabletop.decks.house import HOUSE, by_id, house_cards, retold
from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.erasure import erase
from tabletop.store.records import Record, grave
from tabletop.text.languages import ENGLISH
from tabletop.text.messages import N_, _, listed

SCANNED = "scanned"
MAX_TITLE = 200
MAX_CARDS = 10_000
MAX_NAME = 60

CARD, TAG = "card", "tag"  # kinds of record. A tag's key is its uid, and its body the card's id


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
        tagged, decks = self._tags(), defaultdict(list)
        for record in self._db.scan(CARD):
            decks[record.parent].append(record.key)
        ordered = [(HOUSE, list(by_id())), *sorted(decks.items(), key=lambda deck: deck[0].encode().lower())]
        return [DeckSummary(name, len(ids), sum(each in tagged for each in ids)) for name, ids in ordered]

    def known_as(self, name: str) -> str | None:
        """The deck's own spelling of its name."""
        wanted = one_line(name).casefold()
        return next((each.name for each in self.decks() if each.name.casefold() == wanted), None)

    def existing(self, name: str) -> str:
        if known := self.known_as(name):
            return known
        names = listed(f'"{each.name}"' for each in self.decks())
        raise BadInput(_('There is no deck called "{name}", only {names}.', name=one_line(name), names=names))

    def deck(self, name: str, language: str = ENGLISH) -> list[Entry]:
        """The deck's cards in order; none if there is no such deck."""
        cards = house_cards(language) if name == HOUSE else map(_card, self._db.scan(CARD, name))
        uids = self._tags()
        return [Entry(card, tuple(uids.get(card.id, ()))) for card in cards]

    def cards(self, language: str = ENGLISH) -> list[Card]:
        """Of every deck, the owner's own first."""
        return [*map(_card, self._db.scan(CARD)), *house_cards(language)]

    def card(self, card_id: str) -> Card | None:
        if card_id in by_id():
            return by_id()[card_id]
        return _card(record) if (record := self._db.get(CARD, card_id)) else None

    def find(self, uid: str) -> Card | None:
        return self.card(tag.body) if (tag := self._db.get(TAG, uid)) else None

    def title(self, card_id: str, language: str = ENGLISH) -> str | None:
        card = self.card(card_id)
        return retold(card, language).title if card else None

    def titles(self, seats: Iterable[SeatView], language: str) -> dict[str | None, str]:
        """Today's titles of the face-up cards in these stories, by id."""
        ids = [card.id for seat in seats for card in seat.cards if card.id]
        return {card_id: title for card_id in ids if (title := self.title(card_id, language))}

    def bind(self, uid: str, card_id: str) -> None:
        if self.card(card_id) is None:
            raise BadInput(_("That card is no longer in its deck."))
        self._db.write(Record(TAG, uid, card_id))

    def unbind(self, uid: str) -> None:
        self._db.write(grave(TAG, uid))

    def add(self, deck: str, kind: Kind, action: ActionName | None = None, uid: str | None = None) -> Card:
        _check_name(deck)
        _check_size(sum(1 for _record in self._db.scan(CARD, deck)) + 1)
        card = Card(id=new_id(), kind=kind, action=action)
        self._db.write(
            *_storing(deck, self._db.next_position(CARD, deck), Entry(card, (uid,) if uid else ()))
        )
        return card

    def remove(self, card_id: str) -> None:
        _check_changeable(card_id in by_id())
        self._db.write(grave(CARD, card_id), *(grave(TAG, uid) for uid in self._tags().get(card_id, ())))

    def retitle(self, card_id: str, title: str | None) -> None:
        _check_changeable(card_id in by_id())
        title = clean_title(title or "")
        if record := self._db.get(CARD, card_id):
            card = structs.replace(_card(record), title=title)
            self._db.write(*_storing(record.parent, record.position, Entry(card)))

    def replace(self, name: str, entries: Sequence[Entry]) -> None:
        """Makes the deck exactly `entries`, all at once. Their tags leave whatever cards they were on.

        Of the house deck, only the tags are replaced. With no entries, the deck is deleted for good.
        """
        if name == HOUSE:
            _check_changeable(not entries or any(each.card != by_id().get(each.card.id) for each in entries))
        else:
            _check_name(name)
            _check_size(len(entries))
        old, new = (
            {(each.kind, each.key): each for n, entry in enumerate(deck) for each in _storing(name, n, entry)}
            for deck in (self.deck(name), entries)
        )
        graves = [grave(*key) for key in old.keys() - new.keys()]
        if entries:
            self._db.write(*graves, *(each for key, each in new.items() if self._db.get(*key) != each))
        else:
            erase(self._db, graves)

    def _tags(self) -> dict[str, list[str]]:
        """The uids on each card that has any."""
        tags = defaultdict(list)
        for tag in self._db.scan(TAG):
            tags[tag.body].append(tag.key)
        return tags


def new_id() -> str:
    """Random, so that cards from two tables stay apart when their games are merged."""
    return os.urandom(8).hex()


def one_line(text: str, keep: str = "") -> str:
    """With no control characters, which could steer a terminal, and one spelling for each accent."""
    spaced = re.sub(rf"(?:\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]|[^\S{keep}])+", " ", text)
    return unicodedata.normalize("NFC", spaced.strip())


def clean_title(text: str) -> str | None:
    title = one_line(text)
    if len(title) > MAX_TITLE:
        words = N_("A title can have {most} characters, and this one has {length:,}.")
        raise BadInput(_(words, most=MAX_TITLE, length=len(title)))
    return title or None


def _card(record: Record) -> Card:
    return json.decode(record.body, type=Card)


def _storing(deck: str, position: int, entry: Entry) -> Iterable[Record]:
    if deck != HOUSE:
        yield Record(CARD, entry.card.id, json.encode(entry.card).decode(), deck, position)
    yield from (Record(TAG, uid, entry.card.id) for uid in entry.uids)


def _check_changeable(is_house: bool) -> None:
    if is_house:
        raise BadInput(_("The house deck's cards are fixed. Export it and import it under another name."))


def _check_name(name: str) -> None:
    _check_changeable(name == HOUSE)
    if not 0 < len(name) <= MAX_NAME or name != one_line(name):
        raise BadInput(_("A deck's name is one line of 1 to {most} characters.", most=MAX_NAME))


def _check_size(cards: int) -> None:
    if cards > MAX_CARDS:
        raise BadInput(_("A deck can have {most:,} cards.", most=MAX_CARDS))
