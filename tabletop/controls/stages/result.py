"""The tally: part by part, last place first, and then the winner."""

import math

from engine import View
from hardware.lights import Light
from tabletop.controls.dialogs import keyboard, sharing
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.results import counted, ordinal
from tabletop.scene import Bar, Button, Centre, Panel, Tally, Winner, do
from tabletop.tunes import Tune

PARTS = {"place": "Place", "size": "Cards", "first": "Grand Prize", "second": "Runner-Up", "judges": "Judges"}
ROW_SECONDS = 1.5
ROW_PAUSE = 0.4
SUSPENSE = 0.8
SPOTLIGHT = 3.0


class Result(GameStage):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        self.pitch = self.setup.edition == "pitch"
        self.winner_only = table.options.winner_only or len(self.view.order) < 2
        self.opened = self.opened if before else -math.inf
        last_row = self.opened if self.winner_only else self.starts(self.view.ranking[0])
        self.crowning = last_row + ROW_SECONDS + ROW_PAUSE
        self.crowned = before is None

    def tick(self) -> bool:
        if self.crowned or not self.moment.reached(self.crowning):
            return False
        self.crowned = True
        if self.view.winner:
            self.table.tunes.append(Tune.WINNER)
        return True

    def starts(self, seat: int) -> float:
        """The top two build up together, or the runner-up's row would give the winner away."""
        rank = max(1, self.view.ranking.index(seat))
        return (
            self.opened
            + (len(self.view.ranking) - 1 - rank) * (ROW_SECONDS + ROW_PAUSE)
            + SUSPENSE * (rank == 1)
        )

    def points(self, seat: int) -> str:
        return counted(self.view.seats[seat].score or 0, "vote" if self.pitch else "point")

    def absent(self, seat: int) -> bool:
        return False

    def panel(self, seat: int) -> Panel:
        view, player = self.view, self.view.seats[seat]
        points = self.points(seat)
        rank = view.ranking.index(seat) + 1 if seat in view.ranking else 0
        standing = f"{ordinal(rank)}: {points}" if rank and not self.winner_only else "Thanks for playing"
        if not self.crowned:
            known = rank > 2 and not self.winner_only and self.moment.reached(self.starts(seat) + ROW_SECONDS)
            return self.show(seat, standing if known else "And the winner is…")
        won = seat == view.winner
        title = (
            (
                Button(
                    "New title" if player.title else "Add a title",
                    do(keyboard.ask_title, self.table, self.match, seat),
                ),
            )
            if rank
            else ()
        )
        return self.show(
            seat,
            ("You win!" if self.winner_only else f"You win: {points}") if won else standing,
            "Hold to play again",
            Light.WINNER if won else Light.OFF,
            hold=do(self.table.end_game),
            row=title,
        )

    def centre(self) -> Centre:
        view = self.view
        if view.winner is None:
            return Winner(None, "No stories", "Hold your button to try again")
        if self.crowned and (self.winner_only or not self.moment.reached(self.crowning + SPOTLIGHT)):
            return Winner(
                view.winner, self.name(view.winner), self.reason(), self.moment.glide(self.crowning, 1.2)
            )
        if self.winner_only:
            return Winner(None, "And the winner is…", "", 0.0)
        legend = {"first": "Votes"} if self.pitch else dict(list(PARTS.items())[: 5 if view.jury else 4])
        bars = [self.bar(seat, list(legend)) for seat in view.ranking]
        if not self.crowned:
            bars[:2] = sorted(bars[:2], key=lambda bar: bar.seat)
        return Tally(
            tuple(legend.values()), tuple(bars), max(1, view.seats[view.winner].score or 0), self.crowned
        )

    def bar(self, seat: int, parts: list[str]) -> Bar:
        each = ROW_SECONDS / len(parts)
        shown = sum(self.moment.glide(self.starts(seat) + index * each, each) for index in range(len(parts)))
        points = tuple(getattr(self.view.seats[seat].parts, part) for part in parts)
        return Bar(seat, self.name(seat), points, shown)

    def reason(self) -> str:
        first, *others = (self.view.seats[seat] for seat in self.view.ranking)
        if not others:
            return "wins with the only story"
        if self.winner_only and not first.title:
            return "wins!"
        if first.score == others[0].score and not self.winner_only:
            return "wins the tie by finishing first"
        return (
            f"wins with “{first.title}”" if first.title else f"wins with {self.points(self.view.ranking[0])}"
        )

    def corner(self) -> Button | None:
        if not self.crowned or not self.view.order:
            return None
        return Button(
            "Take it home", do(sharing.take_home, self.table, (self.setup.id or "",)), style="primary"
        )

    def rule(self) -> tuple[str, str]:
        points = (
            "The story with the most fingers wins."
            if self.pitch
            else "A story scores its place card, 1 for each of its cards, 3 for a Grand Prize, 1 for a "
            "Runner-Up and 2 for a judge."
        )
        return "The result", (
            f"{points} A tie goes to whoever finished writing first.\n"
            "Name your story, take the storybook home on your phone, and hold your button to play again."
        )
