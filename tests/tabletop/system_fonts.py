"""Stand-ins for the system's fonts and libraries, so that tests pass whichever are installed."""

import struct

import pytest

from tabletop.paper import lettering as paper
from tabletop.screen import canvas
from tabletop.screen import lettering as screen
from tabletop.text import direction, fontconfig, fonts, shaping

needs_fribidi = pytest.mark.skipif(not direction.fribidi(), reason="needs libfribidi0")


def needs_fonts_for(text):
    advice = fonts.font_advice(text)
    return pytest.mark.skipif(bool(advice), reason=str(advice))


class System:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch

    def has_fonts(self, letters_by_family):
        """Only these, in this order. Returns each as it is opened."""
        listed = []
        for family, letters in letters_by_family.items():
            file = self.folder / f"{family}.ttf"
            file.write_bytes(font_drawing(letters))
            listed.append(fontconfig.SystemFont(file, 0, family, False, letters))
        self.monkeypatch.setattr(fontconfig, "sorted_fonts", lambda _weight: listed)
        forget()
        return [fonts.open_font(font.file, 0) for font in listed]

    def lacks(self, *libraries):
        for module in libraries:
            self.monkeypatch.setattr(module, "LIBRARY", "libabsent.so.0")
        forget()


def forget():
    for module in (direction, fontconfig, fonts, shaping, paper, screen):
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each is not paper.font_name:
                each.cache_clear()
    canvas.fit.cache_clear()


def font_drawing(letters):
    """The bundled font with a new character map, which draws just these letters, each as an O."""
    font = bytearray(fonts.bundled("regular").read_bytes())
    glyph = fonts.open_font(fonts.bundled("regular")).get_nominal_glyph(ord("O"))
    groups = b"".join(struct.pack(">3I", code, code, glyph) for code in sorted(map(ord, letters)))
    cmap = struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups
    struct.pack_into(">2I", font, font.index(b"cmap") + 8, len(font), len(cmap))
    return bytes(font + cmap)
