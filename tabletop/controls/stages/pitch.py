"""Pitch writing: one turn after another. A later seat may catch up with turns that nobody tapped for."""

from collections.abc import Iterator
from functools import partial

from engine import Command, Finish, Ready
from hardware.lights import Light
from tabletop.controls.stages.writing import WritingStage
from tabletop.match.events import Awaited, Event
from tabletop.scene import Centre, Panel, Ring
from tabletop.text.messages import _

ASKING = 12.0  # seconds


class PitchStage(WritingStage):
    ahead: tuple[Ready | Finish, float] | None = None  # a move out of turn, and when it was made

    def panel(self, seat: int) -> Panel:
        view, player = self.view, self.view.seats[seat]
        (turn,) = view.waiting_for
        if not player.writing:
            return self.out_panel(seat)
        if seat != turn:
            return self.waiting_panel(seat, self.name(turn))
        prompt = _("You start: draw 1, discard 1") if self.dealing else _("Your turn: draw 1, discard 1")
        hint = _("Tap: end turn · Hold: take the {place}", place=view.next_place)
        if view.final_turn:
            prompt = _("Last turn: draw 1, discard 1")
            hint = _("Tap: end turn and take the {place}", place=view.next_place)
        tap, hold = self.giving(Ready(seat)), self.giving(Finish(seat))
        return self.show(seat, prompt, hint, Light.AWAITED, look="lit", tap=tap, hold=hold)

    def waiting_panel(self, seat: int, on_turn: str) -> Panel:
        if (move := self.early_move()) and move.seat == seat:
            hint = _("Tap: yes, and so have I")
            if isinstance(move, Finish):
                hint = _("Tap: yes, and I take the {place}", place=self.view.next_place)
            yes = self.offer(seat, "catch-up", lambda: self.give_all(self.catching_up(move)))
            return self.show(seat, _("Has {name} played?", name=on_turn), hint, Light.AWAITED, tap=yes)
        prompt = _("Keep {count} cards in hand", count=self.view.seats[seat].hand)
        hint = _("{name}'s turn", name=on_turn)
        if self.dealing:
            prompt, hint = _("Pick up your 5 cards"), _("{name} starts", name=on_turn)
        latest = self.match.game.latest()
        just_played = isinstance(latest, Ready) and latest.seat == seat
        tap = None if just_played else self.offer(seat, "ready-early", partial(self.ask, Ready(seat)))
        hold = self.offer(seat, "finish-early", partial(self.ask, Finish(seat)))
        return self.show(seat, prompt, hint, tap=tap, hold=hold, row=self.own_row(seat))

    def early_move(self) -> Ready | Finish | None:
        return self.ahead[0] if self.ahead and not self.timers.reached(self.ahead[1] + ASKING) else None

    def tick(self) -> bool:
        """A hold for a Number stands, if those before it catch up by themselves."""
        move = self.early_move()
        if not isinstance(move, Finish) or self.view.waiting_for != (move.seat,) or self.match.paused:
            return False
        self.ahead = None
        self.pressed(move)
        return True

    def ask(self, move: Ready | Finish) -> None:
        self.ahead = (move, self.timers.now)
        self.ui.notes.clear(move.seat)

    def catching_up(self, move: Ready | Finish) -> Iterator[Command]:
        self.ahead = None
        while (turn := self.match.accepted.view.waiting_for[0]) != move.seat:
            yield Ready(turn)
        yield move

    def follow(self, event: Event) -> None:
        super().follow(event)
        if isinstance(event, Awaited) and self.ahead and isinstance(self.ahead[0], Ready):
            self.ahead = None

    def centre(self) -> Centre:
        view = self.view
        (turn,) = view.waiting_for
        if self.dealing:
            return self.layout()
        heading = _("Last turn") if view.final_turn else _("Writing")
        tip = _("Keep a card of every kind. Like your hand? Hold instead of drawing.")
        return Ring(self.wedges(turn.__eq__), view.next_place, heading, _("Over to"), self.name(turn), tip)

    def rule(self) -> tuple[str, str]:
        return _("Writing: in turns"), _(
            "Your hand is your story, so keep at least one card of each kind. On your turn draw a card of "
            "any kind, from a pile or the discards, and discard one. Or swap your whole hand. Then tap.\n"
            "Happy with your hand? Spend your turn on a hold, and take a Number. Everyone still writing "
            "then adds a card. The lowest Number wins a tie.\n"
            "The last writer gets one more turn. If a tap is forgotten, the next player can catch up."
        )
