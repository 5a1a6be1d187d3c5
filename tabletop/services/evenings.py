"""The evenings, each of which is one group's: when the present one ends, and putting past ones right."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from engine import Player
from engine.setup import MIN_PLAYERS
from tabletop.errors import BadInput
from tabletop.match.events import Cue, Doubted, EveningEnded, Event, GameClosed
from tabletop.match.match import Table
from tabletop.services.changes import Changed
from tabletop.services.drafts import Drafts
from tabletop.services.people import People
from tabletop.services.preferences import Preferences
from tabletop.store import Saved, Store, evening
from tabletop.store.erasure import ON_THE_TABLE
from tabletop.store.evening import EVENING, LONGEST_LULL, Evening, Mark, day_of, evening_in, free_id, mark_in
from tabletop.store.games import GAME
from tabletop.store.records import Record, tombstone
from tabletop.store.settings import PHONES, SETTING, on_table, setting
from tabletop.store.stories import BOOK_TITLE
from tabletop.text.messages import _

RENEWED_AFTER, TO_FINISH_TYPING, JUST_NAMED = 60, 600, 180  # seconds


class PhonesIn(Struct):
    """As much of the phones' setting as shows that a group has used them."""

    code: str = ""
    listen: str | None = None
    guests: dict[str, object] = {}
    hotspot: bool = False


class Evenings:
    def __init__(
        self, store: Store, table: Table, people: People, preferences: Preferences, asks: bool
    ) -> None:
        """A demo never `asks`, and leaves any doubt for the real table."""
        self._store, self._db, self._table = store, store.db, table
        self._people, self._preferences, self._asks = people, preferences, asks
        self.when_saved = store.db.when_saved
        self.in_doubt = False  # until "Same people?" is answered, no name may show
        self.said_goodbye = False  # whether the last evening was ended with its own people still there
        self._mark, self._resumed = mark_in(self._db), on_table(self._db)[0]
        self._known: set[str] | None = None  # the names that have played tonight
        self._welcomed: set[str] = set()  # and those that were said to be of the same group
        self._newcomers: dict[int, str] = {}

    @property
    def present(self) -> str:
        """The present evening's id. It is empty until that has a game."""
        return self._mark.evening

    def tonight(self) -> Iterator[Saved]:
        """Tonight's games, in order. They come one by one, so that a long evening takes no more memory."""
        return self._store.history.one_by_one(self.present)

    def latest_told(self) -> str:
        """The id of tonight's latest game with stories, or nothing."""
        games = self._store.history.one_by_one(self.present, backwards=True)
        return next((game.id for game in games if game.phase != "writing"), "")

    def has(self, game_id: str) -> bool:
        """Whether a game is tonight's."""
        return bool(self.present and (game := self._db.get(GAME, game_id)) and game.parent == self.present)

    # Whether the people at the table are still the same.

    def refresh(self, _change: Changed) -> None:
        before, self._mark, self._known = self._mark, mark_in(self._db), None
        if self._mark.ends == before.ends:
            return
        # Another process has ended it. A game that was begun before this was noticed is still that group's.
        if self._mark.evening:
            self.end()
        else:
            self._close(before, {})

    def follow(self, event: Event | Cue) -> None:
        if self.in_doubt or not self._asks or not isinstance(event, Event) or not self._mark.evening:
            return
        if isinstance(event, GameClosed):
            abandoned, self._resumed = self._is_unfinished(self._resumed), ""
            if abandoned:
                self._doubt()
            else:
                self._put(self._mark.renewed())
        elif self._table.match and self._mark.age > RENEWED_AFTER and self._mark.standing == "sure":
            self._put(self._mark.renewed())

    def tick(self, typing: bool = False) -> bool:
        """Ends the evening after a long break, or asks after a short one. True if it did either.

        The question waits a little for somebody who is `typing`, as it would close their keyboard.
        """
        standing = self._mark.standing
        may_finish = typing and standing == "unsure" and self._mark.age < LONGEST_LULL + TO_FINISH_TYPING
        if may_finish or (self._table.match and not self._asks):
            return False
        if standing == "over" and not self._is_unfinished(self._resumed):  # a power cut ends no game
            self.end()
        elif standing != "sure" and self._asks and not self.in_doubt:
            self._doubt()
        else:
            if not self._mark.wall and self._asks and self._has_anybodys():
                self._put(self._mark.renewed())
            return False
        return True

    def check_names(self) -> bool:
        """Asks if most of those who have sat down have names that are new tonight. True if it does."""
        people = self._people
        if not (self.present and self._asks and len(people.joined) >= MIN_PLAYERS) or self.in_doubt:
            return False
        if self._known is None:
            self._known = {each.name.casefold() for game in self.tonight() for each in game.players}
        old = self._known | self._welcomed
        seated = {
            n: name
            for n, name in (people.names | Drafts(self._db).names_sent()).items()
            if n in people.joined
        }
        new = {n: name for n, name in seated.items() if name.casefold() not in old}
        if 2 * len(new) > len(people.joined):
            self._newcomers = new
            self._doubt()
        return self.in_doubt

    def answer(self, same_people: bool) -> None:
        newcomers, self._newcomers = self._newcomers, {}
        if same_people:
            self._welcomed |= {name.casefold() for name in newcomers.values()}
            self.in_doubt = False
            self._put(self._mark.renewed())
            self._table.announce(Doubted(False))
        else:  # a name that has stood there for a while may be one that the last group left behind
            people, since = self._people, evening.now().timestamp() - JUST_NAMED
            fresh = [Player(n, name) for n, name in newcomers.items() if people.named_at.get(n, 0) > since]
            self.end({each.seat: each.name for each in fresh if people.is_seated(each)})

    def end(self, staying: dict[int, str] | None = None, finale: bool = False) -> str:
        """Ends the present evening, and returns its id. `staying` are the next group's seats and names."""
        mark, phones = mark_in(self._db), self._store.settings.get(PHONES, PhonesIn, PhonesIn())
        self._mark = Mark(ends=mark.ends + 1)
        ended = replace(evening_in(self._db, mark.evening), ended=evening.now().isoformat())
        records = [ended.record(mark.evening)] if mark.evening else []
        self._db.write(
            *records, setting(EVENING, self._mark), setting(PHONES, PhonesIn(hotspot=phones.hotspot))
        )
        self._close(mark, staying or {}, finale)
        return mark.evening

    def _close(self, mark: Mark, staying: dict[int, str], finale: bool = False) -> None:
        self.said_goodbye = not self.in_doubt and mark.standing == "sure"
        self.in_doubt, self._resumed, self._known = False, "", None
        self._welcomed, self._newcomers = set(), {}
        if self._table.match:
            self._table.clear()
        else:
            self._store.journal.put_away()
        self._people.start_afresh(staying)
        self._preferences.start_afresh()
        Drafts(self._db).drop_names()
        seated = tuple(Player(*each) for each in staying.items())
        self._table.announce(EveningEnded(mark.evening, seated, finale and self.said_goodbye))

    def _doubt(self) -> None:
        self.in_doubt = True
        self._put(replace(self._mark, doubted=True))
        if (match := self._table.match) and match.view.phase != "over":
            match.pause(on_purpose=match.held)
        self._table.announce(Doubted(True))

    def _put(self, mark: Mark) -> None:
        if mark_in(self._db).ends == mark.ends:  # or it has just been ended, and `refresh` will see to that
            self._mark = mark
            self._db.write(setting(EVENING, mark))

    def _is_unfinished(self, game_id: str) -> bool:
        return bool(game_id) and any(game.phase != "over" for game in self._store.history.matching(game_id))

    def _has_anybodys(self) -> bool:
        options, phones = self._preferences.options, self._store.settings.get(PHONES, PhonesIn, PhonesIn())
        chosen = options.record or options.share_sound or options.unrecorded
        return bool(self._people.names or chosen or phones.guests or (phones.code and not phones.listen))

    # Putting them right afterwards.

    def split(self, game_id: str) -> None:
        """Makes a new evening of this game and those after it."""
        setup = self._store.history.get(game_id).setup
        old = setup.evening or ""
        games = list(self._db.scan(GAME, old))
        later = games[[each.key for each in games].index(game_id) :]
        new = free_id(self._db, day_of(setup.started, old) or evening.today())
        self._move(later, old, new, Evening(setup.started, evening_in(self._db, old).ended))

    def join(self, earlier: str, later: str) -> None:
        both = Evening(evening_in(self._db, earlier).began, evening_in(self._db, later).ended)
        self._move(self._db.scan(GAME, later), later, earlier, both)

    def set_date(self, id: str, day: date) -> str:
        """Gives an evening the date that it really had, and returns its new id."""
        if (shift := day - (day_of(id) or day)) or not day_of(id):
            id = self._move(self._db.scan(GAME, id), id, free_id(self._db, day), Evening(), shift)
        return id

    def _move(
        self, games: Iterable[Record], old: str, new: str, to: Evening, shift: timedelta = timedelta()
    ) -> str:
        db, games = self._db, list(games)
        if any(each.key == on_table(db)[0] for each in games):
            raise BadInput(_(ON_THE_TABLE))
        records = [to.record(new), *(each for game in games for each in evening.moved(db, game, new, shift))]
        if len(games) == len(list(db.scan(GAME, old))):
            records += (tombstone(EVENING, old), tombstone(SETTING, BOOK_TITLE + old))
            if (title := db.get(SETTING, BOOK_TITLE + old)) and not db.get(SETTING, BOOK_TITLE + new):
                records.append(replace(title, key=BOOK_TITLE + new))
        if old == self.present:
            self._mark = replace(self._mark, evening=new)
            records.append(setting(EVENING, self._mark))
        db.write(*records)
        return new
