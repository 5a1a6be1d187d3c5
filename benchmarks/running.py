"""What is measured on a table that is already up. Each function returns its `value` and any extras."""

import random
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import contextmanager

from benchmarks.floor import IDLE_SECONDS, PRESSES, resident_mib
from engine import STORY_KINDS, Begin, End, Finish, Play, Player, Ready, Setup, Skip
from hardware.debounce import SETTLE
from tabletop.match.options import Options
from tabletop.phones.addresses import Listen
from tabletop.scene import SEATS, Elevator
from tabletop.simulator.demo import NAMES, Demo, Script
from tabletop.simulator.hands import tagged_deck
from tabletop.store.folder import sync

DRAWS = 9


def memory(app, bench):
    Demo(app, bench).play(Script("classic", 6, "played", seed=1, mute=False))
    return {"value": resident_mib()}


def idle(app, bench):
    settled = time.monotonic() + 1
    while time.monotonic() < settled:
        app.step()
    wall, cpu = time.monotonic(), time.process_time()
    while time.monotonic() - wall < IDLE_SECONDS:
        app.step()
    return {"value": 100 * (time.process_time() - cpu) / (time.monotonic() - wall)}


def begin(app):
    players = tuple(Player(seat, NAMES[seat]) for seat in SEATS)
    app.controls.preferences.options = Options(mute=True)
    app.table.begin(Setup(edition="classic", players=players), app.clock.now())


def beside(app, fingers):
    thread = threading.Thread(target=fingers)
    thread.start()
    while thread.is_alive():
        app.step()


def result(app, bench):
    """Six taps, let go within 20 ms: from the first release, once debounced, to the flip that shows DRAW."""
    begin(app)
    released, drawn, flip = [], {}, app.window.flip
    app.window.flip = lambda: (
        flip(),
        drawn.setdefault(app.table.match and app.table.match.view.draws, time.monotonic()),
    )

    def fingers():
        pause = random.Random(1)
        for _ in range(DRAWS):
            time.sleep(1.6)
            for seat in SEATS:
                bench.button(seat, True)
            time.sleep(0.08)
            released.append(time.monotonic() + SETTLE)
            for seat in SEATS:
                bench.button(seat, False)
                time.sleep(pause.uniform(0, 0.004))
        time.sleep(1)

    beside(app, fingers)
    waits, started = [1000 * (drawn[number] - at) for number, at in enumerate(released, 1)], time.monotonic()
    sync(app.store.folder.path)
    return {
        "value": statistics.median(waits),
        "sync": 1000 * (time.monotonic() - started),
        "worst": max(waits),
    }


def press(app, bench):
    """Five of six writers tap "ready" and "not ready" in turn. Both edges of a tap show on the screen."""
    begin(app)
    flips, edges = timed(app.window, "flip"), []

    def tap(seat, pause):
        for down in (True, False):
            time.sleep(pause.uniform(0.04, 0.06))
            edges.append(time.monotonic() + SETTLE)
            bench.button(seat, down)

    def fingers():
        pause = random.Random(1)
        time.sleep(0.5)  # or the first taps would be bounces
        for seat in SEATS:
            tap(seat, pause)
        time.sleep(2.5)  # the draw and its cue
        edges.clear()
        for count in range(PRESSES):
            tap(1 + count % 5, pause)
        time.sleep(0.1)

    beside(app, fingers)
    if len(app.store.history.lines(app.table.match.game.setup.id)) != 1 + len(SEATS) + PRESSES:
        raise SystemExit("a press was lost")
    waits = [1000 * (next(end for start, end in flips if start >= edge) - edge) for edge in edges]
    downs, taps = waits[::2], waits[1::2]
    return {
        "value": statistics.median(downs),
        "p99": statistics.quantiles(downs, n=100)[-1],
        "saved": statistics.median(taps),
    }


@contextmanager
def crowd(app):
    """With a hundred phones in. Gives a function that waits until all have seen a pause begin or end."""
    app.controls.online.server().listen = Listen("127.0.0.1", 0)
    (switch := app.controls.online.switch()).turn_on()
    app.controls.advance(app.clock.now())

    def reached():
        times = []
        beside(app, lambda: times.append(float(phones.stdout.readline())))
        return times[0]

    with subprocess.Popen(
        [sys.executable, "benchmarks/crowd.py", switch.url], stdout=subprocess.PIPE
    ) as phones:
        try:
            reached()
            yield reached
        finally:
            phones.kill()


def phones(app, bench):
    with crowd(app):
        return press(app, bench)


def reach(app, bench):
    """From a pause, or its end, to the last phone's new page. In the voting, whose pages are the longest."""
    begin(app)
    beside(app, lambda: time.sleep(0.2))
    match, cards, waits = app.table.match, list(tagged_deck().values()), []
    for command in (*map(Ready, SEATS), *map(Finish, SEATS)):
        match.give(command)
    for seat in SEATS:
        story = ([card for card in cards if card.kind == kind][seat] for kind in STORY_KINDS)
        for command in (Begin(seat), *(Play(seat, card) for card in story), End(seat)):
            match.give(command)
    match.give(Skip("recap"))
    if match.accepted.view.phase != "voting":
        raise SystemExit("the game did not reach the voting")
    with crowd(app) as reached:
        for count in range(40):
            beside(app, lambda: time.sleep(0.2))
            began = time.monotonic()
            match.pause(count % 2 == 0)
            app.controls.advance(app.clock.now())
            waits.append(1000 * (reached() - began))
    return {"value": statistics.median(waits), "worst": max(waits)}


def timed(owner, method):
    """The start and end of every call from now on."""
    calls, real = [], getattr(owner, method)

    def wrapper(*args):
        start = time.monotonic()
        real(*args)
        calls.append((start, time.monotonic()))

    setattr(owner, method, wrapper)
    return calls


def frame(app, bench):
    """The whole turn of the loop, for each frame in which the centre moved, by what was moving."""
    costs, step, dawdled = defaultdict(list), app.step, []

    def measured(patience):
        before, cpu = app.controls.scene.centre, time.process_time()
        step(patience)
        cpu, after = time.process_time() - cpu, app.controls.scene.centre
        if after != before and type(after) is type(before):
            sliding = isinstance(after, Elevator) and after.doors != before.doors
            costs["Doors" if sliding else type(after).__name__].append(1000 * cpu)

    def let_one_ride_time_out():
        centre = app.controls.scene.centre
        if isinstance(centre, Elevator) and len(centre.cards) == 4 and not dawdled:
            dawdled.append(app.rig.clock.now() + 65)
            while app.rig.clock.now() < dawdled[0]:
                measured(1 / 30)

    app.step = measured
    Demo(app, bench, let_one_ride_time_out).play(Script("classic", 6, "played", seed=1))
    means = {
        name: statistics.mean(costs[name]) for name in ("Banner", "Doors", "Elevator", "Tally", "Winner")
    }
    return {"value": max(means.values()), **{name.lower(): mean for name, mean in means.items()}}


def soak(app, bench):
    demo, resident = Demo(app, bench), {}
    app.timers.frame = 2
    for game in range(1, 1001):
        edition, scan = (("classic", "played"), ("pitch", "told"), ("classic", "told"))[game % 3]
        demo.play(Script(edition, 3 if game % 10 else 6, scan, seed=game))
        resident[game] = resident_mib()
    return {"value": resident[1000], "after_10": resident[10]}
