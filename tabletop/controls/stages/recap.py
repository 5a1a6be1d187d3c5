"""A one-line reminder of each story, before the vote."""

from engine import End
from hardware.lights import Light
from tabletop.controls.stages.riding import Riding, clock_face
from tabletop.scene import Elevator, Panel


class Recap(Riding):
    def panel(self, seat: int) -> Panel:
        if seat != self.teller:
            return self.show(seat, f"{self.name(self.teller)} recaps", self.queue_words(seat))
        left = self.left()
        hint = "Tap when done" if left is None else f"Tap when done: {clock_face(left)}"
        return self.show(
            seat, "Recap your story in one line", hint, Light.RIDE, tap=self.giving(End(seat), seat)
        )

    def centre(self) -> Elevator:
        left = self.left()
        heading = self.view.seats[self.teller].title or f"{self.name(self.teller)}'s story"
        clock = "" if left is None else clock_face(left)
        return Elevator(self.teller, heading, "Quick recap", clock, cards=self.faces(), pager=self.pager())

    def rule(self) -> tuple[str, str]:
        timer = f" After the first, each gets {self.setup.recap} seconds." if self.setup.ride else ""
        return "Recap", (
            f"In the same order, remind everybody of your story in a sentence, then tap.{timer}\n"
            "If you all remember them well, skip this from the menu."
        )
