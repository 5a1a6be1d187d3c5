"""Bots play one whole game, from the lobby to the winner, on simulated time."""

import random
from collections.abc import Callable

from msgspec import Struct

from engine import View
from engine.setup import Edition, Scanning
from hardware.sim import Bench
from tabletop.loop.app import App
from tabletop.match.options import Options
from tabletop.simulator.bots import Bots
from tabletop.simulator.hands import Gesture, Hands, tagged_deck

NAMES = {1: "Ana", 2: "Bo", 3: "Cyrus", 4: "Dee", 5: "Émile", 6: "Fay"}
SEATING = {3: (1, 3, 5), 4: (1, 3, 4, 6), 5: (1, 2, 3, 4, 6), 6: (1, 2, 3, 4, 5, 6)}
ADMIRING = 7.5


class Script(Struct, frozen=True):
    edition: Edition = "classic"
    players: int = 4
    scan: Scanning = "told"
    seed: int | None = None
    mute: bool = True
    host: bool = False


class Demo:
    def __init__(self, app: App, bench: Bench, watch: Callable[[], None] = lambda: None) -> None:
        """`watch` is called after every turn of the loop."""
        self.app, self.hands, self.watch = app, Hands(app, bench), watch
        app.controls.scans.loaned = tagged_deck()

    def play(self, script: Script) -> View | None:
        """The final view, or None if the window was closed first."""
        app, table = self.app, self.app.table
        for seconds in self.game(script):
            until = app.clock.now() + seconds
            while (left := until - app.clock.now()) > 0:
                waiting, before = app.store.db.awaited, app.clock.now()
                app.step(app.timers.frame if waiting else min(max(left, 0.001), app.timers.frame))
                until += (
                    app.clock.now() - before
                ) * waiting  # the bots' plans wait too, so a slow disk changes no game
                self.watch()
                if not app.running:
                    return None
        assert table.match
        return table.match.view

    def game(self, script: Script) -> Gesture:
        table, controls, hands, rng = (
            self.app.table,
            self.app.controls,
            self.hands,
            random.Random(script.seed),
        )
        controls.staging.lots.seed(script.seed)
        if table.match:
            table.clear()
        yield 0.1
        controls.ui.dialogs.close()
        # Not stored: a demo leaves the owner's names and options as they were.
        controls.preferences.names = NAMES
        controls.preferences.options = Options(
            script.edition, script.scan, jury=rng.randint(0, 1), mute=script.mute, host=script.host
        )
        controls.advance(self.app.clock.now())
        yield 1
        seats = SEATING[script.players]
        for seat, panel in controls.scene.panels.items():
            if (seat in seats) != (panel.look == "lit"):
                yield from hands.tap(seat)
        yield from hands.hold(seats[0])
        yield 2
        bots = Bots(hands, rng, lambda _: True).play()
        while not self.over() or not controls.scene.panels[seats[0]].hold:
            yield next(bots)
        yield ADMIRING

    def over(self) -> bool:
        match = self.app.table.match
        return match is not None and match.view.phase == "over"
