"""Simulated parts for the real drivers to run on: pins, RC522 chips with their cards, and serial readers."""

from hardware.sim.bench import LAPTOP, Bench
from hardware.sim.clock import FakeClock

__all__ = ["LAPTOP", "Bench", "FakeClock"]
