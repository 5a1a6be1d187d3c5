"""The real lgpio and spidev, under gpiozero's lgpio factory, over a fake kernel."""

import subprocess
import sys

import pytest

from tabletop.config import PRESETS
from tests.hardware.kernel import machine

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="it fakes Linux's devices"),
]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return machine.build(tmp_path_factory.mktemp("kernel"))


@pytest.mark.parametrize("model", machine.MODELS)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_is_played_on_each_preset_and_each_pi(built, tmp_path, preset, model):
    done = subprocess.run(
        [sys.executable, "-m", "tests.hardware.kernel.evening", preset, tmp_path],
        env=machine.environment(built, tmp_path / "root", model),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    assert ("_lgpio.cpython" in done.stdout, "spidev.cpython" in done.stdout) == (True, True)
