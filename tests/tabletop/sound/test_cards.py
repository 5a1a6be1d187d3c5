"""The loudspeaker and the microphone, on the real libasound with stand-in cards.

SDL and ALSA read their settings once for each process, so each trial is a process of its own.
"""

import os
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from tabletop.audio import devices
from tabletop.workers.sound_devices import Devices
from tests.tabletop.sound import cards

TABLE = """
from pathlib import Path
from msgspec.structs import replace
from hardware.sim import LAPTOP
from tabletop.config.reading import load
from tests.table import Table
from tests.tabletop.sound.cards import playing
from tests.tabletop.stories.sounds import *
table = Table(replace(load("config.toml"), wiring=LAPTOP), folder=Path("data").absolute())
recorder = table.parts.recorder
def first_to_play():
    found = set()
    until(table, lambda: found.update(playing()) or found)
    return found
"""
CHECK_UP = """
table.touch("Menu", "Check-up")
while table.dialog.title != "Try the loudspeaker.":
    table.touch("Nothing happens")
table.touch("Play a tune")
assert (found := first_to_play()) == {SPEAKER}, found
table.touch("I hear it")
until(table, lambda: table.find("It hears me"))
table.touch("It hears me")
assert table.controls.composer.menus.checkup.heard.items() >= {("speaker", True), ("microphone", True)}
"""
RIDE = """
table.start(record=True).to_telling()
table.tap(seat := table.view.waiting_for[0])
"""


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    built, source = tmp_path_factory.mktemp("alsa") / "card.so", Path(__file__).with_name("card.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-DPIC", "-o", built, source, "-lasound"], check=True)
    return built


@pytest.fixture
def pi(tmp_path, library):
    """Runs Python on a Pi with those cards. One with a minus is listed, but will not open."""

    def run(listed, *command, config=""):
        ids = listed.replace("-", "").split()
        (tmp_path / "alsa.conf").write_text(cards.config(tmp_path, library, ids))
        (tmp_path / "config.toml").write_text(config)
        for id in (each[1:] for each in listed.split() if each.startswith("-")):
            (tmp_path / f"{id}.out").touch()
        env = {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
        env = os.environ | env | {"PYTHONPATH": str(Path(__file__).parents[3])}
        return subprocess.run(
            [sys.executable, *command], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=200
        )

    return run


def at_the_table(pi, listed, steps, config=""):
    done = pi(listed, "-c", f"{TABLE}\n{steps}\ntable.close()", config=config)
    assert done.returncode == 0, done.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("listed", "speaker"),
    [
        ("mic -hdmi0 hdmi1", "hdmi1"),  # a Pi 5, whose card 0 is the microphone
        ("jack hdmi0 -hdmi1 mic", "hdmi0"),
        ("studio -hdmi0 -hdmi1 jack", "jack"),  # a Pi 4 with its screen on the ribbon
        ("jack hdmi0 studio speaker", "speaker"),
        ("hdmi0 jack phone", "phone"),
    ],
)
def test_both_work_with_no_setting_and_nothing_is_said(pi, listed, speaker):
    steps = CHECK_UP.replace("SPEAKER", repr(speaker))
    at_the_table(pi, listed, f"{steps}assert not table.parts.speaker.trouble")


def test_the_order_of_the_cards_changes_nothing():
    def order(ids, part):
        names = ([cards.CARDS[id][0] for id in ids if cards.CARDS[id][way]] for way in (1, 2))
        by_name = {name: id for id, (name, *_) in cards.CARDS.items()}
        return tuple(map(by_name.get, Devices(*map(tuple, names)).to_try(part, "")))

    every = list(permutations(("jack", "hdmi0", "speaker", "phone", "mic", "studio")))
    assert {order(ids, "speaker") for ids in every} == {("speaker", "phone", "hdmi0", "jack", "studio", None)}
    assert {order(ids, "microphone") for ids in every} == {("studio", "mic", "phone", None)}


@pytest.mark.parametrize(
    ("extensions", "first"),
    [
        ([], "jack"),
        (["02031880"], "jack"),
        (["021300c0"], "hdmi0"),
        (["f0020040", "02031880"], "jack"),
        (["f0020200", "020318f1"], "hdmi0"),
    ],
)
def test_a_screen_that_offers_no_sound_gives_way_to_the_jack(tmp_path, monkeypatch, extensions, first):
    monkeypatch.setenv("ALSA_CONFIG_PATH", devices.OUR_CONFIG)
    monkeypatch.setattr(devices, "SCREENS", tmp_path)
    assert not devices.silent_screen()
    edid = b"".join(bytes.fromhex(each).ljust(128, b"\0") for each in ("00ffffffffffff00", *extensions))
    for socket, said in (("card1-HDMI-A-1", edid), ("card1-HDMI-A-2", b"")):
        (tmp_path / socket).mkdir()
        (tmp_path / socket / "edid").write_bytes(said)
    names = {id: cards.CARDS[id][0] for id in ("hdmi0", "jack")}
    monkeypatch.setattr(devices.audio, "get_audio_device_names", lambda _capture: [*names.values()])
    assert devices.devices().to_try("speaker", "")[0] == names[first]


def test_a_sound_server_s_default_comes_before_any_guess():
    assert Devices(("HDMI", "USB"), served=True).to_try("speaker", "hdmi") == ["HDMI", None, "USB"]


@pytest.mark.long
def test_listed_raw_as_debian_has_it_neither_hdmi_nor_24_bits_would_open(pi):
    """The control: the stand-ins are as stubborn as the real ones."""
    raw = """
from pygame._sdl2 import audio, sdl2
sdl2.init_subsystem(sdl2.INIT_AUDIO)
for capture in (False, True):
    (name,) = audio.get_audio_device_names(capture)
    try:
        audio.AudioDevice(name, capture, 16000, audio.AUDIO_S16, 1, 512, 0, print)
    except sdl2.error as error:
        print(error)
"""
    assert pi("hdmi0 mic", "-c", raw).stdout.count("Unsupported audio format") == 2


@pytest.mark.long
def test_the_config_chooses_by_part_of_a_name_and_the_screen_s_choice_goes_before_it(pi):
    steps = """
table.touch("Close", "Sound and screen", "Loudspeaker")
until(table, lambda: table.find("vc4-hdmi-0, MAI PCM i2s-hifi-0"))
assert [each.label[:7] for each in table.dialog.items if each.style == "chosen"] == ["bcm2835"]
table.touch("vc4-hdmi-0, MAI PCM i2s-hifi-0")
until(table, lambda: "hdmi0" in playing())
table.restart()
assert table.preferences.sound.speaker == "vc4-hdmi-0, MAI PCM i2s-hifi-0"
"""
    config = '[sound]\nspeaker = "headphones"\nmicrophone = "Speakerphone"'
    at_the_table(pi, "hdmi0 jack phone", CHECK_UP.replace("SPEAKER", "'jack'") + steps, config)


@pytest.mark.long
@pytest.mark.parametrize(("wanted", "named"), [("", "UACDemoV1.0"), ("hdmi", "vc4-hdmi-0"), ("Blue", "Blue")])
def test_a_loudspeaker_that_will_not_open_is_said_and_another_stands_in(pi, wanted, named):
    steps = f"""
table.tap(1)
assert first_to_play() == {{"jack"}}
assert table.panel(1).note == "“{named}” will not open, so “bcm2835 Headphones” stands in.", table.panel(1)
"""
    at_the_table(pi, "-speaker -hdmi0 jack", steps, f'[sound]\nspeaker = "{wanted}"' * bool(wanted))


@pytest.mark.long
def test_so_does_another_for_one_that_is_pulled_out(pi):
    steps = """
table.start().draw()
assert first_to_play() == {"speaker"}
Path("speaker.out").touch()
until(table, lambda: "jack" in playing())
"""
    at_the_table(pi, "jack speaker", steps)


@pytest.mark.long
def test_a_ride_that_begins_in_the_last_one_s_tail_is_recorded_on_a_card_that_takes_one_opener(pi, tmp_path):
    slow = "import os, time\nsync = os.fsync\nos.fsync = lambda file: (time.sleep(0.25), sync(file))"
    (tmp_path / "sitecustomize.py").write_text(slow)
    steps = f"""
import os
os.environ["PYTHONPATH"] += ":{tmp_path}"
{RIDE}
for _ride in range(2):
    speak_for(table, 1)
    while recorder.take.ends == float("inf"):
        table.wait(0.5)
    table.wait(2)
    table.tap(seat := table.view.waiting_for[0])
speak_for(table, 1)
table.hold(seat)
until(table, lambda: all(each.audio for each in stories(table)))
assert [seconds_in(Path(each.audio)) > 0.8 for each in stories(table)] == [True] * 3
assert not recorder.trouble
"""
    at_the_table(pi, "mic", steps)


@pytest.mark.long
def test_when_a_microphone_is_pulled_out_in_mid_ride_another_stands_in_and_one_that_is_back_goes_on(pi):
    steps = f"""{RIDE}
speak_for(table, 1)
Path("mic.out").touch()
said = "“USB PnP Sound Device” will not open, so “Speakerphone” stands in."
until(table, lambda: table.panel(1).note == said)
speak_for(table, 1)
Path("phone.out").touch()
until(table, lambda: "No microphone" in table.panel(1).note)
assert not table.scene.recording
Path("mic.out").unlink()
speak_for(table, 1)
assert (recorder.trouble, len(recordings(table.folder))) == (None, 1)
"""
    at_the_table(pi, "phone mic", steps)


@pytest.mark.long
def test_doctor_lists_them_and_names_one_that_is_missing(pi):
    done = pi(
        "jack phone",
        "-m",
        "tabletop",
        "--config",
        "config.toml",
        "doctor",
        config='[sound]\nspeaker = "Bluetooth"',
    )
    assert "To choose as microphone under [sound]: Speakerphone, USB Audio" in done.stdout
    assert ('FAIL  No speaker has "Bluetooth" in its name.' in done.stdout, done.returncode) == (True, 1)
