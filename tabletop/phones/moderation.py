"""Names, titles and words: drafts from phones, the host's approval, and striking whatever is showing."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tabletop.decks.cards import MAX_TITLE, clean_title
from tabletop.errors import BadInput
from tabletop.match.events import Cue, EveningEnded, Event
from tabletop.match.options import is_chosen
from tabletop.phones.wire import State, Submission
from tabletop.services import Services
from tabletop.services.changes import Changed, Erased
from tabletop.store import Saved
from tabletop.store.records import digest
from tabletop.store.stories import Draft, What
from tabletop.stories.story import MAX_CHARACTERS, clean_words
from tabletop.text.messages import NOBODY, _

TO_UNDO = 25.0  # seconds, which end before a strike is erased
SEATS = {*"123456"}
ORDER = ("name", "title", "words")


class Strike(Struct):
    row: Submission
    undo: Callable[[], object]
    until: float


class Moderation:
    def __init__(self, services: Services, for_a_class: bool, now: Callable[[], float]) -> None:
        self._services, self._for_a_class, self._now = services, for_a_class, now
        self._stories, self._people, self._drafts = services.stories, services.people, services.drafts
        self.struck: set[int] = set()  # the seats that have typed nothing since
        self._strikes: dict[str, Strike] = {}
        self._stored: list[Submission] | None = None

    @property
    def approve_first(self) -> bool:
        chosen = self._services.preferences.options.approve_first
        return self._for_a_class if chosen is None else chosen

    @property
    def submissions(self) -> tuple[Submission, ...]:
        """The host's list. Each row keeps its place through an approval, a strike and an undo."""
        if self._stored is None:
            self._stored = list({each.id: each for each in (*self._showing(), *self._waiting())}.values())
        rows = {row.id: row for row in (*(each.row for each in self._strikes.values()), *self._stored)}
        return tuple(sorted(rows.values(), key=_place))

    def refresh(self, change: Changed) -> None:
        self._stored = None
        if isinstance(change, Erased):  # an undo must not bring back what that took
            less_names, exists = self._stories.less_forgotten_names, self._stories.exists
            tonight = [game.id for game in self._services.evenings.tonight()]
            self._strikes = {
                id: each
                for id, each in self._strikes.items()
                if (not each.row.game or exists(each.row.game, each.row.seat))
                and all(less_names(game, each.row.text) == each.row.text for game in tonight)
            }
            self._erase_from_drafts()

    def _erase_from_drafts(self) -> None:
        """Catches up the drafts that were still unsaved when another process erased something."""
        for draft in self._drafts.all():
            if draft.game and self._stories.exists(draft.game, int(draft.who)):
                text = self._stories.less_forgotten_names(draft.game, draft.text)
                if text != draft.text:
                    self._drafts.keep(replace(draft, text=text))
                    self._services.strikes.draft(draft.game)
            elif draft.game:
                self._drafts.drop(draft.game, draft.who, draft.what)
                self._services.strikes.draft("")

    def follow(self, event: Event | Cue) -> None:
        if isinstance(event, EveningEnded):
            self.struck, self._strikes, self._stored = set(), {}, None

    def tick(self, now: float) -> bool:
        """Drops the strikes that can no longer be undone. True if there were any."""
        before = self._strikes
        self._strikes = {id: each for id, each in before.items() if now < each.until}
        return len(before) != len(self._strikes)

    # From a phone.

    def showing(self, game: str, seat: int, what: What) -> str:
        if what == "name":
            return self._people.names.get(seat, "")
        return (
            self._stories.title(game, seat)
            if what == "title"
            else self._stories.record(game, seat).words or ""
        )

    def draft(self, game: str, who: int | str, what: What, text: str) -> None:
        """Keeps what is being typed, as it is. Sending it checks it."""
        if len(text) > (most := MAX_CHARACTERS if what == "words" else 2 * MAX_TITLE):
            raise BadInput(_("That is too long to keep: {most:,} characters at most.", most=most))
        old, self._stored = self._drafts.get(game, who, what), None
        if text.split() == (self.showing(game, who, what) if isinstance(who, int) else "").split():
            self._drafts.drop(game, who, what)
        elif not (old and old.sent and old.text.split() == text.split()):  # or it set out before the sending
            self._drafts.keep(Draft(game, str(who), what, text))

    def submit(self, seat: int, what: What, text: str, game: str = "") -> None:
        """Takes what a phone sends, in place of its draft, or raises BadInput."""
        text, self._stored = self._checked(seat, what, text), None
        self.struck.discard(seat)
        if self.approve_first and text and text != self.showing(game, seat, what):
            self._drafts.keep(Draft(game, str(seat), what, text, sent=True))
        else:
            self._show(game, seat, what, text)

    # From the host. Each names the very text that was seen, and doing it twice is doing it once.

    def approve(self, id: str) -> None:
        if (row := self.find(id)).state in ("draft", "waiting"):
            self._show(row.game, row.seat, row.what, self._checked(row.seat, row.what, row.text))

    def strike(self, id: str) -> None:
        if (row := self.find(id)).state == "struck":
            return
        self._strikes[id] = Strike(replace(row, state="struck"), self._take_away(row), self._now() + TO_UNDO)
        self.struck |= set() if row.earlier else {row.seat}
        self._stored = None

    def undo(self, id: str) -> None:
        if (row := self.find(id)).state == "struck":
            self._strikes[id].undo()
            del self._strikes[id]
            self.struck.discard(row.seat)
            self._stored = None

    def find(self, id: str) -> Submission:
        if not (row := next((each for each in self.submissions if each.id == id), None)):
            raise BadInput(_("That has changed meanwhile. Look again."))
        return row

    def _take_away(self, row: Submission) -> Callable[[], object]:
        """Strikes a row, and returns how to undo that."""
        strikes, game, seat = self._services.strikes, row.game, row.seat
        if row.state != "showing":
            self._drafts.drop(game, seat, row.what)
            strikes.draft(game)
            return partial(
                self._put_draft_back, Draft(game, str(seat), row.what, row.text, row.state == "waiting")
            )
        if row.what == "name":
            seats = [n for n, name in self._people.names.items() if name == row.text]
            strikes.name(seat, row.text)
            return partial(strikes.put_name_back, seats, row.text)
        old = self._stories.record(game, seat)
        (strikes.title if row.what == "title" else strikes.words)(game, seat)
        return partial(
            self._put_text_back, row, partial(self._stories.put_back, game, seat, row.what, old, row.text)
        )

    def _put_draft_back(self, draft: Draft) -> None:
        if self._drafts.get(draft.game, draft.who, draft.what):
            raise BadInput(_("They have typed something else since."))
        self._drafts.keep(draft)

    def _put_text_back(self, row: Submission, putting: Callable[[], None]) -> None:
        if self.showing(row.game, row.seat, row.what):
            raise BadInput(_("They have typed something else since."))
        putting()

    def _checked(self, seat: int, what: What, text: str) -> str:
        if what == "name":
            return self._people.checked_name(seat, text)
        return clean_words(text) if what == "words" else clean_title(text) or ""

    def _show(self, game: str, seat: int, what: What, text: str) -> None:
        if what == "name":
            self._people.rename(seat, text)
        elif what == "words":
            self._stories.edit(game, seat, words=text)
        elif text != self._stories.title(game, seat):
            self._stories.give_title(game, seat, text)
        self._drafts.drop(game, seat, what)
        self._stored = None

    def _showing(self) -> Iterator[Submission]:
        games = list(self._services.evenings.tonight())
        seats = {each.name: each.seat for game in games for each in game.players}
        seats |= {name: seat for seat, name in self._people.names.items()}
        for name, seat in seats.items():
            if is_chosen(name) and name != NOBODY:
                yield self._row(None, 0, seat, "name", name, "showing")
        for number, game in enumerate(games, 1):
            view = self._stories.view_of(game.id)
            for seat in view.order if view else ():
                record = self._stories.record(game.id, seat)
                title = view.seats[seat].title if view and record.title is None else record.title
                texts: dict[What, str | None] = {"title": title, "words": record.words}
                for what, text in texts.items():
                    if text:
                        yield self._row(game, number, seat, what, text, "showing")

    def _waiting(self) -> Iterator[Submission]:
        tonight = [game.id for game in self._services.evenings.tonight()]
        for draft in self._drafts.all():
            game = next(iter(self._services.history.matching(draft.game)), None)
            if draft.who in SEATS and draft.text.strip() and (game or not draft.game):
                number = tonight.index(draft.game) + 1 if draft.game in tonight else 0
                state: State = "waiting" if draft.sent else "draft"
                yield self._row(game, number, int(draft.who), draft.what, draft.text, state)

    def _row(
        self, game: Saved | None, number: int, seat: int, what: What, text: str, state: State
    ) -> Submission:
        game_id, players = (game.id, game.players) if game else ("", ())
        team = next((each.name for each in players if each.seat == seat), "")
        id = digest(f"{game_id} {seat} {what} {text}", 8).hex()
        return Submission(id, seat, what, text, game_id, state, team, number, bool(game and not number))


def _place(row: Submission) -> tuple[bool, bool, int, str, int, int]:
    """Names come first, then tonight's games from the latest, then earlier evenings'."""
    return row.earlier, row.number > 0, -row.number, row.game, row.seat, ORDER.index(row.what)
