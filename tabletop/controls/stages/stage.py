"""What the stages have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from engine import STORY_KINDS, Card, Command, Setup, Skip, View
from hardware.inputs import Pad, Sensor
from hardware.lights import Light
from tabletop.controls.dialogs import seat as seat_dialogs
from tabletop.controls.dialogs import stories
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.results import listed
from tabletop.scene import Button, Centre, Chips, Do, Panel, do

LOOKS = {Light.AWAITED: "awaited", Light.READY: "lit", Light.RIDE: "lit", Light.WINNER: "lit"}


class Stage(ABC):
    takes_scans = False

    def __init__(self, table: Table) -> None:
        self.table = table
        self.moment = table.moment
        self.opened = table.moment.now

    @abstractmethod
    def panels(self) -> dict[int, Panel]: ...

    @abstractmethod
    def centre(self) -> Centre: ...

    @abstractmethod
    def rule(self) -> tuple[str, str]:
        """The title and text behind the "?"."""

    def corner(self) -> Button | None:
        return None

    def tick(self) -> bool:
        """Does one thing that has fallen due. False if there was none."""
        return False

    def not_now(self, seat: int) -> str:
        """What to tell a seat that presses when its button does nothing."""
        return ""

    def feel(self, touch: Pad | Sensor) -> None:  # noqa: B027 (the pile means nothing in most stages)
        """A finger lands on the pile, or leaves it."""


class GameStage(Stage):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        """`before` is the view just before this phase, or None when the game was resumed."""
        super().__init__(table)
        self.match = match

    @property
    def view(self) -> View:
        return self.match.view

    @property
    def setup(self) -> Setup:
        return self.match.game.setup

    @abstractmethod
    def panel(self, seat: int) -> Panel: ...

    def panels(self) -> dict[int, Panel]:
        return {
            number: self.show(number, "Left the game") if self.absent(number) else self.panel(number)
            for number in self.view.seats
        }

    def not_now(self, seat: int) -> str:
        view = self.view
        if seat not in view.seats:
            return "A game is on. Listen and vote in this one, and join the next."
        if not view.waiting_for or seat in view.waiting_for or view.seats[seat].left:
            return ""
        riding = view.phase == "telling" and view.since is not None
        return f"Not yet: waiting for {self.names(view.waiting_for)}{' to hold, and end the ride' * riding}."

    def reminder(self, seat: int) -> str:
        """A few words by which to remember a story."""
        story = self.view.seats[seat]
        return story.title or next(filter(None, map(self.table.title, story.cards)), "")

    def absent(self, seat: int) -> bool:
        return self.view.seats[seat].left

    def changed(self, before: View) -> None:
        """The view has changed within this phase."""

    def scanner(self) -> int | None:
        """Whose scan it is when the reader is shared, if that can be told."""
        return None

    def scanned(self, seat: int, card: Card) -> None:
        """A card at that seat, in a stage that takes scans."""

    def skip(self) -> None:
        self.table.give(Skip(self.view.phase))

    def show(self, seat: int, prompt: str, hint: str = "", light: Light = Light.OFF, **rest: Any) -> Panel:
        player = self.view.seats[seat]
        rest.setdefault("look", LOOKS.get(light, "quiet"))
        menu = do(seat_dialogs.open_menu, self.table, self.match, seat)
        return Panel(seat, player.name, prompt, hint, light=light, place=player.place, menu=menu, **rest)

    def storyless(self, seat: int) -> Panel:
        return self.show(seat, "No story this time", "You still get to vote")

    def chips(self, seat: int) -> tuple[Chips]:
        kinds = [card.kind for card in self.view.seats[seat].cards]
        touched = do(stories.open_story, self.table, self.match, seat, self.scanned)
        return (Chips(tuple(map(kinds.count, STORY_KINDS)), touched),)

    def hand_out_places(self, before: View) -> None:
        """For those who went out just as the game moved on, whose panel has other things to say."""
        rest = ", and discard your hand" if self.setup.edition == "classic" else ""
        for number, seat in self.view.seats.items():
            if seat.place and before.seats[number].writing:
                self.table.say(number, f"Take the {seat.place}{rest}.")

    def giving(self, command: Command, seat: int) -> Do:
        return do(self.table.give, command, seat)

    def name(self, seat: int) -> str:
        return self.view.seats[seat].name

    def names(self, seats: Iterable[int]) -> str:
        names = [self.name(seat) for seat in seats]
        return listed(names) if len(names) <= 3 else f"{len(names)} players"
