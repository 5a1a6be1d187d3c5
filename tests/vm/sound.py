"""Sound in the VM, on the kernel's own cards: one whose other end is the room, and one with a mixer."""

import base64
import gzip
import json
import time
from contextlib import closing, contextmanager
from unittest.mock import patch

from tabletop.stories.transcriber import load
from tests.tabletop.stories.rooms import share_wrong
from tests.vm import image
from tests.vm.box import ask_the_journal, eventually
from tests.vm.twin import Twin

SPEECH = f"/{image.SPEECH}"
MODELS = f"{SPEECH}/nanofictionary-tabletop-voice"
ROOM = "plughw:Loopback,1"  # what is played into it, the table hears; and the other way round
LONG_HOLD = 10  # seconds: an emulated processor, busy with speech, can miss a shorter one
MOVES = """SELECT length(body) - length(replace(body, char(10), '')) FROM records
    WHERE kind = 'lines' AND body IS NOT NULL ORDER BY stamp DESC LIMIT 1"""


def install_speech(box):
    """Adds the better model. The one that the release installed stays, and makes the drafts."""
    voice = f"--voice {MODELS}/piper/en/voice.onnx"
    box.shell(f"sudo tabletop voice install --model {MODELS}/whisper {voice}", user="pi")
    box.shell(f"cmp {MODELS}/whisper-draft/model.bin /opt/tabletop/voice/whisper-draft/model.bin")


@contextmanager
def guide(box):
    """A twin that only says where to touch: it has no sound cards, so its screen differs."""
    with closing(Twin(box, hold=LONG_HOLD)) as twin, patch.object(twin, "expect", lambda: keep_up(twin)):
        yield twin


def let_the_host_call_the_turns(box, seats):
    with guide(box) as twin:
        twin.touch("Pitch")
        twin.tap(*seats)
        twin.parts.microphone.found = True
        time.sleep(20)  # for the box to find its own
        twin.hold(seats[0])
        twin.touch("Not tonight")
        time.sleep(300)  # for an emulated processor to make its lines
        listening = f"arecord --device {ROOM} --format S16_LE --rate 48000 --channels 2 /var/tmp/room.wav"
        box.shell(f"systemd-run --collect --unit room {listening}")
        for _turn in seats:
            twin.tap(*twin.view.waiting_for)
            time.sleep(6)
    box.shell("systemctl stop room")


def tell_two_stories_back_to_back(box, seats):
    """The first runs over its time, and the second begins while that recording is still in its tail."""
    with guide(box) as twin:
        time.sleep(20)  # for it to find its microphone
        twin.touch("Record stories", "Turn it on", "Done", "Pitch")
        twin.tap(*seats)
        twin.hold(seats[0])
        while twin.view.phase == "writing":
            twin.hold(*twin.view.waiting_for)
        twin.tap(*twin.view.waiting_for)
        time.sleep(6)
        box.look("muted")
        time.sleep(53)
        speak(box, 0)
        time_out(twin)
        twin.tap(*twin.view.waiting_for)
        time.sleep(8)  # an emulated processor needs that long to hand the card over, and to show REC
        speak(box, 1)
        box.look("recording")
        time_out(twin)
        twin.tap(*twin.view.waiting_for)
        time_out(twin)


def keep_up(twin):
    """Waits until the box has saved as many moves as the twin."""
    moves = len(twin.store.history.lines(twin.match.id)) - 1 if twin.match else None
    if moves is None:
        time.sleep(3)
    else:
        eventually(lambda: ask_the_journal(twin.box, MOVES) == moves, f"move {moves}")
        time.sleep(10 if twin.view.phase == "writing" else 0)  # while the next turn is drawn


def time_out(twin):
    """While it records, the VM is too slow to tell a hold from a tap."""
    twin.wait(70)
    keep_up(twin)
    time.sleep(2)  # any sooner, and the next teller's tap is a laugh or a bounce


def speak(box, number):
    box.shell(f"aplay --device {ROOM} {SPEECH}/{number}.wav")


def check_the_words(box):
    def heard():
        time.sleep(3)
        return [each["words"] for each in json.loads(box.shell("tabletop stories list --json", user="pi"))]

    eventually(lambda: all(heard()[:2]), "the drafts", 900)
    rough = "SELECT count(*) FROM records WHERE kind = 'story' AND body LIKE '%rough%'"
    eventually(lambda: heard() and not ask_the_journal(box, rough), "the careful words", 1800)
    print(f"  heard: {heard()}")
    assert share_wrong(image.TOLD, heard()[:2]) < 0.15
    assert heard()[2] is None


def check_what_the_host_said(box):
    room = box.folder / "room.wav"
    room.write_bytes(gzip.decompress(base64.b64decode(box.shell("gzip --stdout /var/tmp/room.wav | base64"))))
    said = load(box.folder / f"root{MODELS}/whisper").transcribe(room, "en").words
    print(f"  the host said: {said}")
    assert "turn" in said.lower()


def keep_a_level_through_a_power_cut(box):
    box.shell("modprobe snd-dummy; echo snd-dummy >/etc/modules-load.d/mixer.conf; sync; sleep 10")
    box.shell("amixer --card Dummy cset name='Mic Volume' 77; sleep 25")
    box.pull_plug()
    box.plug_in()
    level = "sleep 2; amixer --card Dummy cget name='Mic Volume' || true"
    eventually(lambda: "values=77,77" in box.shell(level), "the level to be back", 60)
    box.shell("rm /etc/modules-load.d/mixer.conf; sync")
    box.pull_plug()
    box.plug_in()
