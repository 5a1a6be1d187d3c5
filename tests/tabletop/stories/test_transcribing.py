"""The real model, on speech from Debian's packages."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

from tabletop.audio import fetching
from tabletop.audio.voice import Voice
from tabletop.controls.dialogs.recording import RecordingDialogs
from tabletop.decks.house import house_cards
from tabletop.errors import BadInput
from tabletop.paths import draft_folder, installed_voices, model_folder, voice_file
from tabletop.stories import sound
from tabletop.stories.samples import BYTES_A_SECOND, RATE
from tabletop.stories.transcriber import load
from tests.table import preset_config
from tests.tabletop.stories.rooms import (
    as_samples,
    at,
    chatter,
    in_a_room,
    mistakes,
    prompt,
    prompts,
    share_wrong,
    teller,
    words_of,
)
from tests.tabletop.stories.sounds import CASES, hiss, speak_for, stories, until, wav
from tests.tabletop.stories.spoken import STORIES
from tests.tabletop.stories.test_finding import cards_meant
from tests.tabletop.stories.test_saying import begin_saying

pytestmark = pytest.mark.long
DRAGON = "A small dragon opened a bakery under the bridge. Nobody came, because the bread was always burnt."
PENGUIN = "My grandmother keeps a penguin in the fridge. On Sundays they play chess together."
SPEAK = "import sys, tabletop.audio.voice as voice; voice.main(sys.argv[1])"


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """`small`, with `base` and a voice beside it."""
    home = tmp_path_factory.mktemp("voice")
    for size in ("base", "small"):
        command = [sys.executable, "-m", "tabletop", "voice", "install", "--model", size]
        subprocess.run(command, env=os.environ | {"XDG_DATA_HOME": str(home)}, check=True)
    return next(home.glob("*/whisper"))


@pytest.fixture(autouse=True)
def installed(model, own_home):
    model_folder().parent.mkdir(parents=True)
    model_folder().symlink_to(model)
    draft_folder().symlink_to(model.with_name(draft_folder().name))


@pytest.fixture(params=["careful", "draft"])
def either(request, tmp_path):
    """Hears samples or a file as the table does: with care, or for a story's first words."""

    def hear(said, language="en"):
        samples = said if isinstance(said, bytes) else sound.decode(said)
        (tmp_path / "story.mp3").write_bytes(sound.encode(samples))
        return transcriber.transcribe(tmp_path / "story.mp3", language, careful=hear.careful).words

    hear.careful = request.param == "careful"
    transcriber = load(model_folder() if hear.careful else draft_folder())
    return hear


@pytest.fixture
def hear(tabletop, game):
    def hear(file, cards=()):
        tabletop("stories", "set", game, 1, "--audio", file, *(f"--card={card.title}" for card in cards))
        tabletop("stories", "transcribe")
        return json.loads(tabletop("stories", "list", "--json"))[0]["words"] or ""

    return hear


def spoken(folder, text):
    subprocess.run(["flite", "-voice", "rms", "-t", text, "-o", folder / "said.wav"], check=True)
    return folder / "said.wav"


@pytest.mark.parametrize(
    ("who", "room", "most"), [("reader", "quiet", 0.05), ("reader", "echo", 0.2), ("es", "chatter", 0.15)]
)
def test_a_real_voice_is_followed_in_a_noisy_room(tabletop, tmp_path, who, room, most):
    """The model's arithmetic differs by processor, and one phrase misheard is a twentieth of these words."""
    language, said, wave = teller(who)
    tabletop("--language", language, "demo", "--headless", "--speed", 0, "--players", 3, "--seed", 1)
    game, file = (
        json.loads(tabletop("games", "--json"))[0]["id"],
        wav(tmp_path, in_a_room(wave, room, language)),
    )
    tabletop("stories", "set", game, 1, "--words", "", "--audio", file)
    tabletop("stories", "transcribe")
    (heard,) = (each["words"] for each in json.loads(tabletop("stories", "list", "--json")) if each["audio"])
    assert share_wrong([said], [heard]) <= most


def test_with_its_cards_as_hints_a_story_is_transcribed(hear, tmp_path):
    heard = [hear(spoken(tmp_path, text), cards_meant(text)) for text in STORIES]
    assert share_wrong(STORIES, heard) <= 0.05


def test_no_player_s_name_is_put_into_the_model_s_ear(hear, tmp_path):
    assert "Ana" not in hear(spoken(tmp_path, "It has a little too much of steel. Anon. You do not mean it."))


def test_silence_hiss_a_laugh_and_far_chatter_have_no_story(either, tmp_path):
    assert [
        either(each) for each in (hiss(9, 0), hiss(9, 0.01), as_samples(at(-40, chatter(20 * RATE, "en", 5))))
    ] == [""] * 3
    laugh = either(spoken(tmp_path, "ha " * 40))
    assert len(words_of(laugh)) <= 3, laugh


def test_a_whispered_ending_is_heard_or_in_a_draft_shown_to_be_missing(either):
    heard = either(CASES / "soft-ending.mp3")
    assert mistakes(f"{DRAGON} {PENGUIN}", heard) <= 4 if either.careful else heard.endswith("[…]"), heard


def test_another_language_is_not_dropped_or_translated(either, tmp_path):
    before, after = (sound.decode(spoken(tmp_path, text)) for text in (DRAGON, PENGUIN))
    french = as_samples(at(-22, prompt("fr", "agent-alreadyon")))
    heard = either(before + french + after)
    assert re.fullmatch(r"A small dragon.*burnt.*(présentement|\[…\]).*My grandmother.*together.", heard), (
        heard
    )


def test_a_teller_who_repeats_herself_is_not_taken_for_a_loop(either):
    names = ("agent-alreadyon", "agent-incorrect", "agent-user", "auth-incorrect")
    heard = either(
        in_a_room(numpy.concatenate([prompt("es", name) for name in names]), "chatter", "es"), "es"
    )
    assert len(heard.split()) >= 0.75 * sum(len(prompts("es")[name].split()) for name in names), heard


@pytest.mark.parametrize("name", ["amr.amr", "inverted-channel.mp3", "quiet-recording.flac"])
def test_an_awkward_file_has_its_story(hear, name):
    assert mistakes(DRAGON, hear(CASES / name)) <= 1


def test_a_model_s_folder_and_a_voice_s_name_install_together(model, tmp_path):
    command = [
        "voice",
        "install",
        "--model",
        model.with_name(draft_folder().name),
        "--voice",
        fetching.usual("en"),
    ]
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-m", "tabletop", *command], env=env, check=True)
    assert len([*tmp_path.glob("*/whisper/model.bin"), *tmp_path.glob("*/piper/en/voice.onnx")]) == 2


def test_a_line_that_would_fill_the_memory_is_left_unsaid(model):
    voice = Voice(model.with_name("piper") / "en/voice.onnx")
    assert [bool(voice.speak(line)) for line in ("Go!", "🦄" * 20, "王" * 100)] == [True, False, False]


def test_transcribing_opens_no_connection(tabletop, game, tmp_path):
    tabletop("stories", "set", game, 1, "--audio", spoken(tmp_path, next(iter(STORIES))))
    calls = tmp_path / "calls"
    traced = [
        "strace",
        "--follow-forks",
        "--seccomp-bpf",
        "--trace=connect,sendto,sendmsg,sendmmsg,openat",
        "--output",
        calls,
    ]
    subprocess.run(
        [*traced, sys.executable, "-m", "tabletop", "--data", tmp_path / "here", "stories", "transcribe"],
        check=True,
    )
    assert ("model.bin" in calls.read_text(), "AF_INET" in calls.read_text()) == (True, False)
    assert "heard" in tabletop("stories", "list")


def test_what_the_host_says_can_be_understood_and_opens_no_connection(model, hear, tmp_path):
    voice, calls = model.with_name("piper") / "en/voice.onnx", tmp_path / "calls"
    traced = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=connect,sendto,openat", "--output", calls]
    speaking = [*traced, sys.executable, "-c", SPEAK, voice]
    spoke = subprocess.run(speaking, input=b"The winner is Robert!\n", capture_output=True, check=True).stdout
    assert ("voice.onnx" in calls.read_text(), "AF_INET" in calls.read_text()) == (True, False)
    (line,) = spoke.splitlines()
    assert (
        share_wrong(["The winner is Robert"], [hear(wav(tmp_path, base64.b64decode(line, validate=True)))])
        == 0
    )


def test_a_broken_voice_is_refused_and_the_old_one_stays(model, tmp_path):
    shutil.copytree(model.with_name("piper"), voice_file("en").parents[1])
    for name in ("bad.onnx", "bad.onnx.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(BadInput, match="not a whole Piper voice"):
        fetching.install(str(tmp_path / "bad.onnx"))
    assert voice_file("en").stat().st_size > 1_000_000


def test_a_voice_is_kept_for_the_language_that_it_speaks(model, tmp_path):
    english = model.with_name("piper") / "en/voice.onnx"
    settings = json.loads(Path(f"{english}.json").read_bytes())
    (tmp_path / "v.onnx").symlink_to(english)
    (tmp_path / "v.onnx.json").write_text(json.dumps(settings | {"espeak": {"voice": "es-419"}}))
    for file in (english, tmp_path / "v.onnx"):
        fetching.install(str(file))
    assert installed_voices() == {"en": voice_file("en"), "es": voice_file("es")}


def test_the_table_transcribes_a_ride_even_after_a_restart(open_table, microphone, tmp_path):
    samples = sound.decode(spoken(tmp_path, list(STORIES)[2]))
    microphone(samples)
    table = open_table(folder=tmp_path / "here").start(record=True).to_telling()
    table.tap(seat := table.view.waiting_for[0])
    speak_for(table, len(samples) / BYTES_A_SECOND)
    table.hold(seat)
    queue = table.parts.transcription
    until(table, lambda: queue.job and queue.job.model)
    until(table, lambda: os.getpriority(os.PRIO_PROCESS, queue._child.process.pid) == 19)
    progress = RecordingDialogs(table.parts.ui, table.parts.recorder, queue).progress()
    assert progress == "1 story is waiting to be transcribed."
    table.restart()
    table.wait(12)
    until(table, lambda: stories(table)[0].words, patience=600)
    assert "A dragon who works in fire safety" in [card.title for card in stories(table)[0].cards]
    assert stories(table)[0].source == "heard"
    until(table, lambda: not table.stories.record(table.match.id, seat).rough, patience=600)
    assert share_wrong([list(STORIES)[2]], [stories(table)[0].words]) <= 0.1


def test_titles_that_are_read_aloud_reach_their_cards(open_table, microphone, model, tmp_path):
    voice, slot = Voice(model.with_name("piper") / "en/voice.onnx"), 5 * BYTES_A_SECOND
    wanted = [card.title for card in house_cards()[:96:6]]
    said = (hiss(1, 0.002) + voice.speak(title) + hiss(5, 0.002) for title in wanted)
    microphone(b"".join(each[:slot] for each in said) + hiss(60, 0.002), speed=2)
    table = begin_saying(open_table(preset_config("starter"), folder=tmp_path / "here"))
    table.touch("Character")
    for number in range(len(wanted)):
        table.scan(f"04C0FFEE{number:06}")
        until(table, lambda ends=(number + 1) * slot: table.parts.dictation._kept >= ends)
    table.touch("Done")
    until(table, lambda: not any(row.waits for row in table.parts.services.titles.said()), patience=600)
    heard = [each.card.title or "" for each in table.decks.deck("scanned")]
    assert [min(wanted, key=partial(mistakes, title)) for title in heard] == wanted
    assert share_wrong(wanted, heard) <= 0.2, heard  # of so few, in a voice that is never twice the same


def test_the_silence_after_a_title_is_not_given_to_the_model(model):
    said = Voice(model.with_name("piper") / "en/voice.onnx").speak("A shark with a loose tooth")
    transcriber, lengths = load(model), []

    def measure(wave, *_args, **_options):
        lengths.append(len(wave) / RATE)
        return [], None

    transcriber._model.transcribe = measure
    for silence in (1, 5):
        transcriber.titles([hiss(1, 0.002) + said + hiss(silence, 0.002)], "en")
    assert lengths[1] == pytest.approx(lengths[0], abs=0.2)


def stops_early(words, seconds):
    """Its last word is then timed at the very end of the sound."""
    words[9].end = seconds - 0.02
    return [words[:10]]


def signs_off(words, _seconds):
    end, thanks = words[-1].end, (" Thank", " you", " very", " much", " for", " watching.")
    return [words, [SimpleNamespace(word=each, start=end, end=end, probability=0.9) for each in thanks]]


@pytest.mark.parametrize("slip", [stops_early, signs_off])
def test_titles_are_as_they_were_said_though_the_model_slips_in_a_run_of_them(model, slip):
    wanted = ["The only key is inside a duck", "A shark with a loose tooth", "A snowman in a hurry"]
    voice, transcriber = Voice(model.with_name("piper") / "en/voice.onnx"), load(model)
    takes = [hiss(1, 0.002) + voice.speak(title) + hiss(1, 0.002) for title in wanted]

    def slip_once(wave, *args, **options):
        del transcriber._model.transcribe
        segments, info = transcriber._model.transcribe(wave, *args, **options)
        words = [word for each in segments for word in each.words]
        return [SimpleNamespace(words=each) for each in slip(words, len(wave) / RATE)], info

    transcriber._model.transcribe = slip_once
    heard = [each.words for each in transcriber.titles(takes, "en")]
    assert share_wrong(wanted, heard) <= 0.2, heard
