"""The spoken host and the applause. In place of Piper, a process answers each line with its own letters."""

import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from tabletop.audio.speaker import Speaker, samples
from tabletop.audio.tunes import Tune
from tabletop.simulator.demo import Demo, Script
from tabletop.text.languages import catalogue, languages
from tabletop.workers import supervisor
from tests.tabletop.stories.sounds import speak_for, until

SPELLER = """
import base64, sys
for line in sys.stdin.buffer:
    print(base64.b64encode(line.strip().ljust(32_000)).decode(), flush=True)
"""


@pytest.fixture
def voice(monkeypatch):
    command = supervisor.command

    def install(program):
        def stand_in(module, args):
            is_voice = module == "tabletop.audio.voice"
            return [sys.executable, "-S", "-c", program, *args] if is_voice else command(module, args)

        monkeypatch.setattr(supervisor, "command", stand_in)
        monkeypatch.setattr(
            "tabletop.loop.app.installed_voices", lambda: {"en": Path("en.onnx"), "de": Path("de.onnx")}
        )

    install(SPELLER)
    return install


@pytest.fixture
def heard(monkeypatch):
    """Each line and each round of applause that is sent to the loudspeaker."""
    heard, say, play = [], Speaker.say, Speaker.play

    def saying(speaker, speech, *rest):
        heard.append(speech.decode().strip())
        say(speaker, speech, *rest)

    def playing(speaker, tune, *rest):
        heard.extend(["applause"] * (tune is Tune.APPLAUSE))
        play(speaker, tune, *rest)

    monkeypatch.setattr(Speaker, "say", saying)
    monkeypatch.setattr(Speaker, "play", playing)
    return heard


def with_calls_ready(table):
    table.wait(5)
    until(table, lambda: "The winner is Red!" in table.parts.host.speech.ready)
    return table


@pytest.mark.long
def test_the_host_calls_turns_tellers_the_count_and_the_winner_by_name(voice, heard, table):
    table.people.rename(1, "*AL* 🦄")
    table.people.rename(2, "王小明")
    with_calls_ready(table).start("pitch").to_counting().tap(2)
    table.wait(8)
    assert heard == [
        *(f"Your turn, {name}." for name in ("Al", "Orange", "Green")),
        *(each for name in ("Al", "Orange", "Green") for each in (f"Step in, {name}.", "applause")),
        *("One.", "Two.", "Three.", "Go!", "The winner is Orange!"),
    ]


@pytest.mark.long
def test_it_calls_each_draw_until_it_is_turned_off(voice, heard, table):
    with_calls_ready(table).start().draw()
    table.touch("Menu", "Sound and screen", "Spoken host", "Back", "Close")
    table.draw()
    assert (heard, table.view.draws, table.parts.host.speech.ready) == (["Draw!"], 2, {})


def test_a_line_that_is_not_ready_in_time_is_never_said(voice, heard, table, tmp_path):
    voice(f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)\n{SPELLER}")
    table.wait(5)
    table.start().draw()
    (tmp_path / "go").touch()
    until(table, lambda: "Draw!" in table.parts.host.speech.ready)
    table.wait(1)
    assert heard == []
    table.draw()
    assert heard == ["Draw!"]


def test_a_voice_that_dies_costs_only_the_host_and_says_so(voice, table):
    voice("raise SystemExit(1)")
    table.wait(5)
    until(table, lambda: table.panel(1).note)
    assert table.panel(1).note == "The host has lost its voice until the next start."
    assert table.start().to_the_end().view.winner


@pytest.mark.long
def test_after_a_time_out_the_table_waits_for_the_last_words(voice, heard, table):
    with_calls_ready(table).start().to_telling().tap(1)
    heard.clear()
    table.wait(72)
    assert (heard, table.panel(1).prompt) == ([], "Finish, then tap")
    table.tap(1)
    assert (heard, table.scene.centre.executive.pose) == (["applause", "Step in, Orange."], "clapping")


def test_a_ride_that_begins_stops_the_applause_and_what_was_to_follow(voice, table):
    with_calls_ready(table).start().to_telling().tap(1)
    table.hold(1)
    channel = pygame.mixer.Channel(0)
    assert channel.get_sound().get_raw() == samples(Tune.APPLAUSE)
    assert channel.get_queue().get_raw().startswith(b"Step in, Orange.")
    table.tap(2)
    sound = channel.get_sound()
    assert (any(sound.get_raw() if sound else b""), channel.get_queue()) == (False, None)


def has_open(process, name):
    """The kernel's word for it. A process that has ended has nothing open."""
    listed = subprocess.run(["ls", "-l", f"/proc/{process.pid}/fd"], capture_output=True, text=True)
    return name in listed.stdout


@pytest.mark.long
def test_nothing_sounds_until_the_microphone_has_stopped(voice, heard, microphone, open_table, tmp_path):
    table = with_calls_ready(open_table(folder=tmp_path / "here")).start(record=True).to_telling()
    table.tap(1)
    speak_for(table, 1)
    microphone_process = table.parts.recorder.capture.child.process
    heard.clear()
    table.wait(82)  # the ride has timed out, and the recording runs on for its punch line
    assert (heard, has_open(microphone_process, "microphone.raw")) == ([], True)
    table.wait(4)
    until(table, lambda: heard)
    assert not has_open(microphone_process, "microphone.raw")
    assert heard == ["applause", "Step in, Orange."]
    assert microphone_process.wait(60) == 0  # it closes the microphone first, and then its file


def test_a_ride_that_is_undone_gets_no_applause(heard, table):
    table.start().to_telling().tap(1)
    table.touch("Menu", "Undo", "Undo it")
    table.wait(10)
    assert heard == []


@pytest.mark.long
def test_the_host_reads_each_bot_s_story_aloud(voice, heard, table):
    def keep_up():  # simulated time would outrun any voice
        host = table.parts.host
        until(table, lambda: host.is_ready_for(host.stories))

    view = Demo(with_calls_ready(table).app, table.bench, keep_up).play(
        Script(players=3, seed=1, mute=False, host=True)
    )
    stories = table.stories.told(table.game.setup.id, view)
    assert [story.words in " ".join(heard) for story in stories] == [True] * 3


@pytest.mark.parametrize(("language", "calls"), [("de", 1), ("fr", 0)])
@pytest.mark.long
def test_it_speaks_the_game_s_language_or_with_no_voice_for_that_keeps_silent(
    voice, heard, table, language, calls
):
    with_calls_ready(table).touch("English", languages()[language])
    call, speech = catalogue(language).gettext("Draw!"), table.parts.host.speech
    until(table, lambda: call in speech.ready or not speech.able)
    table.start().draw()
    assert (heard, "Draw!" in speech.ready) == ([call] * calls, False)
    assert speech.voice == Path("de.onnx") or not calls


def test_a_voice_that_hangs_is_ended_and_costs_only_the_host(voice, table, monkeypatch):
    monkeypatch.setattr("tabletop.audio.speech_cache.PATIENCE", 0.1)
    voice("import time; time.sleep(600)")
    table.wait(5)
    until(table, lambda: table.panel(1).note)
    assert table.panel(1).note == "The host has lost its voice until the next start."
