"""Taking one name out of text, and out of the JSON that holds text."""

import re
import unicodedata
from typing import Any

import msgspec

from engine import read_game_file, shortest_names

NOBODY = "Someone"
# These hold ids and the format's own words: a player called Ready must not take the commands with her.
STRUCTURE = frozenset(
    (
        "do",
        "kind",
        "action",
        "card",
        "missing",
        "phase",
        "edition",
        "scan",
        "ballots",
        "id",
        "evening",
        "started",
    )
)


class Eraser:
    def __init__(self, name: str) -> None:
        self._name = _normal(name.strip())
        self._as_json = _folded(msgspec.json.encode(self._name).decode()[1:-1])

    def may_be_in(self, json: str) -> bool:
        return self._as_json in _folded(json)

    def json(self, text: str) -> str:
        if not self.may_be_in(text):
            return text
        try:
            return msgspec.json.encode(self._walk(msgspec.json.decode(text))).decode()
        except ValueError:
            return self._words(text, re.IGNORECASE)

    def setup(self, text: str) -> str:
        """The shortest name starts in pitch, so that seat is written down before a name changes."""
        erased = self.json(text)
        try:
            setup = read_game_file(text).setup
        except ValueError:
            return erased
        if erased == text or setup.edition != "pitch" or setup.first:
            return erased
        return msgspec.json.encode(
            msgspec.json.decode(erased) | {"first": shortest_names(setup.players)[0]}
        ).decode()

    def seat_names(self, text: str) -> str:
        """The lobby's names by seat, less this one: its seat goes back to having none."""
        try:
            names = msgspec.json.decode(text, type=dict[str, str])
        except ValueError:
            return self.json(text)
        return msgspec.json.encode(
            {seat: name for seat, name in names.items() if not self._is(name)}
        ).decode()

    def card_text(self, text: str) -> str:
        """Only as the name is spelt: forgetting Will leaves "A forged will" alone."""
        return self._words(text, re.NOFLAG)

    def _is(self, name: str) -> bool:
        return _folded(name.strip()) == _folded(self._name)

    def _walk(self, value: Any, key: str = "", in_card: bool = False) -> Any:
        if isinstance(value, dict):
            return {each: self._walk(value[each], each, "kind" in value) for each in value}
        if isinstance(value, list):
            return [self._walk(each, key) for each in value]
        if not isinstance(value, str) or key in STRUCTURE:
            return value
        if key == "name":  # Ana Maria is not Ana
            return NOBODY if self._is(value) else value
        return self.card_text(value) if in_card else self._words(value, re.IGNORECASE)

    def _words(self, text: str, flags: re.RegexFlag) -> str:
        normal = _normal(text)

        def replacement(match: re.Match[str]) -> str:
            start, end = match.span()
            before, after = normal[max(start - 1, 0) : start], normal[end : end + 1]
            return match[0] if _joined(before, match[0][0]) or _joined(match[0][-1], after) else NOBODY

        erased = re.sub(re.escape(self._name), replacement, normal, flags=flags)
        return text if erased == normal else erased


def _joined(left: str, right: str) -> bool:
    """Whether two characters are surely of one word. Scripts with no case may put no space between words."""
    return all(each.isdigit() or each.lower() != each.upper() for each in (left, right))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _folded(text: str) -> str:
    return _normal(text).casefold()
