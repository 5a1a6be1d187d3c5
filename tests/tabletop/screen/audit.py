"""Watches everything that is painted, and complains of what a player could not read or hit."""

from functools import cache
from itertools import combinations

import msgspec
import pygame

from tabletop.scene import Scene
from tabletop.screen import regions
from tabletop.screen.canvas import Canvas, lettered


def ids_in(part):
    if isinstance(part, dict):
        found = [part.get(key) for key in ("id", "tap", "hold", "menu", "less", "more")]
        return [*filter(None, found), *ids_in(list(part.values()))]
    return [each for inner in part for each in ids_in(inner)] if isinstance(part, list | tuple) else []


def assert_plain(composed):
    """The scene comes back from JSON as it was, and the ids on show are just those that do something."""
    assert (
        msgspec.json.decode(msgspec.json.encode(composed.scene, enc_hook=str), type=Scene) == composed.scene
    )
    shown = composed.scene.cover or composed.on_glass
    ids, offered = set(ids_in(msgspec.to_builtins(shown, enc_hook=str))), set(composed.offers.callbacks)
    assert ids == offered or (ids < offered and "page" in ids), ids ^ offered
    apart = ids_in(msgspec.to_builtins(composed.scene.cover or (shown.centre, shown.corners), enc_hook=str))
    assert len(apart) == len(set(apart)), apart


@cache
def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in pygame.Color(colour).normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


class Audit:
    def __init__(self, monkeypatch):
        self.complaints, self.lines = set(), set()
        audit, draw = self, regions.Regions._draw

        class Watched(Canvas):
            def line(self, line, place, px, weight, colour, flip):
                words = line.text
                image = lettered(line, place.w, px, weight, colour, flip)
                ink = image.get_bounding_rect(64).move(image.get_rect(center=place.center).topleft)
                if not self.surface.get_clip().contains(ink):
                    return audit.complaints.add(f"cut off: {words}")
                audit.check_legible(self, words, ink, px, colour)
                super().line(line, place, px, weight, colour, flip)
                return self.written.append((words, ink, self.under(ink)))

            def under(self, rect):
                return pygame.image.tobytes(self.surface.subsurface(rect), "RGB")

        @cache
        def watching(painter):
            def watched(canvas, model):
                canvas.written = []
                painter(canvas, model)
                audit.check_layout(canvas)

            return watched

        monkeypatch.setattr(regions, "Canvas", Watched)
        monkeypatch.setattr(
            regions.Regions, "_draw", lambda *args: draw(*args[:-2], watching(args[-2]), args[-1])
        )

    def check_legible(self, canvas, words, ink, px, colour):
        self.lines.add(words)
        if px < round(15 * canvas.scale):
            self.complaints.add(f"small: {words}")
        # A numeral's corners lie outside its disc, so look along the middle lines.
        spots = [(ink.left + (ink.w - 1) * step // 8, ink.centery) for step in range(9)]
        spots += [ink.midtop, (ink.centerx, ink.bottom - 1)]
        if ink and any(contrast(colour, tuple(canvas.surface.get_at(spot))) < 4.5 for spot in spots):
            self.complaints.add(f"faint: {words}")

    def check_layout(self, canvas):
        for words, ink, pixels in canvas.written:
            if canvas.under(ink) != pixels:
                self.complaints.add(f"painted over: {words}")
        for (one, here, _), (other, there, _) in combinations(canvas.written, 2):
            if here.colliderect(there):
                self.complaints.add(f"overlap: {one} / {other}")
        targets = [each for each in canvas.targets if each.value is not None and each.label != "panel"]
        for target in targets:
            seen = target.rect.clip(canvas.surface.get_rect())
            if min(seen.size) < 44 * canvas.scale - 1 or min(seen.size) < 44:
                self.complaints.add(f"small target: {target.label}")
        for one, other in combinations(targets, 2):
            if one.rect.inflate(-2, -2).colliderect(other.rect):
                self.complaints.add(f"targets overlap: {one.label} / {other.label}")
