"""Starts one of our own modules as a process, for work that is too heavy or too fragile for a thread."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def start_child(
    module: str, *args: str | Path, env: dict[str, str] | None = None, **options: Any
) -> "subprocess.Popen[bytes]":
    """It has pipes for its standard input and output, and a Ctrl-C at the terminal leaves it to us to end."""
    return subprocess.Popen(
        [sys.executable, "-m", module, *args],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        **options,
    )
