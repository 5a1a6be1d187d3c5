"""The elevator: floor lights, doors that open, and the story's cards on them."""

from pygame import FRect

from engine import STORY_KINDS
from tabletop.scene import FLOORS, Elevator
from tabletop.screen import art, theme, widgets
from tabletop.screen.canvas import Canvas, around, cut, grid
from tabletop.screen.theme import ALARM, DARK_BRASS, INK, IVORY, MUTED, NIGHT, PANEL, SEAT_COLOURS
from tabletop.text.messages import N_, _

QUESTIONS = (N_("Who?"), N_("Where?"), N_("What's wrong?"), N_("How's it end?"))


def paint(canvas: Canvas, elevator: Elevator) -> None:
    canvas.box(
        canvas.area, PANEL, 16, ALARM if elevator.warning else DARK_BRASS, 3 if elevator.warning else 2
    )
    area = canvas.area.inflate(-20, -12)
    lintel(canvas, cut(area, "top", 48, 4), elevator)
    area.h -= 4
    if elevator.subtitle:
        canvas.text(elevator.subtitle, cut(area, "bottom", 42, 2), 17, IVORY, align="centre")
    gap = elevator.doors * (108 if elevator.cards else 300)
    if gap:
        hallway(canvas, around(area.center, gap, area.h), area, elevator)
    left, right = grid(area, 2, gap=gap)
    door(canvas, left, around((left.right - area.w / 4, area.centery), area.w / 2, area.h), False)
    door(canvas, right, around((right.left + area.w / 4, area.centery), area.w / 2, area.h), True)
    slots = [*grid(left.inflate(-8, -16), 2, gap=4), *grid(right.inflate(-8, -16), 2, gap=4)]
    for face, slot in zip(elevator.cards, slots, strict=False):
        widgets.card(canvas, slot, face)
    if not elevator.cards and not gap:
        for kind, question, slot in zip(STORY_KINDS, QUESTIONS, slots, strict=True):
            plate = cut(slot, "top", 30)
            canvas.box(plate, theme.KIND_COLOURS[kind], 15)
            canvas.text(_(question), plate, 15, INK, "bold", "centre")


def lintel(canvas: Canvas, rect: FRect, elevator: Elevator) -> None:
    rect.inflate_ip(-8, 0)
    if elevator.clock:
        canvas.text(
            elevator.clock,
            cut(rect, "right", 92, 4),
            32,
            ALARM if elevator.warning else IVORY,
            "black",
            "right",
        )
    if elevator.pager:
        widgets.button(canvas, cut(rect, "right", 100, 6).inflate(0, -4), elevator.pager)
    canvas.text(elevator.heading, cut(rect, "top", 24), 20, SEAT_COLOURS[elevator.seat], "bold")
    if not elevator.floor:
        canvas.text(elevator.caption, rect, 17, MUTED, "regular")
        return
    bright = ALARM if elevator.warning else theme.BRASS
    for floor, cell in enumerate(grid(cut(rect, "left", 290), FLOORS, gap=2), 1):
        here, passed = floor == elevator.floor, floor < elevator.floor
        canvas.disc(cell.center, 12, bright if here else DARK_BRASS if passed else NIGHT)
        canvas.text(str(floor), cell, 15, INK if here else IVORY if passed else MUTED, "bold", "centre")


def hallway(canvas: Canvas, opening: FRect, car: FRect, elevator: Elevator) -> None:
    canvas.surface.set_clip(canvas.pixels(opening.inflate(2, 0)))
    canvas.picture(around(car.center, 304, car.h), art.hallway)
    talks = bool(elevator.says) and not elevator.cards
    figure = around((car.centerx - 50 * talks, car.bottom - 82), 110, 156)
    canvas.picture(figure, art.executive, elevator.foot)
    if talks and elevator.doors == 1:
        bubble = FRect(figure.right - 4, car.top + 16, 120, 40)
        canvas.polygon(
            ((bubble.x + 4, bubble.y + 12), (bubble.x - 18, bubble.y + 30), (bubble.x + 8, bubble.y + 30)),
            INK,
        )
        canvas.box(bubble, INK, 14)
        canvas.text(elevator.says, bubble, 20, IVORY, "bold", "centre")
    canvas.surface.set_clip(None)


def door(canvas: Canvas, visible: FRect, whole: FRect, right: bool) -> None:
    canvas.surface.set_clip(canvas.pixels(visible))
    canvas.picture(whole, art.door, right)
    canvas.surface.set_clip(None)
