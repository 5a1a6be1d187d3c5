"""Voting with prize cards or raised hands."""

from engine import Ready
from hardware.lights import Light
from tabletop.controls.dialogs.common import jury_stepper
from tabletop.controls.stages.stage import GameStage
from tabletop.results import counted
from tabletop.scene import Centre, Panel, Sheet


class Voting(GameStage):
    def panel(self, seat: int) -> Panel:
        waiting = self.view.waiting_for
        pitch = self.setup.edition == "pitch"
        if seat not in waiting:
            words = (
                ("Keep your hand up", "Point on GO")
                if pitch
                else ("Voted", "Don't look at your own pile yet")
            )
            return self.show(seat, *words, Light.READY)
        tap = self.giving(Ready(seat), seat)
        if pitch:
            return self.show(
                seat, "Pick a favourite, not yours", "Raise your hand and tap", Light.AWAITED, tap=tap
            )
        if seat == waiting[0]:
            return self.show(
                seat, "Lay your prizes face down, then tap", self.prizes(seat), Light.AWAITED, tap=tap
            )
        return self.show(
            seat, f"After {self.name(waiting[0])}: lay yours, then tap", self.prizes(seat), tap=tap
        )

    def prizes(self, seat: int) -> str:
        others = len(set(self.view.order) - {seat})
        if others <= 2:
            return "A Grand Prize and a Runner-Up" if others == 2 else "A Grand Prize only"
        return f"Grand Prize, Runner-Up, {counted(others - 2, 'dummy card')}"

    def centre(self) -> Centre:
        if self.setup.edition == "pitch":
            return self.ask_jury("Hands up when you have chosen. On GO, everybody points.")
        return self.ask_jury(
            "One at a time, lay a card face down on each other story: the Grand Prize on the best, "
            "the Runner-Up on the next, and any spare card as a dummy on the rest."
        )

    def ask_jury(self, text: str) -> Sheet:
        return Sheet("Time to vote", text, (jury_stepper(self.table, self.match, "Anyone else voting?"),))

    def rule(self) -> tuple[str, str]:
        if self.setup.edition == "pitch":
            return "Voting: point", (
                "Choose your favourite story, but not your own. Raise your hand and tap. When all hands are "
                "up the box counts 1, 2, 3, GO, and everybody points.\n"
                "Anyone who heard every story may point too: add them under Anyone else voting.\n"
                "Most fingers wins. A tie goes to the lower Number."
            )
        return "Voting: two prizes", (
            "Give a Grand Prize (3 points) and a Runner-Up (1 point) to two stories, neither of them yours. "
            "With prize cards, give every other story a dummy card from the discards, so that nobody can "
            "tell who got what.\n"
            "Anyone who only listened may be a judge, and give 2 points to one story: add them under "
            "Anyone else voting."
        )
