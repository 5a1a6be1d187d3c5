"""Stands in for spidev 3, and refuses what that refuses. Behind it is a simulated bus, which a test sets."""

import errno
import os

bus = None
refusal = None  # the errno that opening gives
opened = []


class SpiDev:
    __slots__ = ("_mode", "_speed")  # no `no_cs`, which a Pi 5 rejects

    def __init__(self):
        # Whatever the last program left, and the kernel's default, at which no RC522 answers.
        self._mode, self._speed = 3, 125_000_000

    def open(self, bus, device):
        if code := refusal or (errno.ENOENT if (bus, device) != (0, 0) else None):
            raise OSError(code, os.strerror(code))
        opened.append(self)

    def close(self):
        if self in opened:
            opened.remove(self)

    def xfer2(self, values, /):
        if not values or not all(isinstance(value, int) for value in values):
            raise TypeError("Empty or non-integer argument list")
        if len(values) > 4096:
            raise OverflowError("Argument list size exceeds 4096 bytes.")
        self._check()
        heard = self._mode == 0 and self._speed <= 10_000_000
        # The reply overwrites the list that was passed.
        values[:] = bus.xfer2([value & 0xFF for value in values]) if heard else [0] * len(values)
        return values

    def _check(self, value=0):
        if not isinstance(value, int):
            raise TypeError("The attribute must be an integer")
        if self not in opened:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))

    def _set_mode(self, value):
        self._check(value)
        self._mode = value

    def _set_speed(self, value):
        self._check(value)
        self._speed = value

    mode = property(lambda self: self._mode, _set_mode)
    max_speed_hz = property(lambda self: self._speed, _set_speed)
