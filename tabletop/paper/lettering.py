"""Measuring, wrapping and drawing a line of text in any script."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tabletop.text.fonts import Weight, bundled, font_runs, open_font

LEADING = 1.16
SMALLEST = 5.0
FILL_NON_ZERO = 1  # A glyph's outlines may overlap.
# Emoji joiners and direction marks, for which the bundled font would draw a box.
INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0xFE00, 0xFE10)])


@cache
def font_name(weight: Weight) -> str:
    pdfmetrics.registerFont(TTFont(weight, str(bundled(weight))))
    return weight


@lru_cache(maxsize=4096)
def width(text: str, weight: Weight) -> float:
    """At size 1."""
    return sum(_run_width(run, font, weight) for run, font in font_runs(text, weight))


def wrap(text: str, weight: Weight, room: float) -> list[str]:
    """Lines no wider than `room`, which is measured at size 1."""
    lines: list[str] = []
    used = 0.0
    for word in text.split():
        for piece in _pieces(word, weight, room):
            needed = width(" ", weight) + width(piece, weight)
            if lines and used + needed <= room:
                lines[-1], used = f"{lines[-1]} {piece}", used + needed
            else:
                lines.append(piece)
                used = width(piece, weight)
    return lines


def fit(text: str, weight: Weight, size: float, across: float, down: float) -> tuple[list[str], float]:
    """The lines and the largest size, up to `size`, at which they fill no more than the space."""
    longest = max((width(word, weight) for word in text.split()), default=0)
    # Shrink a little rather than split a word; a script with no spaces has to be split anyway.
    if size * 0.6 <= across / max(longest, 0.01) < size:
        size = across / longest * 0.999
    while len(lines := wrap(text, weight, across / size)) * size * LEADING > down and size > SMALLEST:
        size = max(SMALLEST, size * 0.94)
    most = max(1, int(down / (size * LEADING)))
    if len(lines) > most:
        return [*lines[: most - 1], lines[most - 1][:-2] + "…"], size
    room = across / size
    while len(lines) > 1 and (room := room * 0.93) > longest:
        if len(even := wrap(text, weight, room)) > len(lines):
            break
        lines = even
    return lines, size


def draw(canvas: Canvas, text: str, weight: Weight, size: float) -> None:
    """From the origin rightwards, in the canvas's fill colour."""
    runs = font_runs(text, weight)
    x = 0.0
    for run, font in reversed(runs) if _reads_leftwards(text) else runs:
        if font == bundled(weight):
            shown = run.translate(INVISIBLE)
            if _reads_leftwards(text):  # Its spaces face the other way.
                shown = (
                    " " * shown.endswith(" ") + shown.strip() + " " * (shown.startswith(" ") and shown != " ")
                )
            canvas.setFont(font_name(weight), size)
            canvas.drawString(x, 0, shown)
        else:
            _draw_outlines(canvas, run, font, x, size)
        x += _run_width(run, font, weight) * size


def _pieces(word: str, weight: Weight, room: float) -> Iterator[str]:
    start = 0
    if width(word, weight) > room:
        for end in range(1, len(word)):
            if width(word[start : end + 1], weight) > room and unicodedata.category(word[end])[0] != "M":
                yield word[start:end]
                start = end
    yield word[start:]


def _reads_leftwards(text: str) -> bool:
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _run_width(run: str, font: Path, weight: Weight) -> float:
    if font == bundled(weight):
        return pdfmetrics.stringWidth(run.translate(INVISIBLE), font_name(weight), 1)
    return float(sum(at.x_advance for at in _shape(run, font).glyph_positions) / open_font(font).face.upem)


def _shape(run: str, font: Path) -> Any:
    import uharfbuzz

    glyphs = uharfbuzz.Buffer()
    glyphs.add_str(run)
    glyphs.guess_segment_properties()
    uharfbuzz.shape(open_font(font), glyphs)
    return glyphs


def _draw_outlines(canvas: Canvas, run: str, font: Path, x: float, size: float) -> None:
    """ReportLab neither joins letters nor embeds every font format, so HarfBuzz supplies the curves."""
    import uharfbuzz

    pen = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(lambda x, y, path: path.moveTo(x, y))
    pen.set_line_to_func(lambda x, y, path: path.lineTo(x, y))
    pen.set_cubic_to_func(lambda *curve: curve[-1].curveTo(*curve[:-1]))
    pen.set_close_path_func(lambda path: path.close())
    scale = size / open_font(font).face.upem
    glyphs = _shape(run, font)
    for glyph, at in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
        path = canvas.beginPath()
        open_font(font).draw_glyph(glyph.codepoint, pen, path)
        if path.getCode():
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, x + at.x_offset * scale, at.y_offset * scale)
            canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
            canvas.restoreState()
        x += at.x_advance * scale
