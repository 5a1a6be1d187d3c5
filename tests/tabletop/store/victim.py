"""Plays bot games in a process that is killed again and again, and prints what each life put on the screen.

Each life is forked from this one, which has done the slow imports once.
"""

import json
import os
import random
import signal
import sys
import traceback
from itertools import count
from pathlib import Path

from engine import Game, encode_line
from tabletop.controls.presses import BOUNCE
from tabletop.screen.window import Window
from tabletop.simulator.bots import Bots
from tests.table import Table

PHASES = ("writing", "telling", "voting", "counting")
OPTIONS = [
    {"edition": "classic", "scan": "played", "ballots": "screen", "ride": 5},
    {"edition": "classic", "scan": "told", "ballots": "cards", "ride": 60},
    {"edition": "pitch"},
]


def keep_count_of_commands():
    """Each game remembers what led to it, so that this does not rest on the journal under test."""
    apply = Game.apply

    def remembering(game, command):
        after = apply(game, command)
        after.commands = (*getattr(game, "commands", ()), encode_line(command))
        return after

    Game.apply = remembering


class Watched(Table):
    def __init__(self, folder, life, die_at_result):
        self.life, self.die_at_result, self.results, self.reported = life, die_at_result, count(), False
        Window.flip = lambda _: self.report()
        super().__init__(folder=folder, frame=1.0, paints=True, beside=True)

    def perform(self, gesture):
        """Frames go on while the writer works, but simulated time must not run away from it."""
        super().perform(gesture)
        while self.store.db.awaited:
            self.app.step(0.001)

    def report(self):
        match = self.app.table.match
        game = match and match.game
        if game is not self.reported:
            self.reported = game
            shown = game and [game.setup.id, game.view.phase, match.paused, getattr(game, "commands", ())]
            line = json.dumps([self.life, shown, self.store.warning, self.store.notices])
            os.write(1, f"\n{line}".encode())
            if self.die_at_result in (next(self.results), game.view.phase if game else ""):
                os.kill(os.getpid(), signal.SIGKILL)


def live(folder, life):
    """Most lives end on a timer, at any instruction, SQLite's too. The rest end as a result shows.

    The first four end in a phase each, so that none is left to luck.
    """
    signal.alarm(120)  # a life that is stuck dies of a signal that `main` does not accept
    rng = random.Random(life)
    on_timer = life >= len(PHASES) and rng.random() < 0.6
    if on_timer:
        signal.setitimer(signal.ITIMER_PROF, rng.uniform(0.001, 0.15))  # nothing handles it, so it kills
    result = PHASES[life] if life < len(PHASES) else rng.randrange(12)
    table = Watched(folder, life, None if on_timer else result)
    bots = Bots(table.hands, rng, lambda _: True).play()
    while True:
        match = table.match
        if not match:
            lit = [seat for seat in table.scene.panels if table.panel(seat).look == "lit"]
            table.tap(*lit)
            table.start(seats=(1, 3, 5), **rng.choice(OPTIONS))
        elif match.paused:
            table.touch("Carry on")
        elif match.view.phase == "over":
            table.wait(BOUNCE)  # after the bots' last touch
            table.touch("Menu", "Play again")
        else:
            table.perform([next(bots)])


def main(folder, lives):
    keep_count_of_commands()
    for life in lives:
        if not os.fork():
            try:
                live(folder, life)
            finally:
                traceback.print_exc()
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.wait()[1]) in (-signal.SIGKILL, -signal.SIGPROF)


if __name__ == "__main__":
    main(Path(sys.argv[1]), range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[3])))
