"""Each author counts what their story got. Nothing goes to the engine until it says that the totals fit."""

import math
from functools import partial

from engine import Count, Received, Skip
from engine.state import PhaseName
from engine.voting import Counts, Miscount, Prizes
from hardware.lights import Light
from tabletop.controls.dialogs.seat import SIZES
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.ui import Ui
from tabletop.match.events import Cue, Event, ResultUndone, SizeChanged
from tabletop.match.match import Match
from tabletop.scene import Banner, Button, Centre, Dialog, Panel, Ring
from tabletop.text.messages import N_, _, ngettext

GO, POINTED = 4, 5  # the beats after 1, 2 and 3
BEAT = 0.9
QUESTIONS = {
    "size": N_("How many cards in your story?"),
    "first": N_("How many Grand Prizes?"),
    "second": N_("How many Runner-Ups?"),
}


class CountingStage(GameStage):
    def __init__(self, ui: Ui, match: Match) -> None:
        super().__init__(ui, match)
        self.asked = ["first", "second"] if self.prizes.second else ["first"]
        if not self.pitch and self.setup.scan == "told":
            self.asked.insert(0, "size")
        self.answers = {
            n: {"size": self.view.seats[n].size, "first": 0, "second": 0} for n in self.view.order
        }
        self.confirmed = dict.fromkeys(self.answers, 0)  # how many of the questions
        self.count_from, self.beat = -math.inf, POINTED

    def enter(self, after: PhaseName | None) -> None:
        # A count of three belongs to the moment when the last hand goes up, not to a restart or an undo.
        if self.pitch and after == "voting":
            self.count_from, self.beat = self.timers.now, 0

    def follow(self, event: Event) -> None:
        if isinstance(event, SizeChanged) and event.seat in self.answers:
            self.answers[event.seat]["size"] = event.size
        elif isinstance(event, ResultUndone):
            for seat in self.answers.keys() & event.scores:
                self.answers[seat] |= {
                    "first": event.scores[seat].firsts,
                    "second": event.scores[seat].seconds,
                }

    @property
    def prizes(self) -> Prizes:
        assert self.view.prizes
        return self.view.prizes

    @property
    def counts(self) -> Counts:
        return {seat: (each["first"], each["second"]) for seat, each in self.answers.items()}

    @property
    def awaited(self) -> list[int]:
        return [seat for seat, confirmed in self.confirmed.items() if confirmed < len(self.asked)]

    def absent(self, seat: int) -> bool:
        return super().absent(seat) and seat not in self.answers

    def tick(self) -> bool:
        if self.beat == POINTED or not self.timers.reached(self.count_from + self.beat * BEAT):
            return False
        self.beat += 1
        if self.beat <= GO:
            self.ui.announce(Cue.GO if self.beat == GO else Cue.BEAT)
        return True

    def panel(self, seat: int) -> Panel:
        if 0 < self.beat <= GO:
            return self.show(seat, _("GO! Point!") if self.beat == GO else f"{self.beat}…", look="cue")
        if seat not in self.answers:
            return self.show(seat, _("Keep pointing") if self.pitch else _("Wait for the count"))
        answers, confirmed = self.answers[seat], self.confirmed[seat]
        if confirmed == len(self.asked):
            start = 0 if self.awaited else self.asked.index("first")
            again = self.offer(seat, f"again-from-{self.asked[start]}", partial(self.go_to, seat, start))
            return self.show(seat, self.summary(answers), _("Tap to count again"), Light.READY, tap=again)
        question = self.asked[confirmed]
        allowed = SIZES if question == "size" else range(self.prizes.most[seat] + 1)
        put = partial(answers.__setitem__, question)
        tap = self.offer(seat, question, partial(self.go_to, seat, confirmed + 1))
        row = (self.ui.stepper(tap, "", answers[question], allowed, put), Button(tap, _("OK")))
        prompt = _("How many point at you?") if self.pitch else _(QUESTIONS[question])
        return self.show(seat, prompt, _("Tap when it is right"), Light.AWAITED, tap=tap, row=row)

    def summary(self, answers: dict[str, int]) -> str:
        if self.pitch:
            return ngettext("{count} finger", "{count} fingers", answers["first"])
        if "size" in self.asked:
            return _("{size} cards\n{first} Grand, {second} Runner-Up", **answers)
        return _("{first} Grand, {second} Runner-Up", **answers)

    def centre(self) -> Centre:
        if 0 < self.beat <= GO:
            grown = self.timers.glide(self.count_from + (self.beat - 1) * BEAT, 0.2)
            return Banner(_("GO!") if self.beat == GO else str(self.beat), grown)
        if self.awaited or self.match.unsaved:
            wedges = tuple((seat, seat not in self.awaited) for seat in self.answers)
            heading = _("Keep pointing") if self.pitch else _("Count up")
            tip = "" if self.pitch else _("Each story card is a point. Then turn up your prizes.")
            return Ring(
                wedges, None, heading, _("Waiting for") * bool(self.awaited), self.names(self.awaited), tip
            )
        footer = (
            self.ui.button("regardless", _("Go on regardless"), self.skip, style="danger"),
            self.ui.button("recount", _("Count again"), self.recount, style="primary"),
        )
        text = _("Tap your panel if it is wrong. If you go on regardless, the missing votes go to nobody.")
        if losers := [
            seat for seat, kept in self.prizes.trimmed(self.counts).items() if kept != self.counts[seat]
        ]:
            words = N_(
                "Tap your panel if it is wrong. If you go on regardless, the extra votes come off {names}."
            )
            text = _(words, names=self.names(losers))
        return Dialog(self.describe(self.prizes.miscount(self.counts)), text, footer=footer)

    def describe(self, wrong: Miscount | None) -> str:
        if wrong is None:  # a change in who voted has made the numbers fit
            return _("Count up")
        if isinstance(wrong.of, int):
            words = N_("Recount: {name} has {count} prizes; {most} is the most")
            return _(words, name=self.name(wrong.of), count=wrong.counted, most=wrong.allowed)
        prizes = ngettext("{count} Runner-Up", "{count} Runner-Ups", wrong.counted)
        if self.pitch:
            prizes = ngettext("{count} finger", "{count} fingers", wrong.counted)
        elif wrong.of == "first":
            prizes = ngettext("{count} Grand Prize", "{count} Grand Prizes", wrong.counted)
        return ngettext(
            "Recount: {prizes}, {count} voter",
            "Recount: {prizes}, {count} voters",
            wrong.allowed,
            prizes=prizes,
        )

    def rule(self) -> tuple[str, str]:
        how = _("Set each number with − and +, then tap. The tally starts when the totals match the voters.")
        what = _(
            "Turn up the cards on your story. You score your place card, 1 for each story card, 3 for "
            "a Grand Prize, 1 for a Runner-Up and 2 for a judge. Dummy cards score nothing."
        )
        if self.pitch:
            what = _("Everybody keeps pointing while each author counts the fingers.")
        return _("Counting"), f"{what}\n{how}"

    def go_to(self, seat: int, confirmed: int) -> None:
        self.confirmed[seat] = confirmed
        if not self.awaited and not self.prizes.miscount(self.counts):
            self.skip()

    def recount(self) -> None:
        self.confirmed = dict.fromkeys(self.answers, self.asked.index("first"))

    def skip(self) -> None:
        """Closes the count with as much as fits. A number that changes nothing is quietly refused."""
        if self.match.accepted.view.phase != "counting":
            return
        give, counts = self.match.give, self.prizes.trimmed(self.counts)
        for seat, answers in self.answers.items():
            give(Received(seat))  # an undo may have left earlier numbers standing
            if answers["size"] != self.view.seats[seat].size:
                give(Count(seat, answers["size"]))
        for seat, (first, second) in counts.items():
            give(Received(seat, first, second))
        give(Skip("counting"))
