"""Classic writing: everybody plays at once, and draws together."""

import math

from engine import Card, Finish, Play, Ready, Undo, Unready, View
from engine.cards import name_kinds
from hardware.inputs import Pad, Sensor
from hardware.lights import Light
from tabletop.controls.dialogs import undoing
from tabletop.controls.pads import Pads
from tabletop.controls.stack import WHOEVER
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import Banner, Button, Centre, Chips, Layout, Panel, Ring, Sheet, do
from tabletop.tunes import Tune

CUE_SECONDS = 2.0
TOO_SOON = 1.0  # nobody draws and plays this fast, so a tap was meant for the turn before
NUDGE_SECONDS = 2.0
DRAW = ("DRAW!", "Draw one card")
BRAINSTORM = ("BRAINSTORM!", "Draw one, play one more")
AFTER_ACTION = {
    "complication": "Play again. You may keep a second Setting, Problem or Resolution.",
    "uncrumple": "Uncrumple! Take a card from the discards and scan it.",
}


class ClassicWriting(GameStage):
    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        self.takes_scans = self.setup.scan == "played"
        self.pads = Pads()
        self.cue, self.cued = DRAW, -math.inf
        self.nudged = -math.inf
        self.played = (0, "")
        self.went_out: dict[int, int] = {}  # in which turn

    def panel(self, seat: int) -> Panel:
        view, player = self.view, self.view.seats[seat]
        if not player.writing:
            return self.out_panel(seat)
        if self.table.dialogs.asks(seat):  # or the card would use up the next turn's play
            return self.show(seat, "Say what kind it is", "In the middle of the screen", Light.AWAITED)
        if self.table.dialogs.asks(WHOEVER) and isinstance(question := self.table.dialogs.top(), Sheet):
            mine = next(
                (each.do for each in question.items if isinstance(each, Button) and each.tint == seat), None
            )
            return self.show(
                seat, "Was that your card?", "Tap if so" if mine else "", Light.AWAITED, tap=mine
            )
        ready = seat not in view.waiting_for
        prompt, hint = self.final_words(seat) if view.final_turn else self.words(seat, ready)
        tap = self.giving(Unready(seat) if ready else Ready(seat), seat)
        hold = self.giving(Ready(seat) if view.final_turn else Finish(seat), seat)
        late = not self.moment.reached(self.cued + TOO_SOON)
        offers = {"tap": None if view.final_turn or late else tap, "hold": hold if view.draws else None}
        if self.cueing():
            return self.show(seat, self.cue[1], hint, Light.AWAITED, look="cue", turn=view.draws, **offers)
        light = Light.READY if ready else Light.AWAITED
        return self.show(seat, prompt, hint, light, turn=view.draws, row=self.row(seat), **offers)

    def words(self, seat: int, ready: bool) -> tuple[str, str]:
        view, player = self.view, self.view.seats[seat]
        if not view.draws:
            return (
                ("Ready", "Tap: not ready") if ready else ("Pick up your 5 cards", "Tap when you have them")
            )
        hint = "Tap: not ready" if ready else "Tap: ready"
        if not (self.takes_scans and player.missing):
            hint += f" · Hold: take the {view.next_place}"
        if ready:
            return "Ready", hint
        if not self.takes_scans:
            return "Play a card,\nor swap some", hint
        if player.thefts and player.plays:
            return "Scan the card you take, here", hint
        return "Scan the card you play" if player.plays else "Played. Now tap", hint

    def final_words(self, seat: int) -> tuple[str, str]:
        missing = self.view.seats[seat].missing if self.takes_scans else ()
        if len(missing) > 1:
            return "Last turn. Hold when done", "Needs " + ", ".join(kind.title() for kind in missing)
        if missing:
            return f"Last turn: play {name_kinds(missing)}", "Without it, a hold means no story"
        return "Last turn: one more card", f"Hold: done, take the {self.view.next_place}"

    def out_panel(self, seat: int) -> Panel:
        place = self.view.seats[seat].place
        if place is None:
            return self.storyless(seat)
        if self.went_out.get(seat) == self.view.draws and isinstance(self.match.game.latest(seat), Finish):
            back = Button("Back in", do(self.back_in, seat))
            return self.show(seat, f"Take the {place}", "Discard your hand", row=(back,))
        return self.show(seat, f"You have the {place}", "Plan how to tell your story", row=self.row(seat))

    def row(self, seat: int) -> tuple[Chips, ...]:
        return self.chips(seat) if self.takes_scans and self.view.draws else ()

    def centre(self) -> Centre:
        view = self.view
        if self.cueing():
            return Banner(self.cue[0], grown=self.moment.glide(self.cued, 0.25))
        if not view.draws:
            places = tuple(range(len(view.seats), 0, -1))
            steps = (
                "Set the prize cards aside. Shuffle all the rest.",
                f"Stack place cards 1 to {places[0]}, with the {places[0]} on top.",
                "Deal 5 cards each, then tap.",
            )
            return Layout(((None, "Draw pile"),), places, steps)
        wedges = tuple((n, n not in view.waiting_for) for n, seat in view.seats.items() if seat.writing)
        heading = "Last turn" if view.final_turn else f"Turn {view.draws}"
        tip = self.news() or "Got a Character, Setting, Problem and Resolution? Hold."
        urgent = not self.moment.reached(self.nudged + NUDGE_SECONDS)
        return Ring(
            wedges, view.next_place, heading, "Waiting for", self.names(view.waiting_for), tip, urgent
        )

    def news(self) -> str | None:
        """The latest card played, if it still lies face up: the far side cannot read it off the table."""
        seat, card_id = self.played
        shown = [card for card in self.view.seats[seat].cards if card.id == card_id] if seat else []
        return f"{self.name(seat)}: {self.table.title(shown[0])}" if shown else None

    def rule(self) -> tuple[str, str]:
        return "Writing: all at once", (
            "Each turn, everybody draws one card. Then play one card, or instead discard any number and "
            "draw back to five. Then tap, or rest a finger on your pile pad.\n"
            "Have as many Characters as you like, but one Setting, one Problem and one Resolution. "
            "A Resolution may lie face down.\n"
            "With all four kinds you may hold to go out. An early place card is worth more, but each card "
            "in your story is a point too. The last writer gets one more turn."
        )

    def cueing(self) -> bool:
        return not self.moment.reached(self.cued + CUE_SECONDS)

    def call(self, cue: tuple[str, str]) -> None:
        self.cue, self.cued = cue, self.moment.now
        self.pads.disarm(self.moment.now)
        self.table.hush()
        self.table.tunes.append(Tune.DRAW)

    def changed(self, before: View) -> None:
        if self.view.draws > before.draws:
            self.call(DRAW)
            self.hand_out_places(before)
        elif self.view.draws < before.draws:
            self.cued = -math.inf
        for number, seat in self.view.seats.items():
            if seat.place and before.seats[number].writing:
                self.went_out[number] = before.draws

    def back_in(self, seat: int) -> None:
        if self.view.order[-1] == seat:
            self.table.give(Undo(seat), seat)
        else:
            undoing.ask(self.table, self.match, seat)

    def scanned(self, seat: int, card: Card) -> None:
        before = self.view
        if not self.table.give(Play(seat, card, face_down=card.kind == "resolution"), seat):
            return
        if card.kind != "action":
            self.tell_losses(before, seat, card)
            self.played = seat, card.id
        elif card.action == "brainstorm":
            self.call(BRAINSTORM)
            return
        elif card.action in AFTER_ACTION:
            self.table.say(seat, AFTER_ACTION[card.action])
        self.table.tunes.append(Tune.SCAN)

    def tell_losses(self, before: View, player: int, card: Card) -> None:
        kind = card.kind.title()
        for number, seat in self.view.seats.items():
            gained = len(seat.cards) - len(before.seats[number].cards)
            if gained < 0:
                self.table.say(number, f"{self.name(player)} took your {kind}! Hand it over.")
            elif number == player and not gained:
                self.table.say(number, f"That replaces your old {kind}. Discard the old one.")

    def feel(self, touch: Pad | Sensor) -> None:
        if isinstance(touch, Pad):
            self.pads.feel(touch.seat, touch.down, touch.at)
        elif touch.down and self.cueing():
            self.cued = -math.inf
        elif touch.down:
            self.nudged = self.moment.now

    def tick(self) -> bool:
        seat = self.pads.rested(self.moment)
        if seat in self.view.waiting_for and self.panel(seat).tap and not self.match.paused:
            self.table.give(Ready(seat), seat)
        return seat is not None
