"""What every stage and dialog shares: the game, the options, and the ways to speak to the players."""

import random
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from engine import Card, CardView, Command, Player, shortest_names
from hardware.inputs import Fault
from tabletop.config import Config
from tabletop.controls.moment import Moment
from tabletop.controls.options import Options
from tabletop.controls.stack import Stack
from tabletop.decks.library import Library
from tabletop.match import Match
from tabletop.scene import COLOUR_NAMES, Button
from tabletop.store import Store
from tabletop.tunes import Tune

if TYPE_CHECKING:
    from tabletop.storybook.book import Book
    from tabletop.storybook.share import Share

NOTE_SECONDS = 4.0


class Table:
    def __init__(self, store: Store, config: Config, moment: Moment, faults: Collection[Fault]) -> None:
        self.store = store
        self.config = config
        self.moment = moment
        self.library = Library(store.db)
        self.dialogs = Stack()
        self.rng = random.Random()
        self.match: Match | None = None
        self.share: Share | None = None
        self.shared: Book | None = None
        self.faults = faults  # a live view of the rig's
        self.tunes: list[Tune] = []
        # What the surroundings add: the simulator's tray and bots, the appliance's off switch.
        self.loaned: dict[str, Card] = {}
        self.invitation: Button | None = None
        self.power_off: Callable[[], None] | None = None
        self._notes: dict[int, tuple[str, float]] = {}
        self.reload()

    def reload(self) -> None:
        self.options = self.store.settings.get("options", Options, Options())
        self.names = self.store.settings.get("names", dict[int, str], {})
        self.moment.calm = self.options.calm

    def choose(self, option: str, value: Any) -> None:
        self.store.settings.put("options", replace(self.options, **{option: value}))
        self.reload()

    def name(self, seat: int) -> str:
        return self.names.get(seat) or COLOUR_NAMES[seat]

    def rename(self, seat: int, name: str) -> None:
        """A name that was at another seat moves here with its player."""
        others = {
            each: held
            for each, held in self.names.items()
            if each != seat and held.casefold() != name.casefold()
        }
        self.store.settings.put("names", others | {seat: name} if name else others)
        self.reload()

    def start(self, players: tuple[Player, ...], options: Options) -> None:
        first = self.rng.choice(shortest_names(players))
        game = self.store.journal.begin(options.setup(players, first))
        self.match = Match(self.store.journal, game, self.moment.now)

    def end_game(self) -> None:
        self.store.journal.close_game()
        self.match = None

    def stop_sharing(self) -> None:
        if self.share:
            self.share.stop()
        self.share = self.shared = None

    def give(self, command: Command, seat: int | None = None) -> bool:
        """Gives a command. If it is refused, says why on that seat's panel, or on all of them."""
        assert self.match
        refusal = self.match.give(command)
        if refusal:
            self.say(seat, refusal.message)
        elif seat:
            self.hush(seat)
        return not refusal

    def say(self, seat: int | None, text: str) -> None:
        for each in [seat] if seat else self.match.view.seats if self.match else ():
            self._notes[each] = (text, self.moment.now + NOTE_SECONDS)

    def hush(self, seat: int | None = None) -> None:
        self._notes = {each: note for each, note in self._notes.items() if seat not in (None, each)}

    def note(self, seat: int) -> str:
        text, until = self._notes.get(seat, ("", self.moment.now))
        return "" if self.moment.reached(until) else text

    def card(self, uid: str) -> Card | None:
        return self.library.find(uid) or self.loaned.get(uid)

    def title(self, card: CardView) -> str | None:
        """None while the card is face down."""
        if card.id is None:
            return None
        return self.library.title(card.id) or card.title or f"A {card.kind.title()}"
