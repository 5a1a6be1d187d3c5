"""One ride after another."""

import math

from engine import Begin, Card, End, Play, View
from hardware.lights import Light
from tabletop.controls.stages.riding import Riding, clock_face
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import FLOORS, Elevator, Panel, do
from tabletop.tunes import Tune

WARNING = 10
DOOR_SECONDS = 0.9
TOE_TAP = 0.5


class Telling(Riding):
    takes_scans = True

    def __init__(self, table: Table, match: Match, before: View | None) -> None:
        super().__init__(table, match, before)
        if before:
            self.hand_out_places(before)

    def reset(self) -> None:
        super().reset()
        self.warned = False  # of a missing kind, so that a second hold ends the ride anyway
        self.rang = self.view.deadline is not None and self.match.clock >= self.view.deadline
        self.doors_moved = self.moment.now

    def changed(self, before: View) -> None:
        super().changed(before)
        if before.since != self.view.since:
            self.doors_moved, self.rang = self.moment.now, False
            self.table.dialogs.close()

    def panel(self, seat: int) -> Panel:
        if seat == self.teller:
            return self.teller_panel(seat)
        name = self.name(self.teller)
        if self.view.since is None:
            row = self.chips(seat) if self.view.seats[seat].cards else ()
            return self.show(seat, f"Listen to {name}", self.queue_words(seat), row=row)
        cards = self.view.seats[self.teller].cards
        latest = max(self.flipped, key=self.flipped.__getitem__, default=len(cards))
        shown = self.table.title(cards[latest]) if latest < len(cards) else None
        if shown:  # the cards in the centre face one side only
            return self.show(seat, shown, self.timed(name))
        return self.show(seat, self.timed("Listen"), self.queue_words(seat))

    def teller_panel(self, seat: int) -> Panel:
        if self.view.since is None:
            prompt, tap = "Your story! Tap to begin", self.giving(Begin(seat), seat)
            return self.show(
                seat, prompt, "Put your cards in order first", Light.AWAITED, look="lit", tap=tap
            )
        return self.riding_panel(seat)

    def riding_panel(self, seat: int) -> Panel:
        player = self.view.seats[seat]
        hint, tap = "Tell it! Hold when you are done", None
        if any(card.face_down for card in player.cards):
            hint, tap = "Tap: reveal the ending · Hold: done", do(self.turn_up, seat)
        elif self.warned and player.missing:
            hint = "Hold again to end anyway"
        elif self.setup.scan == "told" and self.table.config.wiring.readers:
            hint = "Tell it, scan any tags · Hold: done"
        return self.show(seat, self.timed("Your ride"), hint, Light.RIDE, tap=tap, hold=do(self.end, seat))

    def timed(self, words: str) -> str:
        left = self.left()
        if left is None:
            return words
        return f"{words}: {clock_face(left)}" if left > 0 else "Doors open: last words!"

    def centre(self) -> Elevator:
        view, left, name = self.view, self.left(), self.name(self.teller)
        moved = self.moment.glide(self.doors_moved, DOOR_SECONDS)
        if view.since is None:
            caption = f"Story {view.order.index(self.teller) + 1} of {len(view.order)}"
            clock = clock_face(self.setup.ride) if self.setup.ride else ""
            return Elevator(self.teller, f"Step in, {name}", caption, clock, doors=moved, says="Going up?")
        late = left is not None and left <= 0
        title = view.seats[self.teller].title
        return Elevator(
            self.teller,
            "Wrap it up!" if late else title or f"{name}'s story",
            "Take your time",
            "" if left is None else clock_face(left + self.setup.grace * late),
            FLOORS if late else 0 if left is None else 1 + int(FLOORS * (1 - left / self.setup.ride)),
            warning=left is not None and left <= WARNING,
            doors=moved if late else 1 - moved,
            foot=self.toe() if late else 0.0,
            says="My floor!" if late else "",
            cards=self.faces(),
            pager=self.pager(),
        )

    def toe(self) -> float:
        beat = self.moment.now - self.moment.now % TOE_TAP
        lifted = self.moment.glide(beat, TOE_TAP) if self.match.timing else 0
        return round(3 * math.sin(math.pi * lifted)) / 3

    def rule(self) -> tuple[str, str]:
        timer = (
            f"You have {self.setup.ride} seconds until the doors open, and {self.setup.grace} more for last "
            "words. Running over costs no points."
            if self.setup.ride
            else "There is no timer in this game."
        )
        return "Telling: one elevator ride", (
            "Stories are told in the order that you finished writing. Take a moment to arrange your cards, "
            f"then tap to begin. {timer}\n"
            "Use every kind of card, add what you like, and bend the cards to fit. Hold when you are done.\n"
            "Scanned the wrong card? Touch it on the screen. Cards without tags need no scanning."
        )

    def tick(self) -> bool:
        left = self.left()
        if left is None or left > 0 or self.rang:
            return False
        self.rang, self.doors_moved = True, self.moment.now
        self.table.tunes.append(Tune.DOORS)
        return True

    def scanner(self) -> int:
        return self.teller

    def scanned(self, seat: int, card: Card) -> None:
        game, play = self.match.game, Play(seat, card)
        if self.view.since is None and seat == self.teller:
            if refusal := game.apply(Begin(seat)).refusal(play):
                self.table.say(seat, refusal.message)
                return
            self.table.give(Begin(seat), seat)
        # No sound over a punch line.
        if self.table.give(play, seat) and card.kind != "resolution":
            self.table.tunes.append(Tune.SCAN)

    def turn_up(self, seat: int) -> None:
        index = next(index for index, card in enumerate(self.view.seats[seat].cards) if card.face_down)
        self.table.give(Play(seat, self.match.game.story(seat)[index]), seat)

    def end(self, seat: int) -> None:
        self.warned = not self.table.give(End(seat, anyway=self.warned), seat)
