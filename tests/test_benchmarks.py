import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.long
def test_json_is_all_that_the_benchmarks_print():
    """`poll` counts transfers, so it owes nothing to the machine's speed."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYGAME")}
    command = [sys.executable, "-m", "benchmarks", "poll", "--json"]
    found = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1], env=env))
    assert found["poll"]["ratio"] == found["poll"]["ours"] / found["poll"]["baseline"] < 0.01
