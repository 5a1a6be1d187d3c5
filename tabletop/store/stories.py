"""What is kept of a story beside its game: words, a recording, and whatever was mended afterwards."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine import Kind
from tabletop.store.records import Record

STORY = "story"
ALIASES = "aliases "  # and a game's id: a setting
BOOK_TITLE = "book title "  # and an evening: a setting
RECORDINGS = "recordings"
NAME = "[0-9a-f]{16}"


class StoryCard(Struct, frozen=True):
    kind: Kind
    title: str | None = None


class Kept(Struct, frozen=True, omit_defaults=True):
    """Stored, so a field added here needs a default. None means "as the game has it"."""

    title: str | None = None
    words: str | None = None
    source: Literal["heard", "typed"] | None = None
    cards: tuple[StoryCard, ...] | None = None
    audio: Annotated[str, Meta(pattern=f"^{NAME}\\Z")] | None = None  # the name of its files in `recordings`
    ride: int | None = None  # when, on the game's clock, the recorded ride began
    heard: bool = False  # whether transcription is done with this recording
    erased: bool = False  # whether somebody has deleted its sound or its words, which `restore` respects
    unsay: tuple[str, ...] = ()  # marks of forgotten names, to take out when it is written out

    def record(self, game_id: str, seat: int) -> Record:
        return Record(STORY, f"{game_id}/{seat}", msgspec.json.encode(self).decode(), game_id, seat)

    @property
    def waiting(self) -> bool:
        return bool(self.audio) and not self.heard and not self.words


def kept_in(record: Record | None) -> Kept:
    return msgspec.json.decode(record.body, type=Kept) if record else Kept()


def new_recording() -> str:
    return os.urandom(8).hex()


def remove_recording(data: Path, name: str) -> None:
    """Finished, raw or half written."""
    for path in (data / RECORDINGS).glob(f"{name}.*") if re.fullmatch(NAME, name) else ():
        path.unlink(missing_ok=True)
