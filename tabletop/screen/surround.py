"""The simulator's window: the device's screen, its parts round it, and a tray of cards."""

from typing import Literal

from msgspec import Struct
from pygame import FRect, Surface

from engine import Card
from tabletop.scene import SEATS, Button, Face
from tabletop.screen import widgets
from tabletop.screen.canvas import Canvas, around, cut, grid
from tabletop.screen.regions import Regions
from tabletop.screen.screen import SIZE
from tabletop.screen.theme import BRASS, EDGE, INK, IVORY, KIND_COLOURS, MUTED, PANEL, RAISED, SEAT_COLOURS
from tabletop.screen.window import Window
from tabletop.text.messages import _, kind_name

WINDOW = (1230, 630)
DEVICE = FRect((88, 75), SIZE)
TABLE_TOP = "#2E2018"
SEAT_AREAS = {
    1: FRect(214, 564, 265, 60),
    2: FRect(6, 215, 72, 200),
    3: FRect(214, 6, 265, 60),
    4: FRect(497, 6, 265, 60),
    5: FRect(898, 215, 72, 200),
    6: FRect(497, 564, 265, 60),
}
TRAY = FRect(978, 6, 246, 618)


class SimPart(Struct, frozen=True):
    kind: Literal["button", "pad", "reader"]
    seat: int | None


class SeatParts(Struct, frozen=True):
    seat: int
    lit: bool
    worked: tuple[str, ...]  # the kinds of part that have a finger or a card on them


class Tray(Struct, frozen=True):
    title: str
    cards: tuple[Card, ...]
    redeal: Button
    reading: bool


class Surround:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.regions = Regions(window.surface, 1)
        window.surface.fill(TABLE_TOP)
        Canvas(window.surface, 1).box(DEVICE.inflate(10, 10), INK, 8, BRASS)
        self.device: Surface = window.surface.subsurface(DEVICE)

    def show(self, seats: list[SeatParts], tray: Tray) -> None:
        for seat, parts in zip(SEATS, seats, strict=True):
            self.regions.paint(seat, SEAT_AREAS[seat], 0, paint_seat, parts)
        self.regions.paint("tray", TRAY, 0, paint_tray, tray)

    def flip_with(self, card: Card, position: tuple[int, int]) -> None:
        """Shows a card under the pointer for one frame, leaving the picture beneath as it was."""
        surface = self.window.surface
        canvas, rect = Canvas(surface, 1), FRect(position, (120, 130)).move(6, 6)
        place = canvas.pixels(rect).clip(surface.get_rect())
        beneath = surface.subsurface(place).copy() if place else None
        widgets.card(canvas, rect, Face(card.kind, card.title), 17)
        self.window.flip()
        if beneath:
            surface.blit(beneath, place)


def paint_seat(canvas: Canvas, parts: SeatParts) -> None:
    area, seat, colour = canvas.area, parts.seat, SEAT_COLOURS[parts.seat]
    canvas.box(area, TABLE_TOP)
    pad, button, reader = grid(area, 3) if area.w > area.h else grid(area, 1, 3)
    canvas.disc(button.center, 29, IVORY if "button" in parts.worked else colour)
    canvas.disc(button.center, 25, colour if parts.lit else INK)
    canvas.numeral(seat, button.center, 24, INK if parts.lit else colour)
    canvas.target(button, "button", SimPart("button", seat))
    paint_part(canvas, around(pad.center, 68, 48), _("Pile pad"), SimPart("pad", seat), "pad" in parts.worked)
    paint_part(
        canvas, around(reader.center, 68, 48), _("Reader"), SimPart("reader", seat), "reader" in parts.worked
    )


def paint_part(canvas: Canvas, rect: FRect, name: str, part: SimPart, worked: bool) -> None:
    canvas.box(rect, BRASS if worked else RAISED, 20 if part.kind == "pad" else 6, EDGE, 1)
    canvas.text(name, rect, 15, INK if worked else IVORY, "regular", "centre")
    canvas.target(rect, name, part)


def paint_tray(canvas: Canvas, tray: Tray) -> None:
    canvas.box(canvas.area, TABLE_TOP)
    canvas.box(canvas.area, PANEL, 12)
    area = canvas.area.inflate(-20, -16)
    canvas.text(tray.title, cut(area, "top", 28), 20, BRASS, "bold")
    advice = _(
        "Click a card to play it, or drag it. Keys 1 to 6 are the buttons. Hold a pile pad for “ready”."
    )
    canvas.text(advice, cut(area, "top", 56, 6), 15, MUTED, "regular", top=True)
    paint_part(canvas, cut(area, "bottom", 48, 6), _("Shared reader"), SimPart("reader", None), tray.reading)
    widgets.button(canvas, cut(area, "bottom", 44, 8), tray.redeal)
    for card, cell in zip(tray.cards, grid(area, 1, max(6, len(tray.cards)), 5), strict=False):
        canvas.box(cell, KIND_COLOURS[card.kind], 8)
        canvas.target(cell, card.title or "", card)
        inside = cell.inflate(-14, -6)
        if cell.h > 56:
            canvas.text(kind_name(card.kind), cut(inside, "top", 18), 15, INK, "regular")
        canvas.text(card.title or "", inside, 17, INK, "bold")
