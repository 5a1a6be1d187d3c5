"""Draws the elevator's doors, the hallway, the executive and the cards' emblems."""

import math

from pygame import FRect

from engine import Kind
from tabletop.paper.art import Point, arc
from tabletop.paper.emblems import EMBLEMS
from tabletop.screen.canvas import Canvas
from tabletop.screen.theme import BRASS, INK, IVORY, KIND_COLOURS

SUIT, LAPEL, SKIN, HAIR, TIE, LEATHER = "#27325A", "#3C4A7D", "#C98F66", "#D9DCE6", "#C8443A", "#6B3F22"


def door(canvas: Canvas, right: bool) -> None:
    """Half of a sunburst, which the shut doors make whole."""
    area = canvas.area
    seam = 0 if right else area.w
    sun = (seam, area.h)
    canvas.box(area, "#3B2F1B")
    for ray in range(0, 180, 12):
        canvas.polygon([sun, *arc(*sun, 2 * area.w, ray + 3, ray + 9)], "#54411F")
    for radius, colour in (
        (92, BRASS),
        (89, "#3B2F1B"),
        (80, "#8A6A2C"),
        (62, "#3B2F1B"),
        (56, "#B98F3F"),
        (34, BRASS),
    ):
        canvas.polygon(arc(*sun, radius, 0, 360), colour)
    for strip in (FRect(0, 0, area.w, 3), FRect(0, area.h - 3, area.w, 3), FRect(seam - 3, 0, 6, area.h)):
        canvas.box(strip, BRASS)
    canvas.box(FRect(seam - 1, 0, 2, area.h), INK)


def emblem(canvas: Canvas, kind: Kind) -> None:
    """The picture that the printed cards of this kind have."""
    picture, inks = EMBLEMS[kind], {"line": INK, "accent": BRASS, "ground": KIND_COLOURS[kind]}
    zoom = canvas.area.w / picture.width
    for shape in picture.shapes:
        points = [(x * zoom, y * zoom) for x, y in shape.points]
        if shape.fill:
            canvas.polygon(points, inks[shape.fill])
        if shape.stroke:
            canvas.stroke(
                points + points[:1] * shape.closed, inks[shape.stroke], picture.pen * shape.weight * zoom
            )


def hallway(canvas: Canvas) -> None:
    area = canvas.area
    canvas.box(area, "#F3DFB2")
    for x in range(6, int(area.w), 22):
        canvas.box(FRect(x, 0, 7, area.h), "#EBD29C")
    canvas.box(FRect(0, area.h - 62, area.w, 34), "#B98F5A")
    canvas.box(FRect(0, area.h - 64, area.w, 3), "#8A6420")
    canvas.box(FRect(0, area.h - 28, area.w, 28), "#A5453F")
    canvas.box(FRect(0, area.h - 28, area.w, 2), BRASS)


def executive(canvas: Canvas, toe: float) -> None:
    """110 by 156, looking at a watch. `toe` lifts one foot, from 0 to 1."""
    box, polygon = canvas.box, canvas.polygon
    polygon(((39, 92), (54, 92), (51, 146), (41, 146)), SUIT)
    polygon(((54, 92), (70, 92), (72, 146), (62, 146)), SUIT)
    polygon(((51, 145), (52, 153), (27, 153), (29, 148), (41, 144)), INK)
    polygon(tilted(((62, 145), (61, 153), (88, 153), (86, 148), (72, 144)), (62, 153), -32 * toe), INK)
    box(FRect(17, 96, 12, 10), LEATHER, 3)
    box(FRect(4, 102, 36, 26), LEATHER, 3)
    box(FRect(19, 110, 6, 4), BRASS)
    polygon(((36, 46), (42, 58), (28, 94), (19, 92), (27, 56)), SUIT)
    canvas.disc((23, 96), 5, SKIN)
    polygon(((34, 46), (48, 41), (62, 41), (76, 46), (73, 100), (36, 100)), SUIT)
    polygon(((44, 42), (66, 42), (55, 78)), LAPEL)
    polygon(((48, 41), (62, 41), (55, 66)), IVORY)
    polygon(((53, 44), (57, 44), (59, 62), (55, 68), (51, 62)), TIE)
    polygon(((72, 45), (80, 48), (94, 74), (86, 81), (70, 60)), SUIT)
    polygon(((94, 74), (86, 81), (84, 62), (94, 50), (100, 54)), LAPEL)
    canvas.disc((98, 47), 5.5, SKIN)
    canvas.disc((95, 54), 4.5, BRASS)
    canvas.disc((95, 54), 2.8, IVORY)
    canvas.disc((54, 20), 17, HAIR)
    canvas.disc((56, 26), 15, SKIN)
    polygon(((39, 22), (42, 9), (58, 5), (71, 14), (56, 13), (45, 17), (43, 26)), HAIR)
    for x in (52, 64):
        canvas.disc((x, 25), 5.2, INK)
        canvas.disc((x, 25), 4, IVORY)
        canvas.disc((x + 1.5, 26.5), 1.8, INK)
    polygon(((47, 17), (56, 18.5), (56, 20), (47, 18.8)), INK)
    polygon(((60, 17.5), (68, 14.5), (68.5, 16), (60, 19)), INK)
    box(FRect(54, 34, 9, 1.8), INK, 1)


def tilted(points: tuple[Point, ...], pivot: Point, degrees: float) -> list[Point]:
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    moved = ((complex(*point) - complex(*pivot)) * turn + complex(*pivot) for point in points)
    return [(point.real, point.imag) for point in moved]
