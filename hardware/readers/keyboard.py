"""A USB reader that poses as a keyboard, and types an id."""

import re
from collections import deque
from math import inf

from hardware.clock import Clock
from hardware.readers.driver import Driver, Sighting
from hardware.tags import padded, parse_uid, uid_of

PAUSE = 2.0  # seconds after which earlier keys were somebody's fingers, or a scan cut short
QUICK = 0.1  # seconds a key: no slower than this, it is a reader that types
SILENCE = 0.5  # after which such a reader has finished, though it typed no Enter
LONGEST = 60
FEWEST_DIGITS = 5


def plain_uid(text: str) -> str | None:
    """Ten decimal digits are four bytes, lowest first. Some models can be set to type hex instead."""
    if len(text) == 10 and text.isascii() and text.isdigit() and int(text) < 2**32:
        return uid_of(int(text).to_bytes(4, "little"))
    return parse_uid(text)


def typed_uid(text: str) -> str | None:
    """Also between a prefix and a suffix, and without its leading zeros."""
    numbers = re.findall(rf"[0-9]{{{FEWEST_DIGITS},}}", text)
    in_hex = re.findall(r"(?:[0-9a-f]{2}[ :-]){3,}[0-9a-f]{2}|[0-9a-f]{8,}", text.lower().replace("uid", " "))
    if uid := next(filter(None, map(plain_uid, (text, *in_hex))), None):
        return uid
    return plain_uid(numbers[0].zfill(10)) or padded(numbers[0]) if len(numbers) == 1 else None


class KeyboardReader(Driver):
    repeats = False
    sees_phones = False  # most are for 125 kHz fobs, and their first byte is the one that varies most

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._keys: deque[tuple[str, float]] = deque(maxlen=4096)
        self._typed: list[tuple[str, float]] = []

    def type(self, char: str, at: float) -> None:
        """Takes a key on the caller's thread."""
        if char:
            self._keys.append((char, at))

    def look(self) -> list[Sighting]:
        found: list[Sighting] = []
        while self._keys:
            char, at = self._keys.popleft()
            found += self._timed_out(at)
            if char in "\r\n" or (char == "\t" and len(self._typed) >= FEWEST_DIGITS and self._uid()):
                found += self._finish(self._uid())
            else:
                self._typed = [*self._typed, (char, at)][-LONGEST:]
                self.due = at + (SILENCE if self._quick() else PAUSE)
        return found + self._timed_out(self._clock.now())

    def _quick(self) -> bool:
        return self._typed[-1][1] - self._typed[0][1] < QUICK * (len(self._typed) - 1)

    def _text(self) -> str:
        return "".join(char for char, _at in self._typed)

    def _uid(self) -> str | None:
        return typed_uid(self._text())

    def _timed_out(self, now: float) -> list[Sighting]:
        if now < self.due:
            return []
        if self._quick() and (uid := self._uid()):
            return self._finish(uid)
        self.due = self._typed[-1][1] + PAUSE
        return self._finish(None) if now >= self.due else []

    def _finish(self, uid: str | None) -> list[Sighting]:
        text, self._typed, self.due = self._text(), [], inf
        return [uid or text.encode(errors="replace")] if text.strip() else []
