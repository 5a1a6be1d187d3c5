"""Paints the window region by region, each turned to face its seat, and only when it has changed."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import pygame
from msgspec import Struct
from pygame import FRect, Rect, Surface

from tabletop.screen.canvas import Canvas, Target
from tabletop.screen.theme import NIGHT

Model = TypeVar("Model")
DIMMED = (56, 56, 56)


class Painted(Struct, frozen=True):
    key: tuple[Any, ...]
    targets: list[Target]


def turn(rect: Rect, within: tuple[int, int], turns: int) -> Rect:
    """Where a rectangle ends up when the picture round it is given quarter turns anticlockwise."""
    width, height = within
    for _ in range(turns % 4):
        rect, width, height = Rect(rect.y, width - rect.right, rect.h, rect.w), height, width
    return rect


class Regions:
    def __init__(self, surface: Surface, scale: float, turns: int = 0) -> None:
        self.surface = surface
        self.scale = scale
        self.turns = turns
        self.size = surface.size[::-1] if turns % 2 else surface.size
        self.dim = self.upright = False
        self.dirty = False
        self._painted: dict[object, Painted] = {}

    def clear(self, dim: bool = False, upright: bool = False) -> None:
        self.dim, self.upright = dim, upright
        self._painted.clear()
        self.surface.fill("black" if dim else NIGHT)

    def paint(
        self, name: object, rect: FRect, turns: int, painter: Callable[[Canvas, Model], None], model: Model
    ) -> None:
        key = (turns, painter, model)
        if name in self._painted and self._painted[name].key == key:
            return
        unturned = Rect([round(each * self.scale) for each in rect]).clip((0, 0), self.size)
        place, turns = turn(unturned, self.size, self.turns), (turns * (not self.upright) + self.turns) % 4
        size = place.size[::-1] if turns % 2 else place.size
        sheet = Surface(size, 0, self.surface) if turns else self.surface.subsurface(place)
        sheet.fill(NIGHT)
        canvas = Canvas(sheet, self.scale, self.upright)
        painter(canvas, model)
        if self.dim:
            sheet.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        if turns:
            self.surface.blit(pygame.transform.rotate(sheet, 90 * turns), place)
        corner = place.move(self.surface.get_abs_offset()).topleft
        targets = [
            Target(turn(each.rect, size, turns).move(corner), each.label, each.value)
            for each in canvas.targets
        ]
        self._painted[name], self.dirty = Painted(key, targets), True

    def targets(self) -> Iterator[tuple[object, Target]]:
        """In window pixels, each with its region's name. The topmost comes first."""
        for name, painted in self._painted.items():
            for target in reversed(painted.targets):
                yield name, target

    def at(self, position: tuple[int, int]) -> object:
        return next(
            (target.value for _, target in self.targets() if target.rect.collidepoint(position)), None
        )
