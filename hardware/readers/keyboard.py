"""A USB reader that poses as a keyboard, and types an id and Enter."""

from collections import deque
from math import inf

from hardware.readers.driver import Driver
from hardware.tags import parse_uid, uid_of

PAUSE = 2.0  # seconds after which earlier keys were somebody's fingers, or a scan cut short
LONGEST = 40


def typed_uid(text: str) -> str | None:
    """Ten decimal digits are four bytes, lowest first. Some models can be set to type hex instead."""
    if len(text) == 10 and text.isascii() and text.isdigit() and int(text) < 2**32:
        return uid_of(int(text).to_bytes(4, "little"))
    return parse_uid(text)


class KeyboardReader(Driver):
    repeats = False

    def __init__(self) -> None:
        self._typed = ""
        self._last_key = -inf
        self._uids: deque[str] = deque()

    def type(self, char: str, at: float) -> bool:
        """Takes a key on the caller's thread, and says whether there is now an id to look at."""
        if at - self._last_key > PAUSE:
            self._typed = ""
        self._last_key = at
        if char not in ("\r", "\n"):
            self._typed = (self._typed + char)[-LONGEST:]
            return False
        uid, self._typed = typed_uid(self._typed), ""
        if uid:
            self._uids.append(uid)
        return uid is not None

    def look(self) -> list[str]:
        return [self._uids.popleft() for _ in range(len(self._uids))]
