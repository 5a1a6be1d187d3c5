"""Stands in for lgpio 0.2.2, and refuses what that refuses. Its lines are simulated pins, set by a test."""

import os
import time
from pathlib import Path

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
_OUTPUT, _INPUT, _ALERT = 2 | 512, 256 | 65536, 1024 | 65536

os.mkfifo(".lgd-nfy0")  # as the real one does on import
imported_in = Path.cwd()

labels = {}  # by chip number
busy = set()  # lines that the kernel or another program holds
pins = None
stamp = time.monotonic_ns
handles, modes, pulsing, callbacks = set(), {}, {}, []


class error(Exception):
    def __str__(self):
        return repr(self.args[0])


def _line(handle, gpio):
    if handle not in handles:
        raise error("unknown handle")
    if type(gpio) is not int:
        raise TypeError("argument of type 'int'")
    if not labels[handle >> 16].startswith("pinctrl-") or not 0 <= gpio < 54:
        raise error("bad GPIO number")
    return pins.pin(gpio)


def _claim(handle, gpio, mode, flags):
    line = _line(handle, gpio)
    if gpio in busy:
        raise error("GPIO busy")
    # Claiming a line again in the same direction changes nothing, not even its pull.
    if modes.get(gpio, 0) & mode != mode:
        modes[gpio] = mode | flags
        pulsing.pop(gpio, None)
        line.function = "output" if mode == _OUTPUT else "input"
        if mode != _OUTPUT:
            line.pull = line.info.pull or {SET_PULL_UP: "up", SET_PULL_DOWN: "down"}.get(flags, "floating")
    return line


def gpiochip_open(gpiochip):
    if gpiochip not in labels:
        raise error("can not open gpiochip")
    handles.add(handle := next(each for each in range(gpiochip << 16, 1 << 24) if each not in handles))
    return handle


def gpiochip_close(handle):
    if handle not in handles:
        raise error("unknown handle")
    handles.remove(handle)
    if not handles:
        modes.clear()


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle >> 16}", labels[handle >> 16]]


def gpio_get_mode(handle, gpio):
    _line(handle, gpio)
    return modes.get(gpio, 0)


def gpio_claim_input(handle, gpio, lFlags=0):
    _claim(handle, gpio, _INPUT, lFlags)


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    _claim(handle, gpio, _OUTPUT, lFlags).state = level


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0, notify_handle=None):
    def alert():
        if modes.get(gpio, 0) & 1024 and eFlags & (RISING_EDGE if line.state else FALLING_EDGE):
            for each in callbacks:
                if each.gpio == gpio:
                    each.func(handle >> 16, gpio, int(line.state), stamp())

    line = _claim(handle, gpio, _ALERT, lFlags)
    line.on_change = alert


def gpio_free(handle, gpio):
    _line(handle, gpio)
    modes.pop(gpio, None)


def gpio_read(handle, gpio):
    return int(_line(handle, gpio).state)


def gpio_write(handle, gpio, level):
    if not isinstance(level, int):
        raise TypeError("argument of type 'int'")
    _line(handle, gpio).state = level


def tx_pwm(handle, gpio, pwm_frequency, pwm_duty_cycle, pulse_offset=0, pulse_cycles=0):
    _line(handle, gpio)
    if pwm_frequency == 0:
        if pulsing.pop(gpio, None) is None:
            raise error("bad PWM micros")
    elif not 0.1 <= pwm_frequency <= 10_000:
        raise error("bad PWM frequency")
    elif not 0 <= pwm_duty_cycle <= 100:
        raise error("bad PWM dutycycle")
    else:
        pulsing[gpio] = (pwm_frequency, pwm_duty_cycle)


class callback:
    def __init__(self, handle, gpio, edge=RISING_EDGE, func=None):
        self.gpio, self.func = gpio, func
        callbacks.append(self)

    def cancel(self):
        callbacks.remove(self)
