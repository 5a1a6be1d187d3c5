"""What a running table costs. Each function is given one, and returns its `value` and any extras."""

import statistics
import time
from collections import defaultdict

from benchmarks.driving import wait
from benchmarks.floor import IDLE_SECONDS, resident_mib
from benchmarks.phones import crowd
from hardware.inputs import Press
from tabletop.audio import speaker
from tabletop.controls import controls
from tabletop.loop.app import SETTLED
from tabletop.scene import Elevator
from tabletop.simulator.demo import Demo, Script
from tabletop.simulator.hands import tagged_deck

GAMES = 1000
EVENING = [
    Script(edition, 6, scan, seed=1, mute=False)
    for edition, scan in (("classic", "played"), ("pitch", "told"), ("classic", "told"))
]


def bots(app, bench, *watch):
    app.controls.scans.loaned = tagged_deck()
    return Demo(app, bench, *watch)


def memory(app, bench):
    bots(app, bench).play(Script("classic", 6, "played", seed=1, mute=False))
    return {"value": resident_mib()}


def idle(app, bench):
    """A lobby where somebody sat down and left. Its music and its mixer are made to stop sooner."""
    controls.LEFT_ALONE = speaker.KEEP_OPEN = 1
    wait(app, 0.5)
    for down in (True, False):
        app.controls.take(Press(1, down, app.clock.now()))
    app.present()
    played = app.parts.speaker.music
    wait(app, SETTLED + 2)
    if not played or app.parts.speaker.music:
        raise SystemExit("the music did not play and stop")
    wall, cpu = time.monotonic(), time.process_time()
    wait(app, IDLE_SECONDS)
    return {"value": 100 * (time.process_time() - cpu) / (time.monotonic() - wall)}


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
    bots(app, bench, let_one_ride_time_out).play(Script("classic", 6, "played", seed=1))
    means = {
        name: statistics.mean(costs[name]) for name in ("Banner", "Doors", "Elevator", "Tally", "Winner")
    }
    return {"value": max(means.values()), **{name.lower(): mean for name, mean in means.items()}}


def worst(app, bench):
    """The loop's own CPU time in its slowest turn, over three games with sound and their finale."""
    costs, step, demo = [], app.step, bots(app, bench)

    def measured(patience):
        cpu = time.thread_time()
        step(patience)
        costs.append(1000 * (time.thread_time() - cpu))

    app.step = measured
    for script in EVENING:
        demo.play(script)
    demo.end_the_evening(script)
    return {"value": max(costs), "p99": statistics.quantiles(costs, n=100)[-1]}


def soak(app, bench):
    """The bots' stories are kept, and one listener's phone is in.

    Growth is that of anonymous memory: a kernel that takes back idle libraries' pages would hide it.
    """
    demo, resident, anonymous, server = bots(app, bench), {}, {}, app.parts.server
    app.timers.frame = 2
    with crowd(app, 1):
        while not any(each.listening for each in app.parts.guests.roll.guests.values()):
            time.sleep(0.01)
            app.step(0.001)
        for game in range(1, GAMES + 1):
            edition, scan = (("classic", "played"), ("pitch", "told"), ("classic", "told"))[game % 3]
            demo.play(Script(edition, 3 if game % 10 else 6, scan, seed=game))
            if game in (10, GAMES):
                for process, name in (("self", "table"), (server.child.process.pid, "server")):
                    resident[name, game] = resident_mib(process)
                    anonymous[name, game] = resident_mib(process, "RssAnon")

    def at_the_end(name):
        return resident[name, 10] + anonymous[name, GAMES] - anonymous[name, 10]

    return {
        "value": at_the_end("table"),
        "baseline": resident["table", 10],
        "server": at_the_end("server") / resident["server", 10],
    }
