"""Pitch writing: one turn after another."""

from engine import STORY_KINDS, Finish, Ready
from hardware.lights import Light
from tabletop.controls.dialogs.undoing import ask_to_undo
from tabletop.controls.stages.stage import GameStage
from tabletop.match.events import Event, HandGrew
from tabletop.scene import Centre, Layout, Panel, Ring
from tabletop.text.messages import _, kind_name


class PitchStage(GameStage):
    @property
    def dealing(self) -> bool:
        return self.match.game.latest() is None

    def panel(self, seat: int) -> Panel:
        view, player = self.view, self.view.seats[seat]
        (turn,) = view.waiting_for
        if not player.writing:
            return self.storyless(seat) if player.place is None else self.out_panel(seat, player.place)
        if seat != turn and self.dealing:
            return self.show(seat, _("Pick up your 5 cards"), _("{name} starts", name=self.name(turn)))
        if seat != turn:
            return self.show(
                seat,
                _("Keep {count} cards in hand", count=player.hand),
                _("{name}'s turn", name=self.name(turn)),
            )
        prompt = _("You start: draw 1, discard 1") if self.dealing else _("Your turn: draw 1, discard 1")
        hint = _("Tap: end turn · Hold: take the {place}", place=view.next_place)
        if view.final_turn:
            prompt, hint = (
                _("Last turn: draw 1, discard 1"),
                _("Tap: end turn and take the {place}", place=view.next_place),
            )
        tap, hold = self.giving(Ready(seat)), self.giving(Finish(seat))
        return self.show(seat, prompt, hint, Light.AWAITED, look="lit", tap=tap, hold=hold)

    def out_panel(self, seat: int, place: int) -> Panel:
        ui, latest, row = self.ui, self.match.game.latest(), []
        if isinstance(latest, Finish) and latest.seat == seat:
            row.append(
                ui.button(f"{seat}/back-in", _("Back in"), ui.opens(ask_to_undo, ui, self.match, seat))
            )
        return self.show(
            seat, _("Take the {place}", place=place), _("Plan how to tell your story"), row=tuple(row)
        )

    def centre(self) -> Centre:
        view = self.view
        (turn,) = view.waiting_for
        if self.dealing:
            steps = (
                _("Shuffle each kind apart. Turn one up beside each pile."),
                _("Stack Numbers 1 to {last}, with the 1 on top.", last=len(view.seats)),
                _("Deal 2 Characters each, and 1 of every other kind."),
            )
            piles = tuple((kind, kind_name(kind)) for kind in STORY_KINDS)
            return Layout(piles, tuple(range(1, len(view.seats) + 1)), steps)
        wedges = tuple((number, number == turn) for number, seat in view.seats.items() if seat.writing)
        heading = _("Last turn") if view.final_turn else _("Writing")
        tip = _("Keep a card of every kind. Like your hand? Hold instead of drawing.")
        return Ring(wedges, view.next_place, heading, _("Over to"), self.name(turn), tip)

    def rule(self) -> tuple[str, str]:
        return _("Writing: in turns"), _(
            "Your hand is your story, so keep at least one card of each kind. On your turn draw a card of "
            "any kind, from a pile or the discards, and discard one. Or swap your whole hand. Then tap.\n"
            "Happy with your hand? Spend your turn on a hold, and take a Number. Everyone still writing "
            "then adds a card. The lowest Number wins a tie.\n"
            "The last writer gets one more turn."
        )

    def follow(self, event: Event) -> None:
        if isinstance(event, HandGrew):
            words = _("Somebody is done. Draw one extra card of any kind, to make {hand}.", hand=event.hand)
            self.ui.notes.say(words, event.seat)
