"""Names, titles and words from phones, which the host can approve first or strike afterwards."""

from itertools import count
from typing import Literal

from msgspec.structs import replace

from engine import Title
from tabletop.controls.dialogs.seat import MAX_NAME
from tabletop.decks.library import clean_title, one_line
from tabletop.errors import BadInput
from tabletop.match.match import Table
from tabletop.match.options import BOT, Preferences
from tabletop.phones.wire import Submission
from tabletop.scene import SEATS
from tabletop.stories.shelf import Shelf, clean_words
from tabletop.text.messages import _

MOST_KEPT = 60


class Moderation:
    def __init__(self, table: Table, shelf: Shelf, preferences: Preferences, for_a_class: bool) -> None:
        self._table, self._shelf, self._preferences = table, shelf, preferences
        self._for_a_class = for_a_class
        self.submissions: tuple[Submission, ...] = ()
        self.struck: set[int] = set()  # the seats that have typed nothing since
        self._numbers = count(1)

    @property
    def approve_first(self) -> bool:
        chosen = self._preferences.options.approve_first
        return self._for_a_class if chosen is None else chosen

    def checked_name(self, seat: int, text: str) -> str:
        name = one_line(text)
        if len(name) > MAX_NAME:
            raise BadInput(_("A name can have {most} characters.", most=MAX_NAME))
        others = [self._preferences.name(each).casefold() for each in SEATS if each != seat]
        if name.casefold() in others or name.endswith(BOT):
            raise BadInput(_("Another seat has that name. Add a letter, or choose another."))
        return name

    def submit(self, seat: int, what: Literal["name", "title", "words"], text: str, game: str = "") -> None:
        """Raises BadInput. It takes the place of whatever that seat last typed there."""
        if what == "name":
            text = self.checked_name(seat, text)
        else:
            text = clean_words(text) if what == "words" else clean_title(text) or ""
        self.struck.discard(seat)
        new = Submission(next(self._numbers), seat, what, text, game, approved=False)
        others = (
            each for each in self.submissions if (each.seat, each.what, each.game) != (seat, what, game)
        )
        self.submissions = (*others, new)[-MOST_KEPT:]
        if not (self.approve_first and text):
            self.approve(new.number)

    def approve(self, number: int) -> None:
        for each in self._find(number):
            self._apply(each, each.text)
            approved = (
                replace(other, approved=True) if other is each else other for other in self.submissions
            )
            self.submissions = tuple(other for other in approved if other.text)

    def strike(self, number: int) -> None:
        for each in self._find(number):
            self.submissions = tuple(other for other in self.submissions if other is not each)
            self.struck.add(each.seat)
            if each.approved and self._stands(each):
                self._apply(each, "")
                if each.what == "name" and (match := self._table.match):
                    self._shelf.give_alias(match.id, each.seat, self._preferences.name(each.seat))

    def _stands(self, typed: Submission) -> bool:
        """Or else somebody has mended it since, and a strike must leave their work alone."""
        if typed.what == "name":
            return self._preferences.name(typed.seat) == typed.text
        kept = self._shelf.kept(typed.game, typed.seat)
        return kept.words == typed.text if typed.what == "words" else kept.title in (None, typed.text)

    def _find(self, number: int) -> list[Submission]:
        return [each for each in self.submissions if each.number == number]

    def _apply(self, typed: Submission, text: str) -> None:
        match = self._table.match
        if typed.what == "name":
            self._preferences.rename(typed.seat, text and self.checked_name(typed.seat, text))
        elif typed.what == "words":
            self._shelf.mend(typed.game, typed.seat, words=text)
        elif not match or match.id != typed.game or match.give(Title(typed.seat, text)):
            self._shelf.mend(typed.game, typed.seat, title=text)
