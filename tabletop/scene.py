"""Everything on show at one moment, as plain values: controls make a scene, and the screen draws it.

A scene is public, so it never holds a secret. Equal parts look the same, and are not drawn again.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVarTuple

from msgspec import Struct

from engine import Kind
from hardware.lights import Light

SEATS = (1, 2, 3, 4, 5, 6)
COLOUR_NAMES = dict(zip(SEATS, ("Blue", "Orange", "Green", "Yellow", "Pink", "Red"), strict=True))
BOT = "(bot)"  # ends the name of a seat that the simulator plays

Args = TypeVarTuple("Args")


class Do(Struct, frozen=True):
    """A call kept for later. It compares by value, so a press can tell if its meaning has held."""

    call: Callable[..., object]
    args: tuple[Any, ...] = ()

    def __call__(self) -> None:
        self.call(*self.args)


def do(call: Callable[[*Args], object], *args: *Args) -> Do:
    return Do(call, args)


class Button(Struct, frozen=True):
    label: str
    do: Do | None  # None greys it out
    detail: str = ""
    style: Literal["plain", "primary", "chosen", "danger"] = "plain"
    tint: int | Kind | None = None  # a seat's colour, or a kind's


class Stepper(Struct, frozen=True):
    label: str
    value: str
    less: Do | None
    more: Do | None


def stepper(label: str, value: int, least: int, most: int, put: Do) -> Stepper:
    """`put` is called with one more argument: the new value."""
    less, more = (
        Do(put.call, (*put.args, n)) if least <= n <= most else None for n in (value - 1, value + 1)
    )
    return Stepper(label, str(value), less, more)


class Face(Struct, frozen=True):
    kind: Kind
    title: str | None  # None while face down
    do: Do | None = None
    turned: float = 1.0  # how far it has flipped in


class Chips(Struct, frozen=True):
    """How many cards of each story kind a seat has played."""

    counts: tuple[int, ...]
    do: Do


class Panel(Struct, frozen=True):
    seat: int
    name: str
    prompt: str
    hint: str = ""
    tap: Do | None = None
    hold: Do | None = None
    turn: int = 0  # the same tap means something new in a new turn
    light: Light = Light.OFF
    look: Literal["quiet", "awaited", "lit", "cue"] = "quiet"
    place: int | None = None
    menu: Do | None = None
    row: tuple[Chips | Stepper | Button, ...] = ()
    note: str = ""
    fault: str = ""
    held: float | None = None  # how full the ring is; None when nobody is pressing


class Welcome(Struct, frozen=True):
    status: str
    editions: tuple[Button, ...]
    buttons: tuple[Button, ...]


class Layout(Struct, frozen=True):
    """How to lay out the real cards."""

    piles: tuple[tuple[Kind | None, str], ...]
    places: tuple[int, ...]  # top first
    steps: tuple[str, ...]


class Ring(Struct, frozen=True):
    """Who the table is waiting for."""

    wedges: tuple[tuple[int, bool], ...]  # each seat that counts, and whether it is lit
    place: int | None
    heading: str
    lead: str
    names: str
    tip: str
    urgent: bool = False


class Banner(Struct, frozen=True):
    word: str
    grown: float = 1.0


FLOORS = 10


class Elevator(Struct, frozen=True):
    seat: int
    heading: str
    caption: str
    clock: str = ""
    floor: int = 0
    warning: bool = False
    doors: float = 0.0  # 0 is shut
    foot: float = 0.0  # how far the executive's toe is lifted
    says: str = ""
    cards: tuple[Face, ...] = ()
    pager: Button | None = None


class Bar(Struct, frozen=True):
    seat: int
    name: str
    parts: tuple[int, ...]
    shown: float  # in parts: 2.5 is halfway through the third


class Tally(Struct, frozen=True):
    legend: tuple[str, ...]
    bars: tuple[Bar, ...]
    most: int
    crowned: bool


class Winner(Struct, frozen=True):
    seat: int | None
    name: str
    detail: str
    burst: float = 1.0


class Code(Struct, frozen=True):
    modules: tuple[tuple[bool, ...], ...]


class SeatMap(Struct, frozen=True):
    """Which seat has which number."""


class Sheet(Struct, frozen=True):
    """A question or a list. It takes the centre, or when `full` the whole screen, which stops the clock."""

    title: str
    text: str = ""
    items: tuple[Button | Stepper, ...] = ()
    footer: tuple[Button, ...] = ()
    facing: int = 1
    full: bool = False
    figure: Face | Code | SeatMap | None = None
    progress: float | None = None
    listener: Callable[[Any], object] | None = None  # gets the hardware's inputs, in place of the game
    scans: bool = False
    lit: int | None = None


class Keyboard(Struct, frozen=True):
    title: str
    typed: str
    suggestions: tuple[Button, ...]
    rows: tuple[tuple[Button, ...], ...]
    footer: tuple[Button, ...]
    facing: int
    listener: Callable[[str], object]


Centre = Welcome | Layout | Ring | Banner | Elevator | Tally | Winner | Sheet


class Scene(Struct, frozen=True):
    panels: dict[int, Panel]
    centre: Centre
    corners: tuple[Button | None, ...]  # clockwise from the bottom left
    cover: Sheet | Keyboard | None = None
    dim: bool = False
