"""From a file's bytes, as any spreadsheet saves them, to text."""

import codecs
import re
import unicodedata
from itertools import pairwise

from tabletop.errors import BadInput

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# What Excel's plain "CSV" is in western Europe and the Americas, on Windows and on a Mac.
WESTERN = ("cp1252", "mac_roman")
WESTERN_SIGNS = "\xa0‘’“”„–—…«»¿¡€°·•×©®™"


def decode(data: bytes, encoding: str | None = None) -> str:
    if data.startswith(WORKBOOKS):
        raise BadInput("This is a workbook, not CSV. In the spreadsheet, save or export it as CSV.")
    try:
        text = data.decode(encoding or _unicode_form(data))
    except LookupError:
        raise BadInput(f"There is no text encoding called {encoding}.") from None
    except UnicodeError as error:
        text = _western(data) if encoding is None and _unicode_form(data) == "utf-8" else ""
        if not text:
            raise BadInput(_undecodable(data, error, encoding)) from None
    # Old Macs end lines with CR alone, and DOS ends files with Ctrl-Z.
    return re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a\0"))


def is_unicode(data: bytes) -> bool:
    """If not, `decode` has to guess, and some Czech or Turkish passes for French."""
    try:
        data.decode(_unicode_form(data))
    except UnicodeError:
        return False
    return True


def _unicode_form(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) < 4:
        return "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"


def _western(data: bytes) -> str:
    """The text in a western code page, or nothing: any bytes decode, so it must also read like words."""
    for encoding in WESTERN:
        text = data.decode(encoding, "replace")
        if all(map(_reads_western, set(re.findall(r"[A-Za-z\x80-\U0010ffff]+", text)))):
            return text
    return ""


def _reads_western(word: str) -> bool:
    foreign = [letter for letter in word if not letter.isascii() and letter not in WESTERN_SIGNS]
    if not foreign or word in "£½":
        return True
    latin = all(
        unicodedata.name(letter, "").startswith("LATIN") and letter not in "ÃƒŽ" for letter in foreign
    )
    odd_capital = any(
        before.islower() and letter.isupper() and not letter.isascii() for before, letter in pairwise(word)
    )
    return latin and not odd_capital and not re.search(r"[À-ÖØ-öø-ÿ]{4}", word)


def _undecodable(data: bytes, error: UnicodeError, encoding: str | None) -> str:
    line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return (
        f"line {line}: This is not {encoding or _unicode_form(data).upper()} text. "
        "Save it as CSV UTF-8, or name its encoding, such as --encoding cp1251 (Cyrillic) or cp1253 (Greek)."
    )
