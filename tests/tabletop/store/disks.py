"""Disks that really refuse, with no mount and whoever runs the tests."""

import os
import resource
from contextlib import contextmanager

NOBODY = 65534


@contextmanager
def full_disk(room=0):
    """No file can grow past `room` bytes. Use capsys with it: capfd writes to a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root ignores modes, so it is someone else for the while. That user must be able to reach the folder."""
    paths = [folder, *folder.iterdir()]
    for path in paths:
        path.chmod(0o555)
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path in paths:
            path.chmod(0o755)
