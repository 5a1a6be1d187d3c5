"""Opens the screen, the data and the hardware, and runs the table on them until it is stopped."""

import os
import signal
from contextlib import ExitStack, closing

from hardware.rig import Rig
from tabletop.app import App
from tabletop.appliance import service
from tabletop.config import Config, load
from tabletop.controls.dialogs.common import message
from tabletop.errors import BadInput
from tabletop.places import Places
from tabletop.screen.screen import Screen
from tabletop.screen.window import Window
from tabletop.store import Store


def run_table(places: Places) -> None:
    if service.is_running():
        raise BadInput(
            "the service has the screen and the pins. Stop it with `sudo systemctl stop tabletop`."
        )
    with ExitStack() as stack:
        app = open_table(places, stack) if places.config else open_simulator(places, stack)
        stack.callback(app.close)
        for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(stop, lambda *_: setattr(app, "running", False))
        app.run()


def open_table(places: Places, stack: ExitStack) -> App:
    config, complaint = read_config(places)
    # The screen comes first, so that the lack of one is never held against a saved game.
    window = Window(config.screen.size, config.screen.fullscreen)
    store = stack.enter_context(Store.for_table(places.data))
    rig = stack.enter_context(closing(Rig.open(config.wiring)))
    app = App(store, config, rig, window, Screen(window.surface, config.screen.rotation))
    if service.can_power_off():
        app.table.power_off = service.power_off
    if complaint:
        text = f"{complaint}\nMend it, then restart the box. Until then, the table plays by touch alone."
        app.table.dialogs.open(message, app.table, "The config needs mending", text)
    return app


def read_config(places: Places) -> tuple[Config, str | None]:
    """The service has nobody watching its standard error, so it stays up and explains on the screen."""
    assert places.config
    try:
        return load(places.config), None
    except BadInput as error:
        if "NOTIFY_SOCKET" not in os.environ:
            raise
        return Config(), str(error)


def open_simulator(places: Places, stack: ExitStack) -> App:
    from hardware.clock import RealClock
    from hardware.sim import LAPTOP, Bench
    from tabletop.screen.surround import WINDOW
    from tabletop.simulator.simulator import Simulator

    window = Window(WINDOW)
    store = stack.enter_context(Store.for_table(places.data))
    return Simulator(store, stack.enter_context(closing(Bench(LAPTOP, RealClock()))), window)
