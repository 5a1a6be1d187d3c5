"""Which font file draws a text: the bundled one where it can, else one of the system's."""

import os
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from tabletop.text.messages import _

Weight = Literal["regular", "semibold", "bold", "black"]

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
)
# Opening every font would freeze a Pi for seconds, so only these, and any named for the script, are tried.
BROAD_FONTS = (
    *("wqy-", "notosanscjk", "droidsansfallback", "nanumgothic", "dejavusans.", "symbola", "freeserif."),
    *("notosans-regular", "notosanssymbols", "notoemoji", "arial unicode"),
    *("segoeui.", "seguisym", "msyh.", "malgun.", "nirmala.", "leelawui."),
)
EAST_ASIAN = {"cjk", "hiragana", "katakana", "hangul", "bopomofo", "ideographic", "fullwidth", "halfwidth"}


def font_runs(text: str, weight: Weight = "regular") -> list[tuple[str, Path]]:
    """`text` in pieces, each with its font: many fonts for other scripts have no Latin letters or digits."""
    own = bundled(weight)
    if _is_latin_1(text):
        return [(text, own)]
    chosen: list[tuple[str, Path]] = []
    for letter in text:
        previous = chosen[-1][1] if chosen else own
        fonts = _stand_ins(letter, weight) or (own,)
        joins = unicodedata.category(letter) in ("Cf", "Mn") and _has(previous, letter)
        chosen.append((letter, previous if joins or previous in fonts else fonts[0]))
    runs = groupby(chosen, key=lambda pair: pair[1])
    return [("".join(letter for letter, _font in run), font) for font, run in runs]


def font_advice(text: str) -> str | None:
    """What to install when no font draws some letter of `text`."""
    if _is_latin_1(text):
        return None
    for letter in filter(_is_drawn, text):
        if not _has(bundled("regular"), letter) and not _stand_ins(letter, "regular"):
            return _(
                "No font here can draw U+{code:04X}: install the package {name}.",
                code=ord(letter),
                name=_package(letter),
            )
    return None


def writing_system(piece: str) -> tuple[str, bool] | None:
    """A piece's ISO 15924 script and whether it runs right to left, if it may need its letters joined."""
    if _is_latin_1(piece):
        return None
    import uharfbuzz

    letters = uharfbuzz.Buffer()
    letters.add_str(piece)
    letters.guess_segment_properties()
    return (letters.script, letters.direction == "rtl") if letters.script else None


@cache
def bundled(weight: Weight) -> Path:
    # Found, not imported: importing the package lists all of its files.
    package = find_spec("font_source_sans_pro")
    assert package and package.origin
    return Path(package.origin).parent / "files" / f"SourceSansPro-{weight.title()}.ttf"


@lru_cache(maxsize=32)
def open_font(file: Path) -> Any:
    """A HarfBuzz font. The file is mapped, not read, so even a huge one costs little memory."""
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file))))


@lru_cache(maxsize=256)
def _is_latin_1(text: str) -> bool:
    return text.isascii() or all(letter <= "ÿ" or letter in "…‘’“”‹›–—−•" for letter in text)


def _is_drawn(letter: str) -> bool:
    invisible = unicodedata.category(letter) in ("Cc", "Cf", "Cs") or "\ufe00" <= letter <= "\ufe0f"
    return not invisible and not letter.isspace()


def _has(font: Path, letter: str) -> bool:
    return bool(open_font(font).get_nominal_glyph(ord(letter)))


def _stand_ins(letter: str, weight: Weight) -> tuple[Path, ...]:
    """The system's fonts for a letter that the bundled font lacks, best first."""
    if not _is_drawn(letter) or _has(bundled(weight), letter):
        return ()
    return tuple(font for font in _candidates(_script(letter), weight, FOLDERS) if _has(font, letter))


@cache
def _candidates(script: str, weight: Weight, folders: tuple[str, ...]) -> list[Path]:
    style = "regular" if weight == "regular" else "bold"
    names = (f"notosans{script}-{style}.", f"notosans{script}-regular.", *BROAD_FONTS)
    return [Path(file) for wanted in names for name, file in _installed(folders) if name.startswith(wanted)]


@cache
def _installed(folders: tuple[str, ...]) -> list[tuple[str, str]]:
    return sorted(
        (name.lower(), f"{folder}/{name}")
        for root in folders
        for folder, _folders, names in os.walk(os.path.expanduser(root))  # noqa: PTH111 (Path's raises with no home)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
    )


def _script(letter: str) -> str:
    return unicodedata.name(letter, "unknown").replace("-", " ").split()[0].lower()


def _package(letter: str) -> str:
    if _script(letter) in EAST_ASIAN:
        return "fonts-noto-cjk"
    return "fonts-symbola" if unicodedata.category(letter).startswith("S") else "fonts-noto-core"
