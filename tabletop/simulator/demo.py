"""Bots play a whole game, or an evening of them. Guests may join them from a browser."""

import random
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine import View
from engine.setup import Edition, Scanning
from hardware.sim import Bench
from tabletop.loop.app import App
from tabletop.match.options import Options
from tabletop.simulator.bots import Bots
from tabletop.simulator.guests import GuestDealer
from tabletop.simulator.hands import Gesture, Hands

NAMES = {1: "Ana", 2: "Bo", 3: "Cyrus", 4: "Dee", 5: "Émile", 6: "Fay"}
SEATING = {3: (1, 3, 5), 4: (1, 3, 4, 6), 5: (1, 2, 3, 4, 6), 6: (1, 2, 3, 4, 5, 6)}
NAMING = 30.0  # seconds that the bots wait for a guest to begin typing a name
ADMIRING = (2.5, 2.5, 2.5)  # in parts, so that at any haste it lasts long enough for a picture
BRIEFEST = 0.4  # any less, and a press would pass for a bounce


class Script(Struct, frozen=True):
    edition: Edition = "classic"
    players: int = 4
    scan: Scanning = "told"
    seed: int | None = None
    mute: bool = True
    host: bool = False
    guests: int = 0
    haste: float = 1.0  # on a real clock: how much of each of the bots' pauses is left


class Demo:
    def __init__(
        self,
        app: App,
        bench: Bench,
        watch: Callable[[], None] = lambda: None,
        dealer: GuestDealer | None = None,
    ) -> None:
        """Plays on this table, and calls `watch` after every turn of its loop."""
        self.app, self.hands, self.watch, self.dealer = app, Hands(app, bench), watch, dealer

    def play(self, script: Script) -> View | None:
        """Plays a game, and returns its final view: None if the window closed or the game ended first."""
        self.perform(self.game(script), script.haste)
        return self.app.table.match.view if self.app.running and self.app.table.match else None

    def end_the_evening(self, script: Script) -> None:
        self.perform(self.finale(), script.haste)

    def perform(self, gesture: Gesture, haste: float) -> None:
        app = self.app
        for seconds in gesture:
            hurried = max(seconds * haste, min(seconds, BRIEFEST))
            until = app.clock.now() + (seconds if self.hands.busy else hurried)
            while (left := until - app.clock.now()) > 0:
                waiting, before = app.store.db.awaited, app.clock.now()
                app.step(app.timers.frame if waiting else min(max(left, 0.001), app.timers.frame))
                if waiting:  # the bots' plans wait too, so a slow disk changes no game
                    until += app.clock.now() - before
                self.watch()
                if not app.running:
                    return

    def finale(self) -> Gesture:
        """Shows the standings, and ends the evening. Only a demo that listens already shares its book."""
        app, options = self.app, self.app.controls.ui.preferences.options
        app.table.clear()
        app.controls.advance(app.clock.now())
        yield from ADMIRING
        app.parts.sharing.end_the_evening(book=bool(app.parts.server.listen))
        app.controls.ui.preferences.pretend(options)
        app.controls.advance(app.clock.now())
        while app.controls.staging.stage.after_the_evening:
            yield 0.5
        yield 2

    def game(self, script: Script) -> Gesture:
        table, controls, hands = self.app.table, self.app.controls, self.hands
        rng = random.Random(script.seed)
        controls.staging.lots.seed(script.seed)
        if table.match:
            table.clear()
        seats, jury = SEATING[script.players], rng.randint(0, 1) * (not script.guests)
        free, bots = seats[: script.guests], seats[script.guests :]
        names = {seat: NAMES[seat] for seat in bots}
        own = {seat: name for seat, name in controls.ui.people.names.items() if seat in free and self.dealer}
        if self.dealer:
            self.dealer.deal(list(controls.scans.loaned.values()), free, rng)
        yield 0.1
        controls.ui.dialogs.close()
        options = Options(script.edition, script.scan, jury=jury, mute=script.mute, host=script.host)
        controls.ui.preferences.pretend(replace(options, language=controls.ui.preferences.options.language))
        controls.ui.people.pretend((names | own) if free else NAMES)
        controls.advance(self.app.clock.now())
        yield 1
        for seat, panel in controls.scene.panels.items():
            if seat not in free and (seat in bots) != (panel.look == "lit"):
                yield from hands.tap(seat)
        yield from self.wait_for_guests(free)
        while not table.match:
            yield from hands.hold(seats[-1] if free else seats[0])
            yield 2
        playing = Bots(hands, rng, lambda name: name in names.values())
        moves = playing.play()
        while table.match and not (self.over() and any(each.hold for each in controls.scene.panels.values())):
            playing.reserved = self.dealer.held() if self.dealer else set()
            yield from self.let_in()
            yield next(moves)
        yield from ADMIRING

    def wait_for_guests(self, free: tuple[int, ...]) -> Gesture:
        controls = self.app.controls
        while not {*free} <= self.app.parts.guests.seat_phones().keys():
            yield 0.2
            yield from self.let_in()
        panels = {} if self.app.table.match else controls.scene.panels
        for seat in [each for each in free if panels and panels[each].look != "lit"]:
            yield from self.hands.tap(seat)
        people, drafts, patience = controls.ui.people, self.app.parts.services.drafts, NAMING
        while patience > 0 and not self.app.table.match and not {*free} <= people.names.keys():
            yield 0.5
            patience -= 0.5 * (not any(drafts.get("", seat, "name") for seat in free))

    def let_in(self) -> Gesture:
        """Presses the button of each seat that a guest asks for, as they are far from the table."""
        for seat, panel in self.app.controls.scene.panels.items():
            if f"{seat}/my-phone" in (panel.tap, panel.hold) and not self.hands.busy:
                yield from (self.hands.tap if panel.tap else self.hands.hold)(seat)

    def linger(self, script: Script) -> None:
        """Goes on serving, and plays again whenever a guest takes the table back to its lobby."""
        while self.app.running:
            self.app.step()
            if script.guests and not self.app.table.match:
                self.play(script)

    def over(self) -> bool:
        match = self.app.table.match
        return match is not None and match.view.phase == "over"
