"""The pictures, as plain shapes for a PDF, a web page or the screen. In all of them y runs down."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Point = tuple[float, float]
# Roles, not colours: the same picture is night blue on paper and brass on a dark page.
Ink = Literal["line", "accent", "ground"]


class Shape(Struct, frozen=True):
    points: tuple[Point, ...]
    fill: Ink | None = None
    stroke: Ink | None = "line"
    weight: float = 1
    closed: bool = True


class Picture(Struct, frozen=True):
    width: float
    height: float
    pen: float
    shapes: tuple[Shape, ...]


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * cos(radians(degrees)), y - radius * sin(radians(degrees))


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    steps = max(1, round(abs(end - start) / (5 if radius > 25 else 10 if radius > 5 else 30)))
    return tuple(polar(x, y, radius, start + (end - start) * step / steps) for step in range(steps + 1))


def band(x: float, y: float, inner: float, outer: float, start: float, end: float) -> tuple[Point, ...]:
    return *arc(x, y, outer, start, end), *arc(x, y, inner, end, start)


def line(*points: Point, stroke: Ink = "line", weight: float = 1) -> Shape:
    return Shape(points, stroke=stroke, weight=weight, closed=False)


def box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def lozenge(x: float, y: float, across: float, down: float) -> tuple[Point, ...]:
    return (x - across, y), (x, y - down), (x + across, y), (x, y + down)


def stepped(left: float, top: float, right: float, bottom: float, step: float) -> tuple[Point, ...]:
    """A rectangle with two stairs cut into each corner."""
    stairs = ((0, 2), (1, 2), (1, 1), (2, 1), (2, 0))
    corners = ((left, top, 1, 1), (right, top, -1, 1), (right, bottom, -1, -1), (left, bottom, 1, -1))
    return tuple(
        (x + across * dx * step, y + down * dy * step)
        for x, y, dx, dy in corners
        for across, down in stairs[:: dx * dy]
    )


def rays(x: float, y: float, inner: float, outer: float, start: float, end: float, count: int) -> list[Shape]:
    """A sunburst, long and short in turn."""
    pitch = (end - start) / (count * 2 - 1)
    wedges = []
    for ray in range(count):
        first, reach = start + 2 * ray * pitch, outer if ray % 2 == 0 else inner + (outer - inner) * 0.72
        points = (*arc(x, y, inner, first, first + pitch), *arc(x, y, reach, first + pitch, first))
        wedges.append(Shape(points, "accent", None))
    return wedges


def star(x: float, y: float, radius: float) -> tuple[Point, ...]:
    return tuple(polar(x, y, radius * (0.42 if tip % 2 else 1), 90 + 36 * tip) for tip in range(10))


def mirrored(points: Iterable[Point], axis: float) -> tuple[Point, ...]:
    return tuple((2 * axis - x, y) for x, y in points)


def symmetric(*half: Point, axis: float = 50) -> tuple[Point, ...]:
    return (*half, *reversed(mirrored(half, axis)))


def dial(x: float, y: float, radius: float, floor: int) -> list[Shape]:
    """The half-moon over an elevator's doors, pointing at one of six floors."""
    angles = {number: 160 - 28 * (number - 1) for number in range(1, 7)}
    lamps = [
        Shape(arc(*polar(x, y, radius * 0.78, angle), radius * 0.085), "accent" if lit == floor else "ground")
        for lit, angle in angles.items()
    ]
    tip, side = angles[floor], radius * 0.07
    needle = (polar(x, y, radius * 0.64, tip), polar(x, y, side, tip + 90), polar(x, y, side, tip - 90))
    return [
        Shape(arc(x, y, radius, 0, 180), "ground", weight=1.6),
        line(*arc(x, y, radius * 0.56, 0, 180), stroke="accent"),
        *lamps,
        Shape(needle, "line"),
        Shape(arc(x, y, radius * 0.16, 0, 180), "accent"),
    ]


def elevator() -> Picture:
    """Doors just parting, under a dial at the top floor."""
    door = [
        Shape(box(72, 122, 113, 272), "ground", weight=1.4),
        *(line(*arc(113, 186, radius, 90, 270), weight=0.7) for radius in (12, 34)),
        *rays(113, 186, 15, 31, 96, 264, 7),
        Shape(arc(113, 186, 7, 90, 270), "line"),
        *(line((78, y), (107, y + 14), weight=0.7) for y in (127, 132, 137)),
        *(line((78, y), (107, y - 14), weight=0.7) for y in (235, 240, 245)),
        Shape(box(78, 254, 107, 266), "accent", weight=0.7),
    ]
    wall = [
        Shape(((40, 272), (40, 140), (49, 140), (49, 122), (58, 122), (58, 272)), "ground"),
        *(line((x, y), (x, 266), stroke="accent") for x, y in ((44.5, 146), (53.5, 128))),
        *rays(18, 172, 4, 22, 52, 128, 3),
        Shape(symmetric((10, 171), (13, 177), (15, 177), (18, 196), axis=18), "line"),
    ]
    left = door + wall
    right = [replace(shape, points=mirrored(shape.points, 120)) for shape in left]
    shapes = (
        *rays(120, 102, 56, 100, 4, 176, 17),
        *dial(120, 102, 50, 6),
        Shape(box(58, 108, 182, 272), "ground", weight=1.6),
        Shape(box(64, 102, 176, 108), "line"),
        line((65, 272), (65, 115), (175, 115), (175, 272), stroke="accent", weight=1.6),
        Shape(box(113, 122, 127, 272), "accent"),
        *left,
        *right,
        Shape(symmetric((113, 272), (88, 290), axis=120), "accent", None),
        line((2, 272), (238, 272), weight=1.6),
    )
    return Picture(240, 292, 1, shapes)
