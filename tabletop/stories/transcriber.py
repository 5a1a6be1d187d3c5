"""A child process that encodes and transcribes recordings, and keeps its model from one to the next."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json

from tabletop.store.folder import Folder
from tabletop.stories import sound
from tabletop.stories.transcript import Transcript
from tabletop.workers.child import say, yield_the_processor

if TYPE_CHECKING:
    from tabletop.stories.hearing import Transcriber

MOST_THREADS = 3


class Job(Struct, frozen=True):
    """It comes as a line, since an argument would show its hints to every user."""

    game: str
    seat: int
    name: str
    model: str = ""  # with none, it is only encoded
    careful: bool = False
    betters: bool = False  # whether the story has a draft already
    language: str = ""
    hints: str = ""
    titles: tuple[tuple[str, str, int, int], ...] = ()  # in place of a story: keys, raw files and stretches


def threads() -> int:
    """How many the model may have. One core is the game's."""
    return max(1, min(MOST_THREADS, (os.cpu_count() or 1) - 1))


def load(model: str | Path) -> "Transcriber":
    from tabletop.stories.hearing import Transcriber  # which needs the extra `voice`

    return Transcriber(Path(model), threads())


def main(data: str) -> None:
    """Answers each job with its transcript."""
    yield_the_processor(19)
    folder, loaded = Folder(Path(data)), cache(load)
    for line in sys.stdin.buffer:
        job, heard = json.decode(line, type=Job), Transcript()
        if job.titles:
            takes = [sound.stretch_of(Path(file), start, end) for _key, file, start, end in job.titles]
            say(json.encode(loaded(job.model).titles(takes, job.language, alive=say)))
            continue
        sound.finish(folder, job.name)
        if job.model:
            path = sound.mp3_file(folder, job.name)
            heard = loaded(job.model).transcribe(path, job.language, job.hints, job.careful, alive=say)
        say(json.encode(heard))
