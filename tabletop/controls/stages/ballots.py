"""Voting on the screen, one voter at a time. Lights and sounds never vary with the choice."""

from engine import Count, View, Vote
from engine.scoring import MAX_STORY, MIN_STORY
from hardware.lights import Light
from tabletop.controls.stages.voting import Voting
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import Button, Centre, Do, Panel, Sheet, do, stepper
from tabletop.tunes import Tune

PRIZES = ("Grand Prize", "Runner-Up")


class Ballots(Voting):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        view = self.view
        nobody_voted = all(seat.left or number in view.waiting_for for number, seat in view.seats.items())
        asked = view.order if self.setup.scan == "told" and nobody_voted else ()
        self.sizes = {seat: view.seats[seat].size for seat in asked}  # still to be confirmed
        self.voter: int | None = None
        self.chosen: list[int] = []

    def changed(self, before: View) -> None:
        for seat in self.sizes:
            if self.view.seats[seat].size != before.seats[seat].size:
                self.sizes[seat] = self.view.seats[seat].size
        if self.voter not in self.view.waiting_for:
            self.open_booth(None)

    def absent(self, seat: int) -> bool:
        return super().absent(seat) and seat not in self.sizes

    def panel(self, seat: int) -> Panel:
        if seat in self.sizes:
            size = stepper("", self.sizes[seat], MIN_STORY, MAX_STORY, Do(self.sizes.__setitem__, (seat,)))
            prompt, tap = "How many cards in your story?", do(self.confirm_size, seat)
            return self.show(
                seat, prompt, "Tap when it is right", Light.AWAITED, tap=tap, row=(size, Button("OK", tap))
            )
        if self.sizes:
            return self.show(seat, "Think of your favourites", "Voting starts in a moment")
        if self.voter == seat:
            return self.show(seat, "Choose in the middle", "Check that nobody is peeking", Light.RIDE)
        if self.voter:
            return self.show(seat, "Eyes shut!", f"{self.name(self.voter)} is voting")
        if seat not in self.view.waiting_for:
            return self.show(seat, "Voted", "Wait for the others", Light.READY)
        tap = do(self.open_booth, seat)
        return self.show(seat, "Tap to vote", "Tell the others to shut their eyes", Light.AWAITED, tap=tap)

    def centre(self) -> Centre:
        if self.sizes:
            return self.ask_jury("First count the cards in your story: each is a point.")
        if self.voter is None:
            return self.ask_jury("Eyes open. One at a time, tap your button and choose in secret.")
        others = [seat for seat in self.view.order if seat != self.voter]
        complete = len(self.chosen) == min(len(PRIZES), len(others))
        given = dict(zip(self.chosen, PRIZES, strict=False))
        items = tuple(
            Button(
                self.name(seat),
                do(self.pick, seat),
                given.get(seat) or self.reminder(seat),
                "chosen" if seat in given else "plain",
                seat,
            )
            for seat in others
        )
        text = (
            "Happy with that?" if complete else f"Touch the story that gets your {PRIZES[len(self.chosen)]}."
        )
        confirm = Button("Confirm", do(self.cast, self.voter) if complete else None, style="primary")
        footer = (Button("Cancel", do(self.open_booth, None)), confirm)
        return Sheet("Everyone else, eyes shut", text, items, footer, facing=self.voter)

    def confirm_size(self, seat: int) -> None:
        size = self.sizes.pop(seat)
        if size != self.view.seats[seat].size:
            self.table.give(Count(seat, size), seat)

    def open_booth(self, voter: int | None) -> None:
        self.voter, self.chosen = voter, []

    def pick(self, seat: int) -> None:
        """Touching a chosen story clears it and what followed it; a third choice changes the Runner-Up."""
        self.chosen = (
            self.chosen[: self.chosen.index(seat)] if seat in self.chosen else [*self.chosen[:1], seat]
        )

    def cast(self, voter: int) -> None:
        self.table.give(Vote(voter, *self.chosen), voter)
        self.open_booth(None)
        self.table.tunes.append(Tune.COUNT)  # for those whose eyes are shut
