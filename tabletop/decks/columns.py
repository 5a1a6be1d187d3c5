"""What each column of a spreadsheet holds, by its heading."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from engine import Kind
from tabletop.decks import cells
from tabletop.errors import BadInput

COLUMNS = ("kind", "title", "action", "uid")
# In the order of preference.
HEADINGS = {
    "kind": ("kind", "card kind", "card type", "type", "category", "categorie", "suit", "pile", "element"),
    "title": ("title", "card title", "card name", "name", "card", "card text", "text", "prompt", "idea"),
    "action": ("action",),
    "copies": ("qty", "quantity", "quantitie", "copie", "count", "amount", "how many", "number of copie"),
}
OF_TAGS = re.compile(r"uid|rfid|nfc|\b(tag|fob|sticker)")
OF_IDS = re.compile(r"id\b|serial|chip")


class Columns(Struct, frozen=True):
    headings: list[str]
    places: dict[str, int]  # of the columns that HEADINGS names; empty in a grid
    grid: dict[int, Kind]  # where each kind has a column of its own


def plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading[:80].casefold())).removesuffix("s")


def our_own(values: list[str]) -> Columns | None:
    return in_other_words(values) if {"kind", "title"} <= {*map(plain, values)} else None


def in_other_words(values: list[str]) -> Columns | None:
    names = list(map(plain, values))
    places = {
        column: names.index(found[0])
        for column, headings in HEADINGS.items()
        if (found := [each for each in headings if each in names])
    }
    if not {"kind", "title"} <= places.keys():
        return None
    for column in COLUMNS:
        if names.count(column) > 1:
            raise BadInput(f"There are two {column} columns.")
    return Columns(values, places, {})


def as_a_grid(values: list[str]) -> Columns | None:
    grid = {at: kind for at, value in enumerate(values) if (kind := cells.kind_named(value))}
    return Columns(values, {}, grid) if len({*grid.values()}) > 1 else None


def holds_tags(heading: str, filled: Sequence[str]) -> bool:
    """A column called Tags may have keywords, and one called ID row numbers, so the cells have a say."""
    name, ids = plain(heading), [cell for cell in filled if _is_an_id(cell)]
    if name == "uid":
        return True
    if OF_TAGS.search(name):
        return bool(ids) or any(
            re.fullmatch(r"\d{5,}", each) or cells.ROUNDED.fullmatch(each) for each in filled
        )
    unmistakable = ":" if not OF_IDS.search(name) else "[:a-fA-F]"
    return len(ids) == len(filled) and any(re.search(unmistakable, each) for each in ids)


def _is_an_id(cell: str) -> bool:
    with suppress(BadInput):
        return bool(cells.read_uids(cell))
    return False
