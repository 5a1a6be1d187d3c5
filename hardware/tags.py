"""Tag ids. The one spelling is upper-case hex with no separators, as in 0419EEB2757181."""

import re

SIZES = (4, 5, 7, 8, 10)  # bytes: 13.56 MHz cards have 4, 7 or 10, vicinity cards 8, and 125 kHz ones 5


def uid_of(raw: bytes) -> str | None:
    """The id that these bytes spell, or None for what no tag has and readers make out of noise."""
    if len(raw) not in SIZES or set(raw) in ({0x00}, {0xFF}):
        return None
    return raw.hex().upper()


def parse_uid(text: str) -> str | None:
    """Reads an id in either letter case: run together, or as separate bytes that need no padding."""
    pieces = [piece.removeprefix("0x") for piece in re.split(r"[ \t:,-]+", text.strip().lower())]
    if len(pieces) > 1:
        if not all(0 < len(piece) <= 2 for piece in pieces):
            return None
        pieces = [piece.zfill(2) for piece in pieces]
    digits = "".join(pieces)
    return uid_of(bytes.fromhex(digits)) if re.fullmatch(r"(?:[0-9a-f]{2})+", digits) else None


def padded(digits: str) -> str | None:
    """A steady id for a number of no id's length: its own digits, after enough zeros."""
    size = next((2 * size for size in SIZES[1:] if 2 * size >= len(digits)), 0)
    return parse_uid(digits.zfill(size))


def is_phone(uid: str) -> bool:
    """Whether it could be one that a phone makes up anew each time. One fob in 256 has one like it."""
    return len(uid) == 8 and uid.startswith("08")
