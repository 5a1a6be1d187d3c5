"""What every stage and dialog is given: the time, the services, the open dialogs, notes and buttons."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from msgspec import Struct

from engine import CardView, Command, Kind
from tabletop.controls.audience import Audience
from tabletop.controls.casting import Cast
from tabletop.controls.dialog_stack import DialogStack, Opened
from tabletop.controls.floor import Floor
from tabletop.controls.timers import Timers
from tabletop.errors import BadInput
from tabletop.match.match import Match, Table
from tabletop.match.options import Listeners
from tabletop.scene import Button, ButtonStyle, Dialog, Keyboard, Stepper
from tabletop.services import Services
from tabletop.services.changes import Changed, Erased
from tabletop.stories.standings import Standing, standings
from tabletop.stories.story import Story
from tabletop.text.messages import _, explain, kind_name
from tabletop.workers import Workers

NOTE_SECONDS = 4.0

Args = ParamSpec("Args")
Part = TypeVar("Part")
Callback = Callable[[], object]


class Offers(Struct):
    """What the ids in a part of a scene stand for, and who gets scans and typing while it is up."""

    callbacks: dict[str, Callback] = {}
    listener: Callable[[object], None] | None = None
    metering: bool = False  # whether it shows the microphone's level
    dictating: bool = False  # whether it has titles read aloud
    scans: bool = False  # whether it is a keyboard that takes scans too


class Notes:
    """A few seconds of words on a seat's panel, in place of its prompt."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._notes: dict[int, tuple[str, float]] = {}

    def say(self, text: str, *seats: int) -> None:
        self._notes |= dict.fromkeys(seats, (text, self._timers.now + NOTE_SECONDS))

    def clear(self, seat: int | None = None) -> None:
        self._notes = {each: note for each, note in self._notes.items() if seat not in (None, each)}

    def at(self, seat: int) -> str:
        text, until = self._notes.get(seat, ("", self._timers.now))
        return "" if self._timers.reached(until) else text


class Playback(Protocol):
    @property
    def playing(self) -> str | None: ...

    def play_recording(self, path: str, mp3: bytes = b"") -> None: ...

    def stop_playing(self) -> None: ...


class Ui:
    def __init__(
        self,
        timers: Timers,
        table: Table,
        services: Services,
        workers: Workers,
        floor: Floor,
        audience: Audience,
        playback: Playback,
    ) -> None:
        self.timers, self.table, self.announce = timers, table, table.announce
        self.preferences, self.people = services.preferences, services.people
        self.stories, self.decks, self.evenings = services.stories, services.decks, services.evenings
        self.backups, self.titling, self.books = services.backups, services.titles, services.books
        self.workers, self.floor, self.playback = workers, floor, playback
        self.audience, self.cast = audience, Cast()
        self.dialogs, self.notes, self.offers = DialogStack(), Notes(timers), Offers()
        self.upright = False  # whether all text is one way up
        self.listeners = Listeners()
        self.phones = False  # whether any have joined
        self.titles: dict[str | None, str] = {}  # today's titles of the cards on show, by their ids
        self.untitled: set[str | None] = set()  # the ids of those that have yet to be named
        self.told: dict[int, Story] = {}  # by seat, once the stories of the game on the table are all told
        self.recorded: set[int] = set()  # the seats whose ride in that game has a recording
        self.standings: tuple[Standing, ...] = ()  # tonight's, between games
        self.subtitle = ""  # what a bot is saying
        self.erasing = self.erasures = 0  # how many deletions are under way, and have been announced
        self._loaded: object = None

    def refresh(self, change: Changed) -> None:
        self.erasures += isinstance(change, Erased)
        self._loaded = None
        self.dialogs.refresh()

    def load(self) -> None:
        """Reads what the next scene needs from the services, unless nothing has changed."""
        match = self.table.match
        if match and match.game is not self._loaded:
            if self.cast.game != match.id:
                earlier = sum(game.id != match.id for game in self.evenings.tonight())
                self.cast = Cast.for_game(match.game.setup, earlier)
            match.aliases |= self.stories.aliases(match.id)
            self.titles = self.decks.titles(match.view.seats.values(), match.language)
            shown = (card for seat in match.view.seats.values() for card in seat.cards if not card.face_down)
            self.untitled = {x.id for x in shown if x.id not in self.titles and self.decks.is_untitled(x.id)}
            all_told = match.view.phase not in ("writing", "telling")
            told = self.stories.told(match.id, match.view) if all_told else []
            self.told = {each.seat: each for each in told}
            self.recorded = self.stories.seats_with_sound(match.id)
        elif not match and self._loaded != self.evenings.present:
            self.standings = standings(self.books.played(self.evenings.tonight()))
        self._loaded = match.game if match else self.evenings.present
        self.dialogs.load()

    def erase(self, deleting: Callback) -> None:
        """Has a worker delete something for good, as that writes every file anew."""

        def done(outcome: object) -> None:
            self.erasing -= 1
            if isinstance(outcome, BadInput):
                self.open(self.message, _("Not deleted"), str(outcome))

        self.erasing += 1
        self.workers.run(deleting, done, done)

    def draft(self, build: Callable[[], Part]) -> tuple[Part, Offers]:
        """Builds a part of a scene, and returns it with all that was offered meanwhile."""
        outer, self.offers = self.offers, Offers()
        part, offers, self.offers = build(), self.offers, outer
        return part, offers

    def offer(self, id: str, callback: Callback) -> str:
        self.offers.callbacks[id] = callback
        return id

    def button(
        self,
        id: str,
        label: str,
        callback: Callback | None,
        detail: str = "",
        style: ButtonStyle = "plain",
        tint: int | Kind | None = None,
    ) -> Button:
        return Button(self.offer(id, callback) if callback else None, label, detail, style, tint)

    def switch(
        self, id: str, label: str, on: bool, turn: Callable[[bool], object], detail: str = ""
    ) -> Button:
        return Button(self.offer(id, partial(turn, not on)), label, detail, on=on)

    def stepper(
        self, id: str, label: str, value: int, allowed: range, put: Callable[[int], object]
    ) -> Stepper:
        steps = ((f"{id}-", value - 1), (f"{id}+", value + 1))
        less, more = (self.offer(each, partial(put, to)) if to in allowed else None for each, to in steps)
        return Stepper(label, str(value), less, more)

    def back(self, label: str = "", style: ButtonStyle = "plain") -> Button:
        return self.button("back", label or _("Back"), self.dialogs.back, style=style)

    def opens(
        self, build: Callable[Args, Dialog | Keyboard], *args: Args.args, **named: Args.kwargs
    ) -> Callback:
        """A callback that will `open` that dialog."""
        return lambda: self.dialogs.push(Opened(partial(build, *args, **named)))

    def open(self, build: Callable[Args, Dialog | Keyboard], *args: Args.args, **named: Args.kwargs) -> None:
        self.opens(build, *args, **named)()

    def close_then(self, then: Callback) -> Callback:
        return lambda: [step() for step in (self.dialogs.close, then)]

    def back_then(self, then: Callback) -> Callback:
        return lambda: [step() for step in (self.dialogs.back, then)]

    def message(self, title: str, text: str) -> Dialog:
        return Dialog(title, text, footer=(self.back(_("OK"), "primary"),), full=True)

    def confirm(self, title: str, text: str, label: str, then: Callback, facing: int | None = None) -> Dialog:
        """Says first what a step will do: in the centre, to one seat, or else on the whole screen."""
        yes = self.button("confirm", label, self.close_then(then), style="danger")
        return Dialog(title, text, footer=(self.back(), yes), facing=facing or 1, full=not facing)

    def menu(self, title: str, text: str, items: Iterable[Button | Stepper], *footer: Button) -> Dialog:
        """A list on the whole screen. With no footer of its own, it has Back."""
        return Dialog(title, text, tuple(items), footer or (self.back(),), full=True)

    @contextmanager
    def explaining(self, title: str) -> Iterator[None]:
        """Shows bad input as a message."""
        try:
            yield
        except BadInput as error:
            self.open(self.message, title, str(error))

    def give(self, match: Match, command: Command, seat: int | None = None) -> bool:
        """Gives a command. If it is refused, says why on that seat's panel, or on all of them."""
        if seat:
            self.notes.clear(seat)
        if refusal := match.give(command):
            self.notes.say(explain(refusal), *([seat] if seat else match.view.seats))
        return not refusal

    def title(self, card: CardView) -> str | None:
        """A card's title as it is shown, or None while it is face down."""
        if card.face_down:
            return None
        return self.titles.get(card.id) or card.title or _("A {kind}", kind=kind_name(card.kind))
