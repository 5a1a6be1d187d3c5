"""Drafts first, and bettering when there is time. In place of Whisper, a model says its own name."""

import sys
from pathlib import Path

import pytest

from tabletop.paths import Models
from tabletop.workers import supervisor
from tests.tabletop.stories.sounds import speak_for, stories, tone, until

pytestmark = pytest.mark.long
MODEL = """
import os, sys, time, types
from tabletop.stories import transcriber
from tabletop.stories.transcript import Transcript

def load(model):
    print(model, file=open(sys.argv[1] + "/../loaded", "a"))
    def transcribe(_path, _language, _hints, careful, alive):
        while careful and os.path.exists(sys.argv[1] + "/../slow"):
            time.sleep(0.02)
        assert not (careful and os.path.exists(sys.argv[1] + "/../broken"))
        return Transcript(model)
    def titles(takes, _language, alive):
        assert all(takes)
        return [Transcript("Pier", "h") for _take in takes]
    return types.SimpleNamespace(transcribe=transcribe, titles=titles)

transcriber.load = load
transcriber.main(sys.argv[1])
"""


@pytest.fixture
def table(open_table, microphone, tmp_path, monkeypatch):
    def stand_in(module, args):
        return [sys.executable, "-c", MODEL, *args] if "transcriber" in module else command(module, args)

    command, models = supervisor.command, Models(Path("careful"), Path("quick"))
    monkeypatch.setattr(supervisor, "command", stand_in)
    monkeypatch.setattr("tabletop.audio.transcription.installed_models", lambda: models)
    return open_table(folder=tmp_path / "here").start(record=True).to_telling()


def tell(table):
    table.tap(seat := table.view.waiting_for[0])
    speak_for(table, 0.5)
    table.hold(seat)
    until(table, lambda: all(words(table)))


def words(table):
    return [story.words for story in stories(table)]


def test_each_story_has_a_draft_at_once_and_each_model_is_loaded_once(table, tmp_path):
    for _story in range(2):
        tell(table)
    assert words(table) == ["quick", "quick"]
    table.stories.edit(table.match.id, table.view.order[0], words="Mine.")
    tell(table)
    until(table, lambda: words(table) == ["Mine.", "careful", "careful"])
    until(table, lambda: not table.parts.transcription._child)
    assert (tmp_path / "loaded").read_text().split() == ["quick", "careful"]


def test_bettering_gives_way_to_a_new_story_and_goes_on_after_a_restart(table, tmp_path):
    (tmp_path / "slow").touch()
    tell(table)
    table.touch("Menu", "Pause")
    until(table, lambda: "careful" in (tmp_path / "loaded").read_text())
    table.touch("Carry on")
    tell(table)
    assert words(table) == ["quick", "quick"]
    table.restart()
    (tmp_path / "slow").unlink()
    table.wait(12)
    until(table, lambda: words(table) == ["careful", "careful"])


def test_if_the_careful_model_fails_the_draft_stays_and_nobody_is_troubled(table, tmp_path):
    (tmp_path / "broken").touch()
    tell(table)
    table.touch("Menu", "Pause")
    queue = table.parts.transcription
    until(table, lambda: queue._failures.total() == 2 and not queue._looking)
    assert (words(table), queue.trouble, queue.job) == (["quick"], None, None)


def test_titles_that_the_model_fails_on_hold_up_no_others(table):
    table.touch("Menu", "Pause")
    titles, name = table.parts.services.titles, "a" * 16
    (raw := titles.make_folder() / "recordings" / f"{name}.raw").parent.mkdir()
    raw.write_bytes(tone(1))
    cards = [table.decks.enrol(f"04C0FFEE{number:06}", "setting") for number in range(11)]
    for card in cards[:10]:
        titles.begin_take(card, "b" * 16, 2 * cards.index(card))
    titles.begin_take(cards[10], name, 0)
    titles.end_take()
    for each in ("b" * 16, name):
        titles.end_recording(each)
    until(table, lambda: table.decks.title(cards[10].id))
    assert [row.card.title for row in titles.said()] == ["Pier", *[None] * 10]
