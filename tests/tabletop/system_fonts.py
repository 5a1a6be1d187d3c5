"""Stand-ins for the system's fonts, so that tests pass whichever are installed."""

import struct

from tabletop.text import fonts

SNOWMAN = "☃"


def install_fonts(folder, monkeypatch, letters_by_file):
    for name, letters in letters_by_file.items():
        (folder / name).write_bytes(font_drawing(letters))
    monkeypatch.setattr(fonts, "FOLDERS", (str(folder),))


def font_drawing(letters):
    """The bundled font with a new character map, which draws just these letters, each as an O."""
    font = bytearray(fonts.bundled("regular").read_bytes())
    glyph = fonts.open_font(fonts.bundled("regular")).get_nominal_glyph(ord("O"))
    groups = b"".join(struct.pack(">3I", code, code, glyph) for code in sorted(map(ord, letters)))
    cmap = struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups
    struct.pack_into(">2I", font, font.index(b"cmap") + 8, len(font), len(cmap))
    return bytes(font + cmap)
