import errno
import os
import sys
import time
from pathlib import Path
from types import ModuleType

import pytest
from msgspec.structs import replace

from hardware import pi as real
from hardware.inputs import Fault, Pad, Press, Scan
from hardware.lights import Light
from hardware.wiring import Gpio, Seat, Wiring
from tests.hardware.benches import NTAG, faults, preset, run, scans, until
from tests.hardware.fake_pi import PI_3, STAND_INS, fake_pi

ONE_BUTTON = Wiring(seats=(Seat(1, button=16),))
MODELS = {
    "3": (PI_3, 0xA02082, 0),
    "4": ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0xC03114, 0),
    "5, early kernel": ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 0xD04170, 4),
    "5, later kernel": ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0xD04170, 0),
    "5, moved again": ({11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 0xD04170, 15),
}


@pytest.fixture
def starter(tmp_path):
    with fake_pi(tmp_path, preset("starter")) as pi:
        yield pi


@pytest.mark.parametrize("model", MODELS)
def test_the_header_is_found_on_every_model(tmp_path, model):
    labels, revision, chip = MODELS[model]
    with fake_pi(tmp_path, ONE_BUTTON, labels, revision) as pi:
        rig = pi.open()
        pi.pin(16).drive(False)
        assert [type(each) for each in until(rig, 1)] == [Press]
        assert {each >> 16 for each in pi.lgpio.handles} == {chip}


def test_the_config_can_name_the_chip(tmp_path):
    with fake_pi(tmp_path, replace(ONE_BUTTON, gpio=Gpio(7)), {0: "pinctrl-rp1", 7: "pinctrl-future"}) as pi:
        assert pi.open().wait(0) == []
        assert {each >> 16 for each in pi.lgpio.handles} == {7}


def test_the_starter_table_works_through_lgpio_and_spidev_and_lets_go_of_everything(starter):
    rig = starter.open()
    assert run(rig, 0.4) == []
    assert [starter.pin(number).pull for number in (16, 2, 4)] == ["up", "up", "down"]
    starter.pin(2).drive(True)
    assert [(each.seat, each.down) for each in until(rig, 1, Pad)] == [(1, True)]
    next(iter(starter.board.chips.values())).lay(NTAG)
    assert scans(until(rig, 1, Scan)) == [(None, NTAG)]
    rig.light(2, Light.READY)
    assert starter.pin(13).state

    rig.buzz([(880, 0.01), (0, 0.01), (0, 0.01), (99_000, 0.01)])
    assert faults(run(rig, 0.1)) == []
    assert starter.lgpio.pulsing == {}
    rig.buzz([(440, 60)])
    assert starter.lgpio.pulsing == {18: (440, 50)}

    rig.close()
    assert not starter.pin(13).state
    assert not (
        starter.lgpio.handles or starter.lgpio.pulsing or starter.lgpio.callbacks or starter.spidev.opened
    )


def test_the_full_table_reads_at_a_seat(tmp_path):
    with fake_pi(tmp_path, preset("full")) as pi:
        rig = pi.open()
        assert run(rig, 0.4) == []
        list(pi.board.chips.values())[4].lay(NTAG)
        assert scans(until(rig, 1, Scan)) == [(5, NTAG)]


def test_a_press_is_dated_by_the_kernel_unless_the_kernel_counts_from_1970(tmp_path):
    with fake_pi(tmp_path, ONE_BUTTON) as pi:
        rig, stamp = pi.open(), time.monotonic_ns() - 2 * 10**9
        pi.lgpio.stamp = lambda: stamp
        pi.pin(16).drive(False)
        assert until(rig, 1)[0].at == pytest.approx(stamp / 1e9, abs=0.5)
        pi.lgpio.stamp, before = time.time_ns, rig.clock.now()
        pi.pin(16).drive(None)
        assert before <= until(rig, 1)[0].at <= rig.clock.now()


def test_pins_held_by_the_stock_spi_overlay_are_named_and_taken_once_free(starter):
    starter.lgpio.busy.update({7, 8})
    rig = starter.open()
    assert set(faults(run(rig, 0.2))) == {("pad", 5, "pin in use"), ("reader", None, "pin in use")}
    starter.lgpio.busy.clear()
    assert set(faults(until(rig, 2, Fault))) == {("pad", 5, None), ("reader", None, None)}


@pytest.mark.parametrize(
    ("code", "problem"), [(errno.ENOENT, "SPI is off"), (errno.EACCES, "SPI not allowed")]
)
def test_a_bus_that_will_not_open_is_named_and_tried_again(starter, code, problem):
    starter.spidev.refusal = code
    rig = starter.open()
    assert faults(until(rig, 1)) == [("reader", None, problem)]
    starter.spidev.refusal = None
    assert faults(until(rig, 1)) == [("reader", None, None)]


@pytest.mark.parametrize(
    ("module", "problem"), [("spidev", "spidev missing"), ("hardware.readers.chip", "mfrc522 missing")]
)
def test_a_missing_package_costs_only_the_readers(starter, module, problem):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, module, None)
        assert faults(run(starter.open(), 0.1)) == [("reader", None, problem)]


def test_the_empty_lgpio_that_pip_installs_is_called_missing(tmp_path):
    with fake_pi(tmp_path, ONE_BUTTON) as pi:
        sys.modules["lgpio"] = ModuleType("lgpio")
        assert faults(pi.open().wait(0)) == [("button", 1, "lgpio missing")]


def test_a_user_outside_the_gpio_group_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with fake_pi(tmp_path, ONE_BUTTON) as pi:
        assert faults(pi.open().wait(0)) == [("button", 1, "GPIO not allowed")]


@pytest.mark.parametrize("labels", [{}, {0: "INT34BB:00"}])
def test_a_machine_with_no_header_gives_faults_and_goes_on(tmp_path, labels):
    with fake_pi(tmp_path, preset("starter"), labels) as pi:
        rig = pi.open()
        rig.light(1, Light.WINNER)
        rig.buzz([(440, 1)])
        found = faults(run(rig, 0.2))
        assert (len(found), {problem for *_, problem in found}) == (20, {"no GPIO pins"})


def test_a_light_that_fails_in_play_is_named_and_comes_back_as_it_should_be(starter):
    rig, write = starter.open(), starter.lgpio.gpio_write

    def failing(handle, gpio, level):
        if gpio == 12:
            raise starter.lgpio.error("bad write")
        write(handle, gpio, level)

    starter.lgpio.gpio_write = failing
    rig.light(1, Light.READY)
    assert faults(until(rig, 1)) == [("light", 1, "failed: 'bad write'")]
    starter.lgpio.gpio_write = write
    assert faults(until(rig, 1)) == [("light", 1, None)]
    assert starter.pin(12).state


def test_lgpio_makes_its_pipe_elsewhere_than_in_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(real, "DEVICES", tmp_path)
    monkeypatch.syspath_prepend(STAND_INS)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Exception, match="can not open gpiochip"):
        real.Pi(None).pins()
    assert not sys.modules.pop("lgpio").imported_in.exists()
    assert list(Path.cwd().iterdir()) == [tmp_path / "gpiochip0"]


def test_lgpio_s_alert_thread_is_roused_once_the_buttons_are_claimed(tmp_path, monkeypatch):
    with fake_pi(tmp_path, ONE_BUTTON) as pi:
        rig, claimed, close = pi.open(), [], pi.lgpio.gpiochip_close
        monkeypatch.setattr(
            pi.lgpio, "gpiochip_close", lambda handle: (close(handle), claimed.append(len(pi.lgpio.modes)))
        )
        deadline = time.monotonic() + 30
        while not claimed and time.monotonic() < deadline:
            rig.wait(0.05)
        assert claimed[:1] == [1]
