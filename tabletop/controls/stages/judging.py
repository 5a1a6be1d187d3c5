"""Each judge picks a story, before anyone looks at their prize cards."""

from engine import Verdict
from tabletop.controls.stages.stage import GameStage
from tabletop.scene import Button, Panel, Sheet, do


class Judging(GameStage):
    chosen: int | None = None

    def panel(self, seat: int) -> Panel:
        hint = "Don't look at your pile yet" if self.setup.ballots == "cards" else "The tally comes next"
        return self.show(seat, "Let the judges choose", hint)

    def centre(self) -> Sheet:
        view = self.view
        items = tuple(
            Button(
                self.name(seat),
                do(self.pick, seat),
                self.reminder(seat),
                "chosen" if seat == self.chosen else "plain",
                seat,
            )
            for seat in view.order
        )
        confirm = Button("Confirm", do(self.confirm, self.chosen) if self.chosen else None, style="primary")
        title = f"Judge {view.jury - view.verdicts_due + 1} of {view.jury}"
        return Sheet(title, "Touch your favourite story. It gets 2 points.", items, (confirm,))

    def rule(self) -> tuple[str, str]:
        return "Judging", (
            "Each judge touches one story and confirms, which gives it 2 points. Players leave their prize "
            "cards face down until the last judge is done.\n"
            "If a judge has gone, skip the rest from the menu."
        )

    def pick(self, seat: int) -> None:
        self.chosen = seat

    def confirm(self, seat: int) -> None:
        self.table.give(Verdict(seat))
        self.chosen = None
