"""Detects Raspberry Pi OS's overlay file system, on which writes succeed but are gone at the next boot."""

import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def is_wiped_at_reboot(folder: Path) -> bool:
    """Whether the folder is on an overlay that writes to memory. A container's overlay writes to a disk."""
    try:
        mounts = [line.split(" ") for line in MOUNTS.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    kind, options = _mount_of(folder.resolve(), mounts)
    upper = re.search(r"upperdir=([^,]+)", options)
    return kind == "overlay" and upper is not None and _mount_of(Path(upper[1]), mounts)[0] == "tmpfs"


def _mount_of(path: Path, mounts: list[list[str]]) -> tuple[str, str]:
    """The type and options of the deepest mount that holds the path; of two at one point, the later."""
    by_point = {point.replace(r"\040", " "): (kind, options) for _, point, kind, options, *_ in mounts}
    return next((by_point[str(each)] for each in (path, *path.parents) if str(each) in by_point), ("", ""))
