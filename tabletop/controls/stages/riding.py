"""The elevator as everybody sees it, during a ride or a recap."""

import math

from engine import View
from tabletop.controls.dialogs import stories
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import Button, Face, do

AT_ONCE = 4


class Riding(GameStage):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        self.reset()

    @property
    def teller(self) -> int:
        return self.view.waiting_for[0]

    def reset(self) -> None:
        """A new teller is up."""
        self.first_card = 0
        self.flipped: dict[int, float] = {}

    def changed(self, before: View) -> None:
        if before.waiting_for != self.view.waiting_for:
            self.reset()
            self.table.dialogs.close()
            return
        cards, earlier = self.view.seats[self.teller].cards, before.seats[self.teller].cards
        for index, card in enumerate(cards):
            if card not in earlier:
                self.flipped[index] = self.moment.now
                self.first_card = max(0, index + 1 - AT_ONCE)

    def left(self) -> float | None:
        """Seconds until the deadline, below 0 after it. Books a wake-up for the next whole second."""
        if self.view.deadline is None or self.match.first_recap:
            return None
        left = (self.view.deadline - self.match.clock) / 1000
        if self.match.timing:
            self.moment.reached(self.moment.now + (left % 1 or 1) + 0.001)
        return left

    def faces(self) -> tuple[Face, ...]:
        cards = self.view.seats[self.teller].cards
        first = min(self.first_card, max(0, len(cards) - AT_ONCE))
        return tuple(
            Face(
                card.kind,
                self.table.title(card),
                do(stories.open_card, self.table, self.match, self.teller, index),
                self.moment.glide(self.flipped.get(index, -math.inf), 0.35),
            )
            for index, card in list(enumerate(cards))[first : first + AT_ONCE]
        )

    def pager(self) -> Button | None:
        size = len(self.view.seats[self.teller].cards)
        return Button(f"{size} cards ›", do(self.turn_page, size)) if size > AT_ONCE else None

    def turn_page(self, size: int) -> None:
        self.first_card = self.first_card + AT_ONCE if self.first_card + AT_ONCE < size else 0

    def corner(self) -> Button | None:
        return Button("Pause", do(self.pause)) if self.match.timing else None

    def pause(self) -> None:
        self.match.paused = True

    def queue_words(self, seat: int) -> str:
        order = [each for each in self.view.order if not self.view.seats[each].left]
        return "You are next" if order[order.index(self.teller) + 1 :][:1] == [seat] else ""


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"
