"""Benches that have been running for a moment, and ways to look at what comes out of them."""

from hardware.inputs import Fault, Scan
from hardware.sim import Bench, FakeClock
from hardware.wiring import Reader, Wiring
from tabletop import config
from tabletop.config.reading import load

CLASSIC, NTAG, TRIPLE, FOB = "90D752C5", "0419EEB2757181", "04112233445566778899", "14008EC793"


def preset(name):
    return load(config.preset(name)).wiring


def one_reader(driver):
    port = None if driver in ("rc522", "keyboard") else "somewhere"
    return Wiring(readers=(Reader(driver, 1, port=port, select=2 if driver == "rc522" else None),))


def started(wiring):
    bench = Bench(preset(wiring) if isinstance(wiring, str) else wiring, FakeClock())
    assert run(bench.rig, 1) == []
    return bench


def run(rig, seconds):
    """Every input of the next while."""
    inputs, end = [], rig.clock.now() + seconds
    while (left := end - rig.clock.now()) > 0:
        inputs += rig.wait(left)
    return inputs


def until(rig, count, kind=object):
    """The next so many inputs of a kind, for tests in real time. It gives up only long after they are due."""
    inputs, end = [], rig.clock.now() + 20
    while len(inputs) < count and rig.clock.now() < end:
        inputs += [each for each in rig.wait(0.1) if isinstance(each, kind)]
    return inputs


def scans(inputs):
    return [(each.seat, each.uid) for each in inputs if isinstance(each, Scan)]


def faults(inputs):
    return [(each.part, each.seat, each.problem) for each in inputs if isinstance(each, Fault)]
