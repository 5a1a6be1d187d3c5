"""Runs each measurement in a process of its own."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
# As installed, the program has its bytecode: the first run writes it, and is discarded.
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
ENV |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def child(program, mode, data=None, **env):
    """With a new data folder unless one is given, and with no voice unless `env` says where one is."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, *program, mode, repr(time.monotonic()), str(data or f"{home}/data")]
        env = ENV | {"XDG_DATA_HOME": home, "PYTHONPATH": str(ROOT)} | env
        printed = subprocess.check_output(command, cwd=home, env=env)
        return json.loads(printed.splitlines()[-1])  # a table with phones prints its addresses first


def ours(mode, data=None, **env):
    return child(["-m", "benchmarks.ours"], mode, data, **env)


def floor(mode, **env):
    return child([ROOT / "benchmarks/floor.py"], mode, **env)


def row(found):
    """From a measurement that brings its own baseline."""
    value, baseline = found.pop("value"), found.pop("baseline")
    return {"ours": value, "baseline": baseline, "ratio": value / baseline, **found}


def compare(one, baseline, rounds=1):
    """Medians of runs taken turn about, so that a busy spell falls on both."""
    pairs = [(one(), baseline()) for _ in range(rounds)]
    found = {key: statistics.median(each[key] for each, _ in pairs) for key in pairs[0][0]}
    return row(found | {"baseline": statistics.median(each["value"] for _, each in pairs)})
