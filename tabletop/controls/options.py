"""The table's remembered options. They are stored, so a field added here needs a default."""

from typing import Annotated

from msgspec import Meta, Struct

from engine import Player, Setup
from engine.setup import MAX_JURY, Ballots, Edition, Scanning

LOUDEST = 5


class Options(Struct, frozen=True):
    edition: Edition = "classic"
    scan: Scanning = "told"
    ballots: Ballots = "cards"
    ride: Annotated[int, Meta(ge=0)] = 60
    jury: Annotated[int, Meta(ge=0, le=MAX_JURY)] = 0
    winner_only: bool = False
    volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 3
    mute: bool = False
    calm: bool = False

    @property
    def loudness(self) -> float:
        return 0.0 if self.mute else self.volume / LOUDEST

    def setup(self, players: tuple[Player, ...], first: int) -> Setup:
        classic = self.edition == "classic"
        return Setup(
            edition=self.edition,
            players=players,
            scan=self.scan if classic else "told",
            ballots=self.ballots if classic else "cards",
            jury=self.jury,
            ride=self.ride,
            recap=max(10, self.ride // 6),  # whoever needs a longer ride needs a longer recap too
            first=None if classic else first,
        )
