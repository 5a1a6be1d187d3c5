import json
import os
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path

import click

from benchmarks import growth, readers, speech
from benchmarks.children import child, compare, floor, ours, row
from benchmarks.saved import finished_game, record_games
from benchmarks.slow_card import slow_card
from benchmarks.upkeep import command
from tabletop.store import Store
from tests.hardware.kernel import machine

SCRATCH = tempfile.TemporaryDirectory()


def against_floor(mode, rounds=1, **env):
    return compare(partial(ours, mode, **env), partial(floor, mode.partition(".")[2], **env), rounds)


def start():
    with tempfile.TemporaryDirectory() as data:
        ours("start", data)  # only a box's very first start makes the journal
        return compare(partial(ours, "start", data), partial(floor, "start"), 25)


def at_720p(mode):
    return compare(partial(ours, mode, SIZE="1280x720"), partial(floor, "frame", SIZE="1280x720"), 3)


def history():
    """The games are a restored backup's, which is the slow case: they go by date, so each is read."""
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        with Store(Path(full)) as store:
            store.merge(map(finished_game, range(10_000)))
        ours("history", empty)
        return compare(partial(ours, "history", full), partial(ours, "history", empty), 11)


def book():
    def peak_with(recordings):
        with tempfile.TemporaryDirectory() as data:
            with Store(Path(data)) as store:
                record_games(store, recordings // 4)
            return child(["-m", "benchmarks.book"], "", data)

    return compare(partial(peak_with, 400), partial(peak_with, 40))


def upkeep():
    with tempfile.TemporaryDirectory() as data:
        with Store(Path(data)) as store:
            record_games(store, 100)
            store.merge(map(finished_game, range(100, 1000)))
        backup = f"{SCRATCH.name}/table.zip"
        subprocess.run(command(data, "backup", "-o", backup), stdout=subprocess.DEVNULL, check=True)
        return row(child(["-m", "benchmarks.upkeep"], backup, **slow_card(SCRATCH.name, 50)))


def with_speech():
    """A microphone that hears noise, the models, and a story to transcribe."""
    (noise := Path(SCRATCH.name, "noise")).write_bytes(os.urandom(2_000_000))
    files = {"SDL_DISKAUDIOFILE": f"{SCRATCH.name}/played", "SDL_DISKAUDIOFILEIN": str(noise)}
    return {"SDL_AUDIODRIVER": "disk", "SPEECH": str(speech.recordings()[0])} | files | speech.WITH_VOICE


def stall():
    busy = partial(ours, "felt.stall", **with_speech(), **slow_card(SCRATCH.name, 250))
    return compare(busy, partial(ours, "felt.stall"))


@cache
def on_a_fake_kernel():
    """The environment of a Pi 4, with the real lgpio and spidev."""
    found = machine.environment(machine.build(Path(SCRATCH.name)), Path(SCRATCH.name, "root"), "4")
    return {key: found[key] for key in ("LD_PRELOAD", "FAKE_ROOT", "PYTHONPATH")}


# key: how it is measured, its unit, and its goal
ROWS = {
    "start": (start, "ms", 2),
    "memory": (partial(against_floor, "running.memory"), "MiB", 2),
    "press": (partial(against_floor, "felt.press"), "ms", 1.1),
    "touch": (partial(against_floor, "felt.touch"), "ms", 1.1),
    "result": (lambda: row(ours("felt.result", **slow_card(SCRATCH.name, 50))), "ms", 2.5),
    "stall": (stall, "ms", 2),
    "frame": (partial(at_720p, "running.frame"), "ms", 1.5),
    "worst": (partial(at_720p, "running.worst"), "ms", 8),
    "idle": (partial(against_floor, "running.idle", 3), "% core", 1),
    "phones": (partial(compare, partial(ours, "phones.press"), partial(ours, "felt.press")), "ms", 1.25),
    "reach": (lambda: row(ours("phones.reach")), "ms", 1),
    "hear": (speech.hear, "s", 1.1),
    "book": (book, "MiB", 1.5),
    "poll": (readers.poll, "transfers", 0.01),
    "sweep": (readers.sweep, "ms", 1.4),
    "history": (history, "ms", 1.2),
    "peak": (lambda: row(ours("peak.peak", **with_speech())), "MiB", 0.8),
    "idle_lgpio": (lambda: against_floor("running.idle", **on_a_fake_kernel()), "% core", None),
    "sweep_spidev": (lambda: row(child(["-m", "benchmarks.readers"], "", **on_a_fake_kernel())), "ms", None),
    "upkeep": (upkeep, "ms", None),
    "growth": (growth.growth, "× cost", 1.25),
    "soak": (lambda: row(ours("running.soak")), "MiB", 1.05),
}
SLOW = ("idle_lgpio", "sweep_spidev", "upkeep", "growth", "soak")


def line(key, found):
    _, unit, goal = ROWS[key]
    value, baseline, ratio, *_ = found.values()
    extras = ", ".join(f"{name} {each:.3g}" for name, each in list(found.items())[3:])
    verdict = "" if goal is None else "met" if ratio <= goal else "MISSED"
    figures = f"{key:13}{value:9.2f}{baseline:10.2f} {unit:10}{ratio:7.3f}{goal or '':6}"
    return f"{figures} {verdict:7}{extras}".rstrip()


@click.command()
@click.argument("keys", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--json", "as_json", is_flag=True, help="Print one object, with ours, baseline and ratio for each key."
)
def bench(keys, as_json):
    """Measure the named rows, or the quicker ones; with --json, all."""
    ours("start")
    if not as_json:
        click.echo(f"{'':13}{'ours':>9}{'baseline':>10} {'':10}{'ratio':>7}{'goal':>6}")
    results = {}
    for key in keys or [each for each in ROWS if as_json or each not in SLOW]:
        results[key] = ROWS[key][0]()
        if not as_json:
            click.echo(line(key, results[key]))
    if as_json:
        click.echo(json.dumps(results))


bench(prog_name="./run bench")
