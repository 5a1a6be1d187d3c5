"""From sightings to presentations: repeats, dropped polls and removal, for every kind of reader."""

from collections.abc import Sequence
from math import inf

from hardware.inputs import Crowded, Input, Resting, Scan
from hardware.readers.driver import CROWD

GONE = 0.5  # seconds unseen after which a card has been lifted
LYING = 3.0  # seconds after which a card has been left lying
ALREADY_THERE = 0.3  # a card seen this soon after the first look was not presented
CROWD_LOOKS = 3  # one card at the edge of the field garbles a look or two as well


class Presence:
    def __init__(self, seat: int | None, source: int) -> None:
        self._seat, self._source = seat, source
        self._first: dict[str, float] = {}
        self._last: dict[str, float] = {}
        self._crowded_looks = 0
        self._resting = False
        self._trusted_from = -inf

    @property
    def due(self) -> float:
        """When a look that finds nothing would mean that a card has gone."""
        return min(self._last.values(), default=inf) + GONE

    def begin(self, now: float) -> None:
        """The reader has not been watched, so what it sees first may have been there all along."""
        self._trusted_from = now + ALREADY_THERE

    def hold(self, now: float) -> None:
        """The reader could not see, so no card is taken to have gone."""
        self._last = dict.fromkeys(self._last, now)

    def see(self, uids: Sequence[str], now: float, listening: bool) -> list[Input]:
        news: list[Input] = []
        for uid in uids:
            if uid == CROWD:
                self.hold(now)
                self._crowded_looks += 1
                if self._crowded_looks == CROWD_LOOKS:
                    news.append(Crowded(self._seat, now))
            elif uid not in self._last and now >= self._trusted_from:
                news.append(Scan(self._seat, uid, now, self._source))
            self._first.setdefault(uid, now)
            self._last[uid] = now
        self._forget(now)
        lying = listening and any(last - self._first[uid] >= LYING for uid, last in self._last.items())
        return (news if listening else []) + self._rest(lying, now)

    def clear(self, now: float) -> list[Input]:
        """The reader is not being watched any more."""
        self._forget(inf)
        return self._rest(False, now)

    def _forget(self, now: float) -> None:
        for uid in [uid for uid, last in self._last.items() if now >= last + GONE]:
            del self._first[uid], self._last[uid]
        if CROWD not in self._last:
            self._crowded_looks = 0

    def _rest(self, resting: bool, now: float) -> list[Input]:
        changed, self._resting = resting != self._resting, resting
        return [Resting(self._seat, resting, now)] if changed else []
