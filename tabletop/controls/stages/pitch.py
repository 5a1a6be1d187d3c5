"""Pitch writing: one turn after another."""

from engine import STORY_KINDS, Finish, Ready, View
from hardware.lights import Light
from tabletop.controls.dialogs import undoing
from tabletop.controls.stages.stage import GameStage
from tabletop.scene import Button, Centre, Layout, Panel, Ring, do


class PitchWriting(GameStage):
    @property
    def dealing(self) -> bool:
        return self.match.game.latest() is None

    def panel(self, seat: int) -> Panel:
        view, player = self.view, self.view.seats[seat]
        (turn,) = view.waiting_for
        if not player.writing:
            if player.place is None:
                return self.storyless(seat)
            latest = self.match.game.latest()
            just_out = isinstance(latest, Finish) and latest.seat == seat
            row = (Button("Back in", do(undoing.ask, self.table, self.match, seat)),) if just_out else ()
            return self.show(seat, f"Take the {player.place}", "Plan how to tell your story", row=row)
        if seat != turn:
            prompt = "Pick up your 5 cards" if self.dealing else f"Keep {player.hand} cards in hand"
            return self.show(seat, prompt, self.name(turn) + (" starts" if self.dealing else "'s turn"))
        number = f"take the {view.next_place}"
        prompt = "You start: draw 1, discard 1" if self.dealing else "Your turn: draw 1, discard 1"
        hint = f"Tap: end turn · Hold: {number}"
        if view.final_turn:
            prompt, hint = "Last turn: draw 1, discard 1", f"Tap: end turn and {number}"
        tap, hold = self.giving(Ready(seat), seat), self.giving(Finish(seat), seat)
        return self.show(seat, prompt, hint, Light.AWAITED, look="lit", tap=tap, hold=hold)

    def centre(self) -> Centre:
        view = self.view
        (turn,) = view.waiting_for
        if self.dealing:
            steps = (
                "Shuffle each kind apart. Turn one up beside each pile.",
                f"Stack Numbers 1 to {len(view.seats)}, with the 1 on top.",
                "Deal 2 Characters each, and 1 of every other kind.",
            )
            piles = tuple((kind, kind.title()) for kind in STORY_KINDS)
            return Layout(piles, tuple(range(1, len(view.seats) + 1)), steps)
        wedges = tuple((number, number == turn) for number, seat in view.seats.items() if seat.writing)
        heading, tip = (
            "Last turn" if view.final_turn else "Writing",
            "Keep a card of every kind. Like your hand? Hold instead of drawing.",
        )
        return Ring(wedges, view.next_place, heading, "Over to", self.name(turn), tip)

    def rule(self) -> tuple[str, str]:
        return "Writing: in turns", (
            "Your hand is your story, so keep at least one card of each kind. On your turn draw a card of "
            "any kind, from a pile or the discards, and discard one. Or swap your whole hand. Then tap.\n"
            "Happy with your hand? Spend your turn on a hold, and take a Number. Everyone still writing "
            "then adds a card. The lowest Number wins a tie.\n"
            "The last writer gets one more turn."
        )

    def changed(self, before: View) -> None:
        for number, seat in self.view.seats.items():
            if (seat.hand or 0) > (before.seats[number].hand or 0):
                self.table.say(
                    number, f"Somebody is done. Draw one extra card of any kind, to make {seat.hand}."
                )
