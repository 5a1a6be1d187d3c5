"""The scores, and the winner's moment."""

from pygame import FRect

from tabletop.paper.art import arc, polar
from tabletop.scene import Bar, Tally, Winner
from tabletop.screen import widgets
from tabletop.screen.canvas import Canvas, around, cut, grid
from tabletop.screen.centres import paint_star
from tabletop.screen.dialogs import frame
from tabletop.screen.theme import BRASS, INK, IVORY, MUTED, PANEL, PART_COLOURS, RAISED, SEAT_COLOURS

CONFETTI = 48


def paint(canvas: Canvas, tally: Tally) -> None:
    area = frame(canvas, False).inflate(-8, 0)
    colours = PART_COLOURS[: len(tally.legend)] if len(tally.legend) > 1 else (BRASS,)
    legend = cut(area, "top", 24, 2)
    cut(legend, "left", (legend.w - sum(canvas.width(name, 15) + 32 for name in tally.legend)) / 2)
    for name, colour in zip(tally.legend, colours, strict=True):
        canvas.disc(cut(legend, "left", 14, 4).center, 6, colour)
        canvas.text(name, cut(legend, "left", canvas.width(name, 15) + 14), 15, MUTED)
    rows = grid(around(area.center, area.w, min(area.h, 46 * len(tally.bars))), 1, len(tally.bars), 4)
    for bar, row in zip(tally.bars, rows, strict=True):
        paint_bar(canvas, row, bar, colours, tally)


def paint_bar(canvas: Canvas, row: FRect, bar: Bar, colours: tuple[str, ...], tally: Tally) -> None:
    name = cut(row, "left", 112, 8)
    if not bar.shown:
        canvas.text("?", name, 20, MUTED, "bold", "right")
        canvas.box(around(row.center, row.w, 2), RAISED)
        return
    canvas.text(bar.name, around(name.center, name.w, 25), 20, SEAT_COLOURS[bar.seat], "bold", "right")
    unit, total = (row.w - 62) / tally.most, 0.0
    for index, (points, colour) in enumerate(zip(bar.parts, colours, strict=True)):
        grown = min(1, max(0, bar.shown - index))
        total += points * grown
        if points * grown * unit >= 3:
            part = cut(row, "left", points * grown * unit - 2, 2)
            canvas.box(part, colour, 5)
            if grown == 1 and part.w >= canvas.width(str(points), 15, "bold") + 2:
                canvas.text(str(points), part, 15, INK, "bold", "centre")
    canvas.text(str(round(total)), cut(row.move(6, 0), "left", 34), 20, IVORY, "black")
    if tally.crowned and bar is tally.bars[0]:
        canvas.picture(around((row.x + 48, row.centery), 24, 24), paint_star, BRASS)


def winner(canvas: Canvas, winner: Winner) -> None:
    area = frame(canvas, False)
    canvas.surface.set_clip(canvas.pixels(area))
    for ray in range(0, 360, 20):
        canvas.polygon([area.center, *arc(*area.center, area.w * winner.burst, ray, ray + 9)], RAISED)
    for piece in range(CONFETTI if winner.seat else 0):
        # The golden angle scatters them evenly, and the same way every time.
        x, y = polar(0, 0, winner.burst * (0.7 + piece % 7 / 16), piece * 137.5)
        spot = (area.centerx + x * area.w / 2, area.centery + y * area.h / 2)
        canvas.disc(spot, 3 + piece % 3, SEAT_COLOURS[1 + piece % 6])
    canvas.surface.set_clip(None)
    if winner.seat and (winner.cards or winner.title):
        winning_story(canvas, area, winner, SEAT_COLOURS[winner.seat])
        return
    plate = around(area.center, area.w - 190, 156)
    fill, ink = (SEAT_COLOURS[winner.seat], INK) if winner.seat else (PANEL, IVORY)
    canvas.box(plate, fill, 16, BRASS, 3)
    inside = plate.inflate(-28, -12)
    canvas.text(winner.name, cut(inside, "top", 53), 44, ink, "black", "centre", flip=True)
    canvas.text(winner.name, cut(inside, "top", 53), 44, ink, "black", "centre")
    canvas.text(winner.detail, inside, 20, ink, align="centre")


def winning_story(canvas: Canvas, area: FRect, winner: Winner, colour: str) -> None:
    area = around(area.center, area.w, min(area.h, 260))
    plate = cut(area, "top", 80, 6) if winner.cards else around(area.center, area.w - 60, 130)
    canvas.box(plate, colour, 16, BRASS, 3)
    inside = plate.inflate(-24, -8)
    if winner.title:
        canvas.text(winner.title, cut(inside, "bottom", inside.h * 0.46), 24, INK, "bold", "centre")
    far, detail, near = grid(inside, 3, gap=4)
    canvas.text(winner.name, far, 32, INK, "black", "centre", flip=True)
    canvas.text(winner.name, detail, 32, INK, "black", "centre")
    canvas.text(winner.detail, near, 17, INK, align="centre")
    row = around(area.center, min(area.w, 132 * len(winner.cards)), area.h)
    for face, slot in zip(winner.cards, grid(row, len(winner.cards) or 1, gap=4), strict=False):
        widgets.card(canvas, slot, face, 17)
