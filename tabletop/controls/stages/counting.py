"""Each author counts what their story got. Nothing goes to the engine until the totals fit."""

import math

from msgspec import Struct

from engine import Count, Received, Skip, View
from engine.scoring import MAX_STORY, MIN_STORY
from engine.voting import Prizes
from hardware.lights import Light
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.results import counted
from tabletop.scene import Banner, Button, Centre, Do, Panel, Ring, Sheet, do, stepper
from tabletop.tunes import Tune

BEATS = ("1", "2", "3", "GO!", None)
BEAT = 0.9
QUESTIONS = {
    "size": "How many cards in your story?",
    "first": "How many Grand Prizes?",
    "second": "How many Runner-Ups?",
}


class Answers(Struct):
    numbers: dict[str, int]
    confirmed: int = 0


class Counting(GameStage):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        self.pitch = self.setup.edition == "pitch"
        self.asked = ["first", "second"] if self.prizes.second else ["first"]
        if not self.pitch and self.setup.scan == "told":
            self.asked.insert(0, "size")
        self.answers = {seat: self.first_guess(seat, before) for seat in self.view.order}
        # A count of three belongs to the moment when the last hand goes up, not to a restart or an undo.
        self.count_from = self.opened if self.pitch and before and before.phase == "voting" else -math.inf
        self.beats = 0 if self.count_from == self.opened else len(BEATS)

    def first_guess(self, seat: int, before: View | None) -> Answers:
        undone = before.seats[seat].parts if before else None
        first, second = (undone.firsts, undone.seconds) if undone else (0, 0)
        return Answers({"size": self.view.seats[seat].size, "first": first, "second": second})

    @property
    def prizes(self) -> Prizes:
        assert self.view.prizes
        return self.view.prizes

    @property
    def awaited(self) -> list[int]:
        return [seat for seat, each in self.answers.items() if each.confirmed < len(self.asked)]

    def changed(self, before: View) -> None:
        for seat, answers in self.answers.items():
            if self.view.seats[seat].size != before.seats[seat].size:
                answers.numbers["size"] = self.view.seats[seat].size

    def absent(self, seat: int) -> bool:
        return super().absent(seat) and seat not in self.answers

    def beat(self) -> str | None:
        return BEATS[self.beats - 1]

    def tick(self) -> bool:
        if self.beats == len(BEATS) or not self.moment.reached(self.count_from + self.beats * BEAT):
            return False
        self.beats += 1
        if self.beat():
            self.table.tunes.append(Tune.GO if self.beat() == "GO!" else Tune.COUNT)
        return True

    def panel(self, seat: int) -> Panel:
        if beat := self.beat():
            return self.show(seat, "GO! Point!" if beat == "GO!" else f"{beat}…", look="cue")
        if seat not in self.answers:
            return self.show(seat, "Keep pointing" if self.pitch else "Wait for the count")
        answers = self.answers[seat]
        if answers.confirmed == len(self.asked):
            again = do(self.go_to, seat, 0 if self.awaited else self.asked.index("first"))
            return self.show(seat, self.summary(answers), "Tap to count again", Light.READY, tap=again)
        question = self.asked[answers.confirmed]
        limits = (MIN_STORY, MAX_STORY) if question == "size" else (0, self.prizes.most[seat])
        number = stepper("", answers.numbers[question], *limits, Do(answers.numbers.__setitem__, (question,)))
        prompt = "How many point at you?" if self.pitch else QUESTIONS[question]
        tap = do(self.go_to, seat, answers.confirmed + 1)
        return self.show(
            seat, prompt, "Tap when it is right", Light.AWAITED, tap=tap, row=(number, Button("OK", tap))
        )

    def summary(self, answers: Answers) -> str:
        first, second = answers.numbers["first"], answers.numbers["second"]
        size = f"{answers.numbers['size']} cards\n" if "size" in self.asked else ""
        return counted(first, "finger") if self.pitch else f"{size}{first} Grand, {second} Runner-Up"

    def centre(self) -> Centre:
        if beat := self.beat():
            return Banner(beat, grown=self.moment.glide(self.count_from + (self.beats - 1) * BEAT, 0.2))
        if self.awaited:
            wedges = tuple((seat, seat not in self.awaited) for seat in self.answers)
            heading = "Keep pointing" if self.pitch else "Count up"
            return Ring(
                wedges,
                None,
                heading,
                "Waiting for",
                self.names(self.awaited),
                "" if self.pitch else "Each story card is a point. Then turn up your prizes.",
            )
        footer = (
            Button("Go on regardless", do(self.submit), style="danger"),
            Button("Count again", do(self.recount), style="primary"),
        )
        text = f"Tap your panel if it is wrong. If you go on regardless, {self.cost_of_going_on()}."
        return Sheet(f"Recount: {self.mismatch()}", text, footer=footer)

    def rule(self) -> tuple[str, str]:
        how = "Set each number with − and +, then tap. The tally starts when the totals match the voters."
        if self.pitch:
            return "Counting", f"Everybody keeps pointing while each author counts the fingers.\n{how}"
        return "Counting", (
            "Turn up the cards on your story. You score your place card, 1 for each story card, 3 for "
            f"a Grand Prize, 1 for a Runner-Up and 2 for a judge. Dummy cards score nothing.\n{how}"
        )

    def mismatch(self) -> str | None:
        nouns = {"first": "finger" if self.pitch else "Grand Prize", "second": "Runner-Up"}
        for key, given in (("first", self.prizes.first), ("second", self.prizes.second)):
            total = sum(each.numbers[key] for each in self.answers.values())
            if total != given:
                return f"{counted(total, nouns[key])}, {counted(given, 'voter')}"
        for seat, each in self.answers.items():
            held, most = each.numbers["first"] + each.numbers["second"], self.prizes.most[seat]
            if held > most:
                return f"{self.name(seat)} has {held} prizes; {most} is the most"
        return None

    def go_to(self, seat: int, confirmed: int) -> None:
        self.answers[seat].confirmed = confirmed
        if not self.awaited and not self.mismatch():
            self.submit()

    def recount(self) -> None:
        for answers in self.answers.values():
            answers.confirmed = self.asked.index("first")

    def skip(self) -> None:
        self.submit()

    def fitted(self) -> list[Received]:
        """The numbers on the panels, less any votes too many, which come off the last stories."""
        prizes, fitted = self.prizes, []
        firsts, seconds = prizes.first, prizes.second
        for seat, answers in self.answers.items():
            first = min(answers.numbers["first"], firsts, prizes.most[seat])
            second = min(answers.numbers["second"], seconds, prizes.most[seat] - first)
            firsts, seconds = firsts - first, seconds - second
            fitted.append(Received(seat, first, second))
        return fitted

    def cost_of_going_on(self) -> str:
        losers = [
            each.seat
            for each, answers in zip(self.fitted(), self.answers.values(), strict=True)
            if (each.first, each.second) != (answers.numbers["first"], answers.numbers["second"])
        ]
        return (
            f"the extra votes come off {self.names(losers)}" if losers else "the missing votes go to nobody"
        )

    def submit(self) -> None:
        """Closes the count with as much as fits. A number that changes nothing is quietly refused."""
        give, fitted = self.match.give, self.fitted()
        for seat, answers in self.answers.items():
            give(Received(seat))  # an undo may have left earlier numbers standing
            if answers.numbers["size"] != self.view.seats[seat].size:
                give(Count(seat, answers.numbers["size"]))
        for received in fitted:
            give(received)
        give(Skip("counting"))
