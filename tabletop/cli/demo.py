"""`tabletop demo`: bots play a whole game."""

import math
import re
import time
from contextlib import closing
from pathlib import Path
from typing import Literal

import click

from engine.setup import Edition, Scanning
from tabletop.cli.replay import describe
from tabletop.errors import BadInput
from tabletop.paths import Paths

SIDES = range(320, 8193)


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text, re.IGNORECASE)
    if not found or int(found[1]) not in SIDES or int(found[2]) not in SIDES:
        raise BadInput(
            f"--size is WIDTHxHEIGHT, each from {SIDES[0]} to {SIDES[-1]}, such as 800x480; not {text!r}"
        )
    return int(found[1]), int(found[2])


@click.command()
@click.option("--edition", type=click.Choice(["classic", "pitch"], case_sensitive=False), default="classic")
@click.option("--players", type=click.IntRange(3, 6), default=4, show_default=True)
@click.option("--scan", type=click.Choice(["told", "played"], case_sensitive=False), default="told")
@click.option("--seed", type=int, help="The same seed plays the same game.")
@click.option("--speed", type=click.FloatRange(min=0), default=1.0, help="0 is as fast as possible.")
@click.option("--size", default="800x480", metavar="WxH", show_default=True)
@click.option(
    "--layout",
    type=click.Choice(["upright", "flat"], case_sensitive=False),
    default="upright",
    show_default=True,
)
@click.option("--headless", is_flag=True, help="Open no window.")
@click.option(
    "--screenshots", type=click.Path(path_type=Path), metavar="DIR", help="Save each screen, and game.gif."
)
@click.pass_obj
def demo(
    paths: Paths,
    edition: Edition,
    players: int,
    scan: Scanning,
    seed: int | None,
    speed: float,
    size: str,
    layout: Literal["upright", "flat"],
    headless: bool,
    screenshots: Path | None,
) -> None:
    """Watch bots play a whole game. It is saved only when --data is given."""
    if edition == "pitch" and scan == "played":
        raise BadInput("--scan played is for the classic edition only")
    if math.isnan(speed):
        raise BadInput("--speed is a number, 0 or more")
    from hardware.sim import LAPTOP, Bench, FakeClock
    from tabletop.config import Config, ScreenConfig
    from tabletop.controls.timers import FRAME
    from tabletop.loop.app import App
    from tabletop.screen.screen import Screen
    from tabletop.screen.window import Window
    from tabletop.simulator.camera import Camera
    from tabletop.simulator.demo import Demo, Script
    from tabletop.store import Store

    window, clock = Window(parse_size(size), headless=headless), FakeClock()
    frame = min(0.25, FRAME * speed) if speed else 0.25
    with Store.for_table(paths.given_data) as store, closing(Bench(LAPTOP, clock)) as bench:
        config, screen = (
            Config(LAPTOP, ScreenConfig(layout=layout)),
            Screen(window.surface, upright=layout == "upright"),
        )
        app = App(store, config, bench.inbox, bench.rig, window, screen, frame)
        if app.table.match and app.table.match.view.phase != "over":
            raise BadInput(
                f"a game is unfinished in {paths.data}. End it first, or give the demo another --data"
            )
        if 0 < speed <= 4:  # any faster, and a sync would last long enough in the game to change it
            app.save_beside_the_loop()
        camera = Camera(app, screenshots) if screenshots else None
        began, started = time.monotonic(), clock.now()

        def watch() -> None:
            if camera:
                camera.watch()
            if speed:
                time.sleep(max(0, began + (clock.now() - started) / speed - time.monotonic()))

        script = Script(edition, players, scan, seed, mute=headless or not 0 < speed <= 2, host=speed == 1)
        with closing(app):
            view = Demo(app, bench, watch).play(script)
        if view:
            app.table.clear()
            click.echo(f"A {edition} game of {players}: {describe(view)}")
        if view and camera:
            camera.save_film()
