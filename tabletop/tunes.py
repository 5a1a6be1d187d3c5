"""The few sounds, as notes. Each has a visible twin on the screen."""

from enum import Enum


class Tune(Enum):
    """Notes as (hertz, seconds)."""

    DRAW = ((659, 0.09), (988, 0.22))
    SCAN = ((1175, 0.06),)
    DOORS = ((880, 0.35), (698, 0.5))
    COUNT = ((587, 0.12),)
    GO = ((1175, 0.35),)
    WINNER = ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.5))
