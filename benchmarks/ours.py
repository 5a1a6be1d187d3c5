"""The real program, from its command line on, with the `full` preset's parts simulated.

Run as `python -m benchmarks.ours MODULE.FUNCTION SPAWNED DATA`. It prints one line of JSON.
"""
# ruff: noqa: E402

import gc

gc.disable()  # as `cli.start_table` does before these imports, which it undoes

import json
import os
import sys
import time
from importlib import import_module

from hardware.clock import RealClock
from hardware.sim import LAPTOP, Bench, FakeClock
from tabletop import cli, config
from tabletop.controls.controls import Touch
from tabletop.loop import launch
from tabletop.loop.app import App

ON_SIMULATED_TIME = ("running.memory", "running.frame", "running.soak")
# Over whole games, emulating the chips would cost more than all that is to be measured.
WITH_SERIAL_READERS = ("running.frame", "running.soak", "phones.reach", "felt.stall", "peak.peak")


def main():
    mode, spawned, data = sys.argv[1], float(sys.argv[2]), sys.argv[3]
    benches, open_real_parts = [None], launch.open_parts

    def open_parts(wiring):
        if "FAKE_ROOT" in os.environ:
            from tests.hardware.kernel.machine import Header

            benches[0] = Header(wiring)
            return open_real_parts(wiring)
        clock = FakeClock() if mode in ON_SIMULATED_TIME else RealClock()
        benches[0] = Bench(LAPTOP if mode in WITH_SERIAL_READERS else wiring, clock)
        return benches[0].inbox, benches[0].rig

    def run(app):
        if mode not in ON_SIMULATED_TIME:
            app.save_beside_the_loop()
        app.step(0)
        if mode == "history":
            app.handle(Touch(0, "history", app.clock.now()))
            app.present()
        if mode in ("start", "history"):
            print(json.dumps({"value": 1000 * (time.monotonic() - spawned)}))
            return
        module, function = mode.split(".")
        print(json.dumps(getattr(import_module(f"benchmarks.{module}"), function)(app, benches[0])))
        if app.rig.faults:
            raise SystemExit(f"a part was out: {app.rig.faults}")

    launch.open_parts, App.run = open_parts, run
    sys.argv[1:] = ["--data", data, "--config", str(config.preset("full"))]
    cli.main()


if __name__ == "__main__":
    main()
