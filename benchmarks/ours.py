"""The real program, from its command line on, with the `full` preset's parts simulated.

Run as `python -m benchmarks.ours MODE SPAWNED DATA`. It prints one line of JSON.
"""

import json
import sys
import time

from hardware.clock import RealClock
from hardware.sim import LAPTOP, Bench, FakeClock
from tabletop import cli, config
from tabletop.controls.controls import Touch
from tabletop.loop import launch
from tabletop.loop.app import App

ON_REAL_TIME = ("start", "history", "idle", "press", "result", "phones", "reach")


def main():
    mode, spawned, data = sys.argv[1], float(sys.argv[2]), sys.argv[3]
    benches = []

    def open_parts(wiring):
        # Over whole games, emulating the chips would cost more than all that is to be measured.
        wiring = LAPTOP if mode in ("frame", "soak", "reach") else wiring
        benches.append(Bench(wiring, RealClock() if mode in ON_REAL_TIME else FakeClock()))
        return benches[0].inbox, benches[0].rig

    def run(app):
        if mode in ON_REAL_TIME:
            app.save_beside_the_loop()
        app.step(0)
        if mode == "history":
            app.handle(Touch(0, "history", app.clock.now()))
            app.present()
        if mode in ("start", "history"):
            print(json.dumps({"value": 1000 * (time.monotonic() - spawned)}))
            return
        from benchmarks import running

        print(json.dumps(getattr(running, mode)(app, benches[0])))

    launch.open_parts, App.run = open_parts, run
    sys.argv[1:] = ["--data", data, "--config", str(config.preset("full"))]
    cli.main()


if __name__ == "__main__":
    main()
