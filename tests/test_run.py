"""What `./run` says on a machine that lacks something."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("fails_on", "advice"),
    [
        ("version_info", "Python 3.11 or newer"),
        ("ensurepip", "apt install python3-venv"),
        ("maxsize", "32-bit"),
    ],
)
def test_it_says_what_to_install(tmp_path, fails_on, advice):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\ncase "$2" in *{fails_on}*) exit 1 ;; esac\n')
    python.chmod(0o755)
    done = subprocess.run(
        [tmp_path / "run", "install"],
        env=os.environ | {"PYTHON": str(python)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert advice in done.stderr
    assert not (tmp_path / ".venv").exists()
