"""Outlines, as lists of points. Angles are in degrees, clockwise from three o'clock."""

import math

from tabletop.screen.canvas import Point


def polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * math.cos(math.radians(angle)), centre[1] + radius * math.sin(
        math.radians(angle)
    )


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, int(abs(end - start) / 4))
    return [polar(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def band(centre: Point, inner: float, outer: float, start: float, end: float) -> list[Point]:
    return [*arc(centre, outer, start, end), *arc(centre, inner, end, start)]


def star(centre: Point, radius: float) -> list[Point]:
    return [polar(centre, radius * (0.42 if index % 2 else 1), index * 36 - 90) for index in range(10)]
