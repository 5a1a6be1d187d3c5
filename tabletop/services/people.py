"""Who sits where, what they are called, and who would rather not be recorded."""

from collections.abc import Collection, Iterable

from engine import Player
from tabletop.decks.cards import one_line
from tabletop.errors import BadInput
from tabletop.match.match import Table
from tabletop.match.options import BOT, COLOURS, is_chosen
from tabletop.services.changes import Changed
from tabletop.services.owner import Owner
from tabletop.services.preferences import Preferences
from tabletop.store import Saved, Store, forgetting, struck
from tabletop.store.evening import mark_in, now
from tabletop.store.forgetting import Passage
from tabletop.store.names import folded, is_alike
from tabletop.store.records import digest
from tabletop.store.settings import NAMES, OPTED_OUT
from tabletop.stories.standings import colour_in
from tabletop.text.letters import graphemes, inked, visible
from tabletop.text.messages import _

MAX_NAME = 20
MOST_SUGGESTED = 60


class People:
    def __init__(self, store: Store, table: Table, preferences: Preferences, owner: Owner) -> None:
        self._store, self._settings, self._table = store, store.settings, table
        self._preferences, self._owner = preferences, owner
        self.joined: set[int] = set()  # the seats that are in, in the lobby
        self.named_at: dict[int, float] = {}
        self.refresh(Changed())

    def refresh(self, change: Changed) -> None:
        if "people" in change.topics:
            self.names = self._settings.get(NAMES, dict[int, str], {})
            self._opted_out = self._settings.get(OPTED_OUT, frozenset[str], frozenset())  # names' digests

    def name(self, seat: int) -> str:
        return self.names.get(seat) or self.colour(seat)

    def colour(self, seat: int) -> str:
        return str(_(COLOURS[seat]))  # a name is the same on every phone

    def recent_names(self, for_the_owner: bool = False) -> list[str]:
        """Tonight's players, latest first. The owner, or an open History, has earlier evenings' too."""
        evening = None if for_the_owner or self._owner.history_open else mark_in(self._store.db).evening
        return list(filter(is_chosen, self._store.history.names(MOST_SUGGESTED, evening)))

    def checked_name(self, seat: int, text: str) -> str:
        """The name as it would be kept, or BadInput. One that was left at an empty seat may move here."""
        name, match = one_line(inked(text)), self._table.match
        if len(name) > 12 * MAX_NAME or len(graphemes(name)) > MAX_NAME:
            raise BadInput(_("A name can have {most} characters.", most=MAX_NAME))
        playing = {number: each.name for number, each in match.view.seats.items()} if match else {}
        taken = {number for number in COLOURS if number not in self.names} | {*(playing or self.joined)}
        others = [each for n in taken - {seat} for each in (self.name(n), playing.get(n)) if each]
        if visible(name).casefold() in (visible(each).casefold() for each in others) or name.endswith(BOT):
            raise BadInput(_("Another seat has that name. Add a letter, or choose another."))
        return name

    def rename(self, seat: int, text: str) -> None:
        """Names a seat, or with no text gives it back its colour."""
        name, old = self.checked_name(seat, text), self.names.get(seat, "")
        same_person = not (name and old) or is_alike(name, old)
        opted_out = same_person and not self.is_recorded(seat)
        self._pin_wishes_to_names()
        others = {n: each for n, each in self.names.items() if each.casefold() != name.casefold()}
        self._set_names({n: each for n, each in (others | {seat: name}).items() if each})
        self.named_at[seat] = now().timestamp()
        if opted_out:
            self._set_wish(seat, recorded=False)

    def newly_named(self, tonight: Iterable[Saved]) -> dict[int, str]:
        """The colours of the seats that last played under them, and now have a name that is new tonight."""
        known, last = set[str](), dict[int, tuple[str, str]]()
        for game in tonight:
            known |= {each.name.casefold() for each in game.players}
            last |= {each.seat: (each.name, game.language) for each in game.players}
        return {
            seat: name
            for seat, (name, language) in last.items()
            if name == colour_in(seat, language) and seat in self.names
            if self.names[seat].casefold() not in known
        }

    def is_seated(self, player: Player) -> bool:
        return self.names.get(player.seat) == player.name

    def take_over_the_colour(self, player: Player, tonight: Iterable[Saved]) -> None:
        """Puts a seat's new name, if it still has it, into the games played under its colour tonight."""
        if not self.is_seated(player):
            return
        db, seat = self._store.db, player.seat
        for game in tonight:
            if Player(seat, colour := colour_in(seat, game.language)) in game.players:
                names = {colour: player.name}
                db.write(*(struck.renamed(each, names) for each in struck.records_of(db, game.id)))

    def start_afresh(self, staying: dict[int, str]) -> None:
        """Clears the seats for the next group. A wish not to be recorded stays with its name."""
        self._pin_wishes_to_names()
        self._set_names(staying)
        self.joined = set(staying)

    def passages(self, name: str, only: str | None = None, also: Collection[str] = ()) -> list[Passage]:
        """Finds, slowly, where a name stands or nearly does: everywhere, or `only` in one evening.

        Those in the evenings in which it played, and in the games of `also`, are the ones `suggested`.
        """
        if not one_line(name):
            raise BadInput(_("Give the name that is to be forgotten."))
        return forgetting.passages(self._store.db, one_line(name), only, also)

    def forget(self, name: str, chosen: Collection[str], only: str | None = None) -> None:
        """Deletes a name for good, slowly, from the passages with those ids."""
        if not chosen:
            raise BadInput(_("Nothing was chosen, so nothing was deleted."))
        forgetting.forget(self._store.db, one_line(name), chosen, only)

    def is_recorded(self, seat: int) -> bool:
        return seat not in self._preferences.options.unrecorded and not self._keys(seat) & self._opted_out

    def toggle_recording(self, seat: int) -> None:
        self._set_wish(seat, not self.is_recorded(seat))

    def pretend(self, names: dict[int, str]) -> None:
        """Takes a demo's names. From now on none is saved, so the owner's stay as they were."""
        self._settings, self._opted_out = Store(None).settings, frozenset()
        self._set_names(names)

    def _set_names(self, names: dict[int, str]) -> None:
        self.names = names
        self._settings.put(NAMES, names)

    def _keys(self, seat: int) -> set[str]:
        """The digests of a seat's name, and of the one that it has in the game on the table."""
        match = self._table.match
        names = [
            self.name(seat),
            *([match.view.seats[seat].name] if match and seat in match.view.seats else []),
        ]
        return {digest(folded(name)).hex() for name in names if is_chosen(name)}

    def _set_wish(self, seat: int, recorded: bool) -> None:
        """Keeps the wish with the seat's name or, while it has none, with the seat."""
        keys, seats = self._keys(seat), {*self._preferences.options.unrecorded} - {seat}
        self._opted_out = self._opted_out - keys if recorded else self._opted_out | keys
        self._settings.put(OPTED_OUT, sorted(self._opted_out))
        by_seat = set() if recorded or seat in self.names else {seat}
        self._preferences.choose("unrecorded", tuple(sorted(seats | by_seat)))

    def _pin_wishes_to_names(self) -> None:
        """Earlier releases stored every wish by seat."""
        for seat in self.names.keys() & self._preferences.options.unrecorded:
            self._set_wish(seat, recorded=False)
