"""Runs inside the VM. It is the finger on the touch screen and the shell, for JSON lines on a serial port."""

import ctypes
import json
import os
import subprocess
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as e

RANGE = 4095
PTRACE_ATTACH = 16
AXIS = AbsInfo(0, 0, RANGE, 0, 0, 0)
ABILITIES = {
    e.EV_KEY: [e.BTN_TOUCH],
    e.EV_ABS: [
        *((axis, AXIS) for axis in (e.ABS_X, e.ABS_Y, e.ABS_MT_POSITION_X, e.ABS_MT_POSITION_Y)),
        (e.ABS_MT_SLOT, AbsInfo(0, 0, 9, 0, 0, 0)),
        (e.ABS_MT_TRACKING_ID, AbsInfo(0, 0, 65535, 0, 0, 0)),
    ],
}
wobbles = cycle((0, 1))
screen = UInput(ABILITIES, name="Touch screen", input_props=[e.INPUT_PROP_DIRECT])


def touch(x, y, seconds):
    """The place is a fraction of the screen's width and height."""
    # The kernel drops a coordinate that has not changed, even for a program that never saw the last one.
    wobble = next(wobbles)
    x, y = (round(at * RANGE / 2) * 2 + wobble for at in (x, y))
    report(
        1, {e.ABS_MT_TRACKING_ID: 1, e.ABS_MT_POSITION_X: x, e.ABS_MT_POSITION_Y: y, e.ABS_X: x, e.ABS_Y: y}
    )
    time.sleep(seconds)
    report(0, {e.ABS_MT_TRACKING_ID: -1})


def report(touching, axes):
    for axis, value in axes.items():
        screen.write(e.EV_ABS, axis, value)
    screen.write(e.EV_KEY, e.BTN_TOUCH, touching)
    screen.syn()


def shell(command):
    done = subprocess.run(["sh", "-ec", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout.decode(errors="replace")


def hang(pid):
    """Stops the main thread alone, so that no other can hide the hang, and waits for the process to end."""
    assert ctypes.CDLL(None).ptrace(PTRACE_ATTACH, pid, None, None) == 0
    with suppress(ChildProcessError):
        while os.WIFSTOPPED(os.waitpid(pid, 0)[1]):
            pass


with Path("/dev/ttyS1").open("r+b", buffering=0) as port:
    subprocess.run(["stty", "raw", "-echo"], stdin=port, check=True)
    port.write(b'"up"\n')
    for line in port:
        action, *arguments = json.loads(line)
        reply = (
            json.dumps({"touch": touch, "shell": shell, "hang": hang}[action](*arguments)).encode() + b"\n"
        )
        while reply:
            reply = reply[port.write(reply) :]
