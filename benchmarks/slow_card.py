"""Builds slow_card.c, which needs Linux and a C compiler."""

import subprocess
from pathlib import Path


def slow_card(scratch, milliseconds):
    """The environment in which a process's syncs are that slow."""
    library = Path(scratch, "slow_card.so")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
    return {"LD_PRELOAD": str(library), "SYNC_MS": str(milliseconds)}
