"""Text as pixels: fonts, fallbacks, wrapping and the ellipsis. Sizes and widths here are in real pixels."""

from functools import lru_cache
from pathlib import Path

import pygame

from tabletop.text.fonts import Weight, font_runs, writing_system

LONGEST = 1000  # no screen holds more, and an imported name may be any length


@lru_cache(maxsize=48)
def font(file: Path, size: int, system: tuple[str, bool] | None) -> pygame.Font:
    opened = pygame.Font(file, size)
    if system:
        script, backwards = system
        opened.set_script(script)
        opened.set_direction(pygame.DIRECTION_RTL if backwards else pygame.DIRECTION_LTR)
    return opened


def runs(text: str, size: int, weight: Weight) -> list[tuple[str, pygame.Font]]:
    """From left to right. A line runs in the direction of its first piece."""
    pieces = [(piece, file, writing_system(piece)) for piece, file in font_runs(text, weight) if piece]
    first = pieces[0][2] if pieces else None
    return [
        (piece, font(file, size, system))
        for piece, file, system in pieces[:: -1 if first and first[1] else 1]
    ]


@lru_cache(maxsize=256)
def width(text: str, size: int, weight: Weight) -> int:
    return sum(each.size(piece)[0] for piece, each in runs(text, size, weight))


@lru_cache(maxsize=64)
def render(text: str, size: int, weight: Weight, colour: str) -> pygame.Surface:
    """One line. Its baseline is `size` pixels from the top, whichever fonts it needs."""
    line = pygame.Surface((width(text, size, weight), round(size * 1.3)), pygame.SRCALPHA)
    x = 0
    for piece, each in runs(text, size, weight):
        if advance := each.size(piece)[0]:
            line.blit(
                each.render(piece, True, colour), (x, size - each.get_ascent()), None, pygame.BLEND_RGBA_MAX
            )
            x += advance
    return line


@lru_cache(maxsize=64)
def wrap(text: str, size: int, weight: Weight, room: int) -> tuple[tuple[str, ...], bool]:
    """The lines, and whether every word stayed whole."""
    lines, whole = [], True
    for paragraph in text[:LONGEST].split("\n"):
        line = ""
        for word in "".join(each if each.isprintable() else " " for each in paragraph).split():
            if line and width(f"{line} {word}", size, weight) <= room:
                line = f"{line} {word}"
                continue
            lines += [line] if line else []
            while width(word, size, weight) > room and len(word) > 1:
                hyphen = "-" * (word.isascii() and word.rstrip(",.!?").isalpha())
                cut = (
                    fitting(word[: -3 if hyphen else None], size, weight, room - width(hyphen, size, weight))
                    or 1
                )
                lines.append(word[:cut] + hyphen)
                word, whole = word[cut:], False
            line = word
        lines.append(line)
    return tuple(lines), whole


def fitting(text: str, size: int, weight: Weight, room: int) -> int:
    """How many leading characters fit."""
    count = 0
    while count < len(text) and width(text[: count + 1], size, weight) <= room:
        count += 1
    return count


@lru_cache(maxsize=128)
def ellipsis(line: str, size: int, weight: Weight, room: int) -> str:
    return line[: fitting(line, size, weight, room - width("…", size, weight) - 2)].rstrip() + "…"
