"""What polling an RC522 costs, counted on the emulator, whatever this machine's speed."""

import json
import logging
import time

from hardware.clock import RealClock
from hardware.readers.bus import Bus
from hardware.readers.chip import POWER_UP
from hardware.readers.rc522 import Rc522
from hardware.readers.stock import MFRC522
from hardware.sim import FakeClock
from hardware.sim.board import SimBoard
from tabletop import config
from tabletop.config.reading import load

SWEEPS = 30


def poll() -> dict[str, float]:
    """SPI transfers for one look at an empty reader. Ours includes the health check and the antenna."""
    clock, board, bus, (driver,) = _table("starter")
    before = board.bus.transfers
    if driver.look():
        raise RuntimeError("An empty reader gave a card.")
    ours = board.bus.transfers - before

    stock = MFRC522.__new__(MFRC522)
    stock.spi, stock.logger = (
        bus.connect(load(config.preset("starter")).wiring.selects[0]),
        logging.getLogger(__name__),
    )
    stock.MFRC522_Init()
    clock.sleep(POWER_UP)
    before = board.bus.transfers
    stock.MFRC522_Request(stock.PICC_REQIDL)
    baseline = board.bus.transfers - before
    return {"ours": ours, "baseline": baseline, "ratio": ours / baseline}


def sweep() -> dict[str, float]:
    """Modelled milliseconds to look once at each of six readers, against their antennas' settling alone."""
    ours, baseline = _sweep([]), 6 * POWER_UP * 1000
    ntags = _sweep([f"0419EEB275718{seat}" for seat in range(6)])
    return {"ours": ours, "baseline": baseline, "ratio": ours / baseline, "six_ntags": ntags}


def _sweep(uids: list[str]) -> float:
    clock, board, _, drivers = _table("full")
    for chip, uid in zip(board.chips.values(), uids, strict=False):
        chip.lay(uid)
    started = clock.now()
    if [uid for driver in drivers for uid in driver.look()] != uids:
        raise RuntimeError("The sweep misread its cards.")
    return (clock.now() - started) * 1000


def _table(preset: str) -> tuple[FakeClock, SimBoard, Bus, list[Rc522]]:
    wiring, clock = load(config.preset(preset)).wiring, FakeClock()
    board = SimBoard(wiring, clock)
    bus = Bus(wiring, board, clock)
    drivers = [Rc522(bus, select, clock, wiring.spi.gain) for select in wiring.selects]
    for driver in drivers:
        driver.open()
    return clock, board, bus, drivers


def sweep_over_spidev() -> dict[str, float]:
    """The same on the clock, through the real spidev and lgpio. It runs on the fake kernel."""
    from hardware.pi import Pi
    from tests.hardware.kernel.machine import Header

    wiring, clock = load(config.preset("full")).wiring, RealClock()
    header, bus = Header(wiring), Bus(wiring, Pi(None), clock)
    drivers = [Rc522(bus, select, clock, wiring.spi.gain) for select in wiring.selects]
    for driver in drivers:
        driver.open()
    started, cpu, before = clock.now(), time.process_time(), header.bus.transfers
    if any(driver.look() for _ in range(SWEEPS) for driver in drivers):
        raise RuntimeError("An empty reader gave a card.")
    return {
        "value": 1000 * (clock.now() - started) / SWEEPS,
        "baseline": 6 * POWER_UP * 1000,
        "cpu": 1000 * (time.process_time() - cpu) / SWEEPS,
        "transfers": (header.bus.transfers - before) / SWEEPS,
    }


if __name__ == "__main__":
    print(json.dumps(sweep_over_spidev()))
