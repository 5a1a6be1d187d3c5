"""Opens the screen, the data and the hardware, and runs the table on them until it is stopped."""

import os
import signal
from contextlib import ExitStack, closing

from hardware.clock import RealClock
from hardware.inbox import Inbox
from hardware.rig import Rig
from hardware.wiring import Wiring
from tabletop.appliance import service
from tabletop.config import Config
from tabletop.errors import BadInput
from tabletop.loop.app import App
from tabletop.paths import Paths
from tabletop.screen.screen import Screen
from tabletop.screen.window import Window
from tabletop.store import Store
from tabletop.text.messages import _


def run_table(paths: Paths) -> None:
    if service.is_running():
        raise BadInput(
            "the service has the screen and the pins. Stop it with `sudo systemctl stop tabletop`."
        )
    with ExitStack() as stack:
        app = open_table(paths, stack) if paths.config else open_simulator(paths, stack)
        stack.callback(app.close)
        stop_on_signals(app)
        app.let_phones_in(paths.listen)
        app.run()


def stop_on_signals(app: App) -> None:
    for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(stop, lambda *_signal: setattr(app, "running", False))


def open_table(paths: Paths, stack: ExitStack) -> App:
    config, complaint = read_config(paths)
    # The screen comes first, so that the lack of one is never held against a saved game.
    window = Window(config.screen.size, config.screen.fullscreen)
    store = stack.enter_context(Store.for_table(paths.data))
    inbox, rig = open_parts(config.wiring)
    stack.callback(rig.close)
    screen = Screen(window.surface, config.screen.rotation, config.screen.layout == "upright")
    app = App(store, config, inbox, rig, window, screen, language=paths.language)
    if service.can_power_off():
        app.controls.menus.power_off = service.power_off
    if complaint:
        text = _("Mend it, then restart the box. Until then, the table plays by touch alone.")
        app.controls.ui.open(app.controls.ui.message, _("The config needs mending"), f"{complaint}\n{text}")
        app.controls.advance(inbox.clock.now())
    return app


def open_parts(wiring: Wiring) -> tuple[Inbox, Rig]:
    inbox = Inbox(RealClock())
    return inbox, Rig.open(wiring, inbox)


def read_config(paths: Paths) -> tuple[Config, str | None]:
    """The service has nobody watching its standard error, so it stays up and explains on the screen."""
    from tabletop.config.reading import load  # the simulator starts without the TOML parser

    assert paths.config
    try:
        return load(paths.config), None
    except BadInput as error:
        if "NOTIFY_SOCKET" not in os.environ:
            raise
        return Config(), str(error)


def open_simulator(paths: Paths, stack: ExitStack) -> App:
    from hardware.sim import LAPTOP, Bench
    from tabletop.screen.surround import WINDOW
    from tabletop.simulator.simulator import Simulator

    window = Window(WINDOW)
    store = stack.enter_context(Store.for_table(paths.data))
    return Simulator(store, stack.enter_context(closing(Bench(LAPTOP, RealClock()))), window, paths.language)
