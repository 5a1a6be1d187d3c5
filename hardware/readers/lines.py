"""Finding ids in the lines that a sketch or a firmware prints, for which there is no standard.

People have enrolled the ids that `_plain_id` gives, so it comes first, and what it gives may never change.
"""

import re

from hardware.readers.driver import Sighting
from hardware.readers.frames import KEPT, em4100_id
from hardware.tags import padded, parse_uid, uid_of

# What may stand before an id. Any other label is a banner, a key or a version.
LABEL = re.compile(
    r"(?:uid|rfid|tag|card|in hex|^\s*id)(?: (?:id|value|tag|is|detected|found))*[\s:=#]+", re.I
)
COLOUR = re.compile(r"\x1b\[[\d;]*m")
BYTE = r"(?:0x)?[0-9a-f]{1,3}\b"
VALUE = (
    rf"""["'\[({{<\s]*({BYTE}(?:(?:['"]?, ?['"]?|[ :-]){BYTE}){{3,}}|(?:0x)?[0-9a-f]{{3,}}\b)(?![.:-]?\w)"""
)
FILLER = r"(?:[ _-]?(?:with|id|uid|value|tag|is|number|no|hex|dec|decimal|detected|found|read|scanned))*"
# In the order of trust: a line may have the id twice, in two byte orders.
LABELLED = [
    re.compile(rf"""(?:{label}){FILLER}(?: ?\(\w+\))?["']?\s*[:=#>]*{VALUE}""", re.I)
    for label in ("uid", r"""rfid|nfc|tag|card|^\W*id|["']id|["']serial""")
]
ALONE = re.compile(rf"""{VALUE}["'\])}}>,;\s]*""", re.I)
LEAVING = re.compile(r"remov|lost|gone|\bleft\b", re.I)
DUMP_BEGINS = re.compile(r"\W*(page|sector|block|dump|memory|data)\b", re.I)
DUMP_ROW = re.compile(r"\s*\d{1,3}(?::\s+|\s{2,})(?:[0-9a-f]{2} ){3}[0-9a-f]{2}\s*", re.I)
SHORTEST_ALONE = 6  # digits; a smaller number with no label is a counter


class LineParser:
    def __init__(self) -> None:
        self._in_a_dump = False
        self._latest: str | None = None

    def __call__(self, data: bytes) -> tuple[list[Sighting], bytes]:
        """Each line's id, or the line itself; and the bytes to put before the next piece."""
        *lines, rest = re.split(rb"[\r\n]", data)
        lines = [line[-KEPT:] for line in lines if line.strip()]
        return [self._id_in(line.decode("ascii", "replace")) or line for line in lines], rest[-KEPT:]

    def _id_in(self, line: str) -> str | None:
        labelled = any(label.search(line) for label in (LABEL, *LABELLED))
        if not labelled and (
            DUMP_ROW.fullmatch(line) or (self._in_a_dump and re.fullmatch(r"[\s:0-9a-fA-Fx]*", line))
        ):
            return None
        uid = _plain_id(line) or _buried_id(COLOUR.sub("", line))
        self._in_a_dump = not uid and bool(DUMP_BEGINS.match(line))
        if not (uid and self._latest and _in_decimal(uid, self._latest)):
            self._latest = uid or self._latest
        return uid and self._latest


def _plain_id(line: str) -> str | None:
    return parse_uid(LABEL.split(line)[-1])


def _buried_id(line: str) -> str | None:
    if LEAVING.search(line):
        return None
    for found in (each for label in LABELLED for each in label.finditer(line)):
        damaged = not line[found.end() : found.end() + 4].isascii()
        if not damaged and (uid := _id_of(found[1])):
            return uid
    alone = ALONE.fullmatch(line)
    return _id_of(alone[1]) if alone and len(alone[1]) >= SHORTEST_ALONE else None


def _id_of(value: str) -> str | None:
    value = re.sub("['\"]", "", value)
    if uid := parse_uid(value):
        return uid
    numbers, digits = re.split(r"[ ,:-]+", value), value.lower().removeprefix("0x")
    if len(numbers) > 1:
        in_bytes = all(each.isdigit() and int(each) < 256 for each in numbers)
        return uid_of(bytes(map(int, numbers))) if in_bytes else None
    if digits.isdigit():
        return padded(digits)
    # Twelve digits are a fob's frame. Seven or thirteen have lost the zero that an id began with.
    return em4100_id(digits) if len(digits) == 12 else parse_uid(f"0{digits}")


def _in_decimal(uid: str, before: str) -> bool:
    """Whether the line only repeats the id before it, as a number."""
    raw = bytes.fromhex(before)
    parts = (raw, raw[:4], raw[-4:], raw[-3:])
    return uid.isdigit() and any(
        int(uid) in (int.from_bytes(p, "big"), int.from_bytes(p, "little")) for p in parts
    )
