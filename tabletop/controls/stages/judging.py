"""The listeners' turn, before anybody looks at their prizes: one at a time, or by a show of hands."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine import Command, Jury, Skip, Undo, Verdict
from engine.counting import Prizes
from engine.setup import MAX_JURY
from tabletop.controls.stages.counting import CountingStage
from tabletop.controls.ui import Ui
from tabletop.match.match import Match
from tabletop.scene import Button, Dialog, Panel
from tabletop.text.messages import _

A_QUEUE = 4  # judges, from which a show of hands comes first


class JudgingStage(CountingStage):
    def __init__(self, ui: Ui, match: Match) -> None:
        super().__init__(ui, match)
        self.by_hands = self.view.verdicts_due >= A_QUEUE or bool(self.counted("first"))
        self.chosen: int | None = None

    @property
    def prizes(self) -> Prizes:
        return Prizes(self.view.verdicts_due, 0, dict.fromkeys(self.got, MAX_JURY))

    def total(self, of: str, counted: int, due: int) -> str:
        return _("Hands: {counted} of {due}", counted=counted, due=due)

    def panel(self, seat: int) -> Panel:
        if self.by_hands:
            return self.hands_panel(seat, _("How many hands for you?"))
        hint = (
            _("Don't look at your pile yet") if self.setup.ballots == "cards" else _("The tally comes next")
        )
        return self.show(seat, _("Let the judges choose"), hint)

    def switch(self) -> Button:
        label = _("One at a time") if self.by_hands else _("Show of hands")
        return self.ui.button("hands", label, partial(setattr, self, "by_hands", not self.by_hands))

    def centre(self) -> Dialog:
        view = self.view
        if self.by_hands:
            dialog = self.totals(
                _("Call each story in turn. Each judge raises a hand for one."), self.switch()
            )
            return replace(dialog, items=self.reminders(view.order), progress=None)
        title = _("Judge {number} of {count}", number=view.jury - view.verdicts_due + 1, count=view.jury)
        return Dialog(title, _("Touch your favourite story."), facing=self.facing)

    def secret(self) -> Dialog | None:
        if self.match.paused or self.by_hands:
            return None
        marks = {self.chosen: _("Your vote")} if self.chosen else {}
        items = self.reminders(self.view.order, partial(setattr, self, "chosen"), marks)
        cast = partial(self.cast, self.chosen) if self.chosen and not self.match.unsaved else None
        confirm = self.ui.button("confirm", _("Confirm"), cast, style="primary")
        return replace(self.centre(), items=items, footer=(self.switch(), confirm))

    def rule(self) -> tuple[str, str]:
        worth = (
            _("Each judge gives one story a vote.")
            if self.pitch
            else _("Each judge gives one story 2 points.")
        )
        return _("Judging"), worth + " " + _(
            "They choose in secret, one at a time, or all together by a show of hands, which each author "
            "counts on their own panel.\n"
            "Players leave any prize cards face down until the judges are done."
        )

    def cast(self, seat: int) -> None:
        self.give(Verdict(seat))
        self.chosen = None

    def skip(self) -> None:
        if self.by_hands and self.view.jury - self.view.verdicts_due + self.counted("first") > MAX_JURY:
            self.ui.notes.say(_("A jury has 0 to {most} people.", most=MAX_JURY), *self.view.seats)
            return
        self.give_all(self.shown_hands() if self.by_hands else [Skip("judging")])

    def shown_hands(self) -> Iterator[Command]:
        hands = [Verdict(seat) for seat, got in self.got.items() for _hand in range(got["first"])]
        if (extra := len(hands) - self.view.verdicts_due) > 0:
            yield from self.seating(self.view.jury + extra)
        yield from hands
        if extra < 0:
            yield Skip("judging")

    def seating(self, jury: int) -> Iterator[Command]:
        """More hands than judges count too. A jury is fixed once voting closes, so it grows just before."""
        match, struck = self.match, []
        while match.accepted.view.phase == "judging" and (move := match.accepted.latest()):
            struck.append(move)
            yield Undo()
        yield from (Jury(jury), *reversed(struck))
