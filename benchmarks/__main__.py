import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks import growth, readers
from benchmarks.saved import finished_game
from benchmarks.slow_card import slow_card
from tabletop.store import Store

ROOT = Path(__file__).parents[1]
# As installed, the program has its bytecode; the first, discarded run of each pair writes it.
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
ENV |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
FLOOR, OURS = ["benchmarks/floor.py"], ["-m", "benchmarks.ours"]


def child(program, mode, data, **env):
    command = [sys.executable, *program, mode, repr(time.monotonic()), str(data)]
    done = subprocess.run(command, cwd=ROOT, env=ENV | env, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def compare(ours, baseline, rounds):
    """Medians of runs taken turn about, so that a busy spell falls on both."""
    pairs = [(ours(), baseline()) for _ in range(rounds)]
    found = {key: statistics.median(each[key] for each, _ in pairs) for key in pairs[0][0]}
    value, base = found.pop("value"), statistics.median(each["value"] for _, each in pairs)
    return {"ours": value, "baseline": base, "ratio": value / base, **found}


def fresh(mode):
    with tempfile.TemporaryDirectory() as data:
        return child(OURS, mode, data)


def against_floor(mode, rounds):
    return lambda: compare(lambda: fresh(mode), lambda: child(FLOOR, mode, ""), rounds)


def start():
    with tempfile.TemporaryDirectory() as data:
        child(OURS, "start", data)  # only a box's very first start makes the journal
        return compare(lambda: child(OURS, "start", data), lambda: child(FLOOR, "start", ""), 25)


def history():
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        with Store(Path(full)) as store:
            store.merge(map(finished_game, range(10_000)))
        child(OURS, "history", empty)
        return compare(lambda: child(OURS, "history", full), lambda: child(OURS, "history", empty), 15)


def result():
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as scratch:
        found = child(OURS, "result", data, **slow_card(scratch, 50))
    ours, sync = found.pop("value"), found.pop("sync")
    return {"ours": ours, "baseline": sync, "ratio": ours / sync, **found}


def reach():
    found = fresh("reach")
    return {"ours": found["value"], "baseline": 250, "ratio": found["value"] / 250, "worst": found["worst"]}


def soak():
    found = fresh("soak")
    return {
        "ours": found["value"],
        "baseline": found["after_10"],
        "ratio": found["value"] / found["after_10"],
    }


# key: how it is measured, its unit, and its goal
ROWS = {
    "start": (start, "ms", 1.75),
    "memory": (against_floor("memory", 1), "MiB", 1.5),
    "press": (against_floor("press", 3), "ms", 2),
    "result": (result, "ms", 2.5),
    "frame": (against_floor("frame", 3), "ms", 2),
    "idle": (against_floor("idle", 3), "% core", 1),
    "phones": (lambda: compare(lambda: fresh("phones"), lambda: fresh("press"), 3), "ms", 1.25),
    "reach": (reach, "ms", 1),
    "poll": (readers.poll, "transfers", 0.01),
    "sweep": (readers.sweep, "ms", 1.4),
    "history": (history, "ms", 1.2),
    "soak": (soak, "MiB", 1.05),
    "growth": (growth.growth, "× cost", 1.25),
}


def line(key, found):
    _, unit, goal = ROWS[key]
    ours, baseline, ratio, *_ = found.values()
    extras = ", ".join(f"{name} {value:.3g}" for name, value in list(found.items())[3:])
    verdict = "met" if ratio <= goal else "MISSED"
    return f"{key:8}{ours:9.2f}{baseline:10.2f} {unit:10}{ratio:7.3f}{goal:6} {verdict:7}{extras}".rstrip()


@click.command()
@click.argument("keys", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--json", "as_json", is_flag=True, help="Print one object, with ours, baseline and ratio for each key."
)
def bench(keys, as_json):
    """Measure the named rows, or all of them."""
    fresh("start")
    if not as_json:
        click.echo(f"{'':8}{'ours':>9}{'baseline':>10} {'':10}{'ratio':>7}{'goal':>6}")
    results = {}
    for key in keys or ROWS:
        results[key] = ROWS[key][0]()
        if not as_json:
            click.echo(line(key, results[key]))
    if as_json:
        click.echo(json.dumps(results))


bench(prog_name="./run bench")
