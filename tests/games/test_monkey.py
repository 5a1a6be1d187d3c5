"""100,000 random presses, touches and scans, in four seeded runs; or without --all, the start of one."""

import random

import pytest

from hardware.sim import LAPTOP
from tabletop.config import Config, ShareConfig
from tabletop.scene import SEATS, Banner, Dialog, Keyboard
from tabletop.screen.window import Pointer
from tabletop.workers import Finished
from tests.table import DECK, english
from tests.tabletop.screen.audit import assert_plain

RUNS, INPUTS, TASTE = 4, 25_000, 1200
UIDS = [*DECK, "08A1B2C3", *(f"04FACADE{number:06X}" for number in range(9))]
WAYS_OUT = {"Back", "Cancel", "Close", "OK", "Done", "Stop", "Leave it", "Count again"}
# Left to chance, these would end nearly every game before its middle.
WRECKERS = {"End it", "Leave", "No story", "Undo it", "Delete it"}
PHASES = {"lobby", "writing", "telling", "recap", "voting", "judging", "counting", "over"}


class Monkey:
    def __init__(self, table, seed):
        self.table, self.rng = table, random.Random(seed)
        self.odds = dict.fromkeys(WRECKERS, 0.1) | dict.fromkeys(WAYS_OUT, 4)
        table.controls.staging.lots.seed(seed)

    def act(self):
        covered = self.table.controls.ui.dialogs
        acts = [self.press, self.touch, self.stab, self.scan, self.fiddle]
        self.rng.choices(acts, [5, 85, 3, 6, 1] if covered else [62, 12, 2, 20, 4])[0]()

    def seat(self):
        awaited = [seat for seat, panel in self.table.scene.panels.items() if panel.tap or panel.hold]
        return self.rng.choice([*awaited * 4, *SEATS])

    def press(self):
        seat = self.seat()
        self.table.bench.button(seat, True)
        self.table.wait(self.rng.choice([0.001, 0.05, 0.05, 0.05, 0.05, 0.7, 1.1, 1.1]))
        self.table.bench.button(seat, self.rng.random() < 0.02)
        self.table.wait(self.rng.choice([0.02, 0.35]))

    def touch(self):
        targets = [target for _, target in self.table.app.screen.regions.targets()]
        odds = [self.odds.get(english(each.label), 1) for each in targets]
        self.stab(self.rng.choices(targets, odds)[0].rect.center)

    def stab(self, position=None):
        finger, position = (
            self.rng.randrange(3),
            position or (self.rng.randrange(800), self.rng.randrange(480)),
        )
        for does in ("down", "up")[: 1 + (self.rng.random() < 0.95)]:
            self.table.window.inject(Pointer(finger, does, position))
        self.table.wait(self.rng.choice([0.001, 0.35, 0.35, 0.35]))

    def scan(self):
        seat = self.rng.choice([None, self.seat(), self.seat()])
        self.table.bench.lay(self.rng.choice(UIDS), seat)
        self.table.wait(0.05)
        self.table.bench.lift(seat)

    def fiddle(self):
        bench, seat = self.table.bench, self.seat()
        bench.pad(seat, self.rng.random() < 0.5)
        (bench.unplug if self.rng.random() < 0.1 else bench.plug)(seat)
        self.table.wait(self.rng.choice([0.5, 0.5, 0.5, 12]))


def lag(table, seed):
    """Each save is heard of a little late, in order, as from a slow card."""
    rng, waiting, step = random.Random(seed), [], table.app.step
    table.store.journal.when_saved = lambda then: waiting.append((table.clock.now() + rng.random(), then))

    def lagging(patience):
        while waiting and waiting[0][0] <= table.clock.now():
            table.app.inbox.post(Finished(waiting.pop(0)[1], table.clock.now()))
        step(patience)

    table.app.step = lagging


def has_a_way_on(table):
    scene = table.scene
    if table.match and table.match.unsaved:
        return True
    if table.controls.ui.dialogs and not isinstance(scene.centre, Banner):
        sheet = scene.cover or scene.centre
        return isinstance(sheet, Dialog | Keyboard) and any(
            b.id and english(b.label) in WAYS_OUT for b in sheet.footer
        )
    in_centre = [
        t for name, t in table.app.screen.regions.targets() if name == "centre" and isinstance(t.value, str)
    ]
    moving_by_itself = table.app.timers.wake < table.clock.now() + 5
    return any(panel.tap or panel.hold for panel in scene.panels.values()) or in_centre or moving_by_itself


def face_down_cards(game):
    for number, seat in game.view.seats.items():
        yield from (
            card for card, shown in zip(game.story(number), seat.cards, strict=True) if shown.face_down
        )


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=() if seed == 1 else pytest.mark.long) for seed in range(RUNS)]
)
def test_a_monkey_cannot_crash_the_table_or_strand_it(open_table, seed, in_full):
    table = open_table(Config(LAPTOP, share=ShareConfig(enabled=False)), frame=5)
    if seed % 2:
        lag(table, seed)
    monkey, phases, finished = Monkey(table, seed), set(), set()
    for count in range(INPUTS if in_full else TASTE):
        monkey.act()
        assert has_a_way_on(table), table.scene
        match = table.match
        phases.add(match.view.phase if match else "lobby")
        if match and match.view.winner:
            finished.add(match.game.setup.edition)
            monkey.odds |= {"Classic": 99, "Pitch": 99, match.game.setup.edition.title(): 0.1}
        if match and not count % 5:
            assert_plain(table.controls.composed)
            for card in face_down_cards(match.game):
                assert repr(card.id) not in repr(table.scene)
                assert not card.title or card.title not in repr(table.scene)
    assert phases >= {"lobby", "writing", "telling"}
    assert not in_full or (phases, finished) == (PHASES, {"classic", "pitch"})
