"""Gives the table simulated parts, and a measurement to run in place of its loop."""

import json
import os
import time
from importlib import import_module

from hardware.clock import RealClock
from hardware.rig import Rig
from hardware.sim import LAPTOP, Bench, FakeClock
from tabletop import config
from tabletop.config.reading import load
from tabletop.controls.controls import Touch
from tabletop.loop import launch
from tabletop.loop.app import App
from tabletop.screen.window import Window
from tabletop.store import Store

ON_SIMULATED_TIME = ("running.memory", "running.frame", "running.worst", "running.soak")
# Over whole games, emulating the chips would cost more than all that is to be measured.
WITH_SERIAL_READERS = (
    "running.frame",
    "running.worst",
    "running.soak",
    "phones.reach",
    "felt.stall",
    "peak.peak",
    "speech.at_the_table",
)


def fit_parts(mode, wiring):
    """Has the table open simulated parts, or real ones on the fake kernel. Returns what works them."""
    if "FAKE_ROOT" in os.environ:
        from tests.hardware.kernel.machine import Header

        return Header(wiring)
    clock = FakeClock() if mode in ON_SIMULATED_TIME else RealClock()
    bench = Bench(LAPTOP if mode in WITH_SERIAL_READERS else wiring, clock)
    launch.Inbox, Rig.open = lambda _clock: bench.inbox, lambda _wiring, _inbox: bench.rig
    if mode in ON_SIMULATED_TIME:  # which would race ahead of a disk, so the loop waits for each save
        for_table = Store.for_table
        Store.for_table = lambda path, _post: for_table(path)
    return bench


def fit(mode, spawned):
    def run(app):
        app.step(0)
        if mode == "history":
            app.parts.services.owner.leave_history_open(True)
            for later, control in enumerate(("history", "earlier")):  # by a second: no double touch
                app.handle(Touch(0, control, app.clock.now() + later))
            app.present()
            assert app.controls.scene.cover.title == "Every evening"
        if mode in ("start", "history"):
            print(json.dumps({"value": 1000 * (time.monotonic() - spawned)}))
            return
        module, function = mode.split(".")
        print(json.dumps(getattr(import_module(f"benchmarks.{module}"), function)(app, bench)))
        if app.rig.faults:
            raise SystemExit(f"a part was out: {app.rig.faults}")

    full = load(config.preset("full"))
    bench = fit_parts(mode, full.wiring)
    launch.load = lambda _path: full  # so that it is read once, as on a table
    App.run, launch.print_the_pin = run, lambda _app: None
    if size := os.environ.get("SIZE"):
        launch.Window = lambda _size, _fullscreen: Window(tuple(map(int, size.split("x"))))
