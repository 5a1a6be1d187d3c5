"""The stories of saved games, each put together from its game and from what is kept beside it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine import Malformed, View
from engine.view import renamed
from tabletop.decks.library import Library, clean_title, one_line
from tabletop.errors import BadInput
from tabletop.store import Saved, Store
from tabletop.store.erasure import erase
from tabletop.store.games import GAME, file_of, language_of
from tabletop.store.names import FORGOTTEN, Eraser, marked_names
from tabletop.store.stories import (
    ALIASES,
    BOOK_TITLE,
    RECORDINGS,
    STORY,
    Kept,
    StoryCard,
    kept_in,
    new_recording,
    remove_recording,
)
from tabletop.stories import sound
from tabletop.stories.finding import CardFinder, finder_for
from tabletop.text.languages import ENGLISH
from tabletop.text.letters import words_in
from tabletop.text.messages import _

MAX_WORDS, MAX_CHARACTERS, MAX_CARDS = 2000, 15_000, 30
MAX_BOOK_TITLE = 80

Finders = Callable[[str], CardFinder]  # by language


class Told(Struct, frozen=True):
    """`stories list --json` prints these, so the fields stay as they are."""

    game: str
    seat: int
    author: str
    title: str | None
    words: str | None
    source: Literal["heard", "typed"] | None
    audio: str | None
    cards: tuple[StoryCard, ...]


class Shelf:
    def __init__(self, store: Store) -> None:
        self.folder, self.library = store.folder, Library(store.db)
        self._db, self._history, self._settings = store.db, store.history, store.settings

    def view(self, saved: Saved) -> View | None:
        """The game as it ended, or as far as it got. Like any view, it has no face-down card."""
        try:
            view = saved.view or file_of(self._history.lines(saved.id)).replay()[0].view
        except (Malformed, BadInput):  # the second, if it has been deleted meanwhile
            return None
        return renamed(view, self.aliases(saved.id))

    def aliases(self, game_id: str) -> dict[int, str]:
        """By seat, what stands for a name that the host has struck. The game's file keeps the name."""
        return self._settings.get(f"{ALIASES}{game_id}", dict[int, str], {})

    def give_alias(self, game_id: str, seat: int, alias: str) -> None:
        self._settings.put(f"{ALIASES}{game_id}", self.aliases(game_id) | {seat: alias})

    def told(self, game_id: str, view: View | None, finders: Finders | None = None) -> list[Told]:
        """In the order told. A ride that was cut short counts if anything was kept of it."""
        kept = {record.position: kept_in(record) for record in self._db.scan(STORY, game_id)}
        finders, language = finders or self.finders(), self.language(game_id)
        stories = []
        for number in view.order if view else ():
            assert view
            seat, story = view.seats[number], kept.get(number, Kept())
            if seat.rode is None and not (story.words or self._on_disk(story)):
                continue
            titles = self.library.titles([seat], language)
            cards = tuple(
                StoryCard(c.kind, titles.get(c.id) or c.title) for c in seat.cards if not c.face_down
            )
            if story.cards is None and story.words:
                cards = with_found(cards, finders(language).find(story.words))
            title = (seat.title if story.title is None else story.title) or None
            audio = str(path) if (path := self.audio(story)) else None
            cards = cards if story.cards is None else story.cards
            stories.append(Told(game_id, number, seat.name, title, story.words, story.source, audio, cards))
        return stories

    def latest_evening(self) -> list[Saved]:
        """The games of the latest evening on which a story was told."""
        for offset in count():
            if not (found := self._history.games(1, offset)):
                break
            if found[0].view or (found[0].phase != "writing" and self.told(found[0].id, self.view(found[0]))):
                return self._history.evening(found[0].setup.evening)
        return []

    def cards(self, language: str) -> list[StoryCard]:
        """Every titled story card that the table knows, once."""
        cards = (
            StoryCard(card.kind, card.title) for card in self.library.cards(language) if card.kind != "action"
        )
        return list(dict.fromkeys(card for card in cards if card.title))

    def finders(self) -> Finders:
        """Each is made when it is first needed, and kept for the next game in its language."""
        return cache(lambda language: finder_for(tuple(self.cards(language)), language))

    def language(self, game_id: str) -> str:
        return language_of(record) if (record := self._db.get(GAME, game_id)) else ENGLISH

    def seats_with_sound(self, game_id: str) -> set[int]:
        return {record.position for record in self._db.scan(STORY, game_id) if kept_in(record).audio}

    def kept(self, game_id: str, seat: int) -> Kept:
        return kept_in(self._db.get(STORY, f"{game_id}/{seat}"))

    def audio(self, story: Kept) -> Path | None:
        path = sound.mp3_file(self.folder, story.audio) if self.folder and story.audio else None
        return path if path and path.exists() else None

    def book_title(self, evening: str | None) -> str:
        return self._settings.get(f"{BOOK_TITLE}{evening}", str, "")

    def name_book(self, evening: str | None, title: str) -> None:
        self._settings.put(f"{BOOK_TITLE}{evening}", title)

    def mend(self, game_id: str, seat: int, **changes: Any) -> None:
        """Changes the `title`, `words` or `cards` as somebody typed them, or any other field of `Kept`."""
        if changes.get("title"):
            changes["title"] = clean_title(changes["title"]) or ""
        if "words" in changes:
            words = clean_words(changes["words"] or "")
            changes |= {"words": words or None, "source": changes.get("source", "typed") if words else None}
        if len(changes.get("cards") or ()) > MAX_CARDS:
            raise BadInput(_("A story can have {most} cards.", most=MAX_CARDS))
        before = self.kept(game_id, seat)
        if (after := replace(before, **changes)) != before and self._db.get(GAME, game_id):
            self._db.write(after.record(game_id, seat))

    def recording_for(self, game_id: str, seat: int, ride: int) -> str:
        """The name to record a ride under: as before, if it is the same ride going on."""
        kept = self.kept(game_id, seat)
        if kept.audio and kept.ride == ride:
            return kept.audio
        self.discard(game_id, seat)
        self.mend(game_id, seat, audio=(name := new_recording()), ride=ride, heard=False)
        return name

    def recorded(self, game_id: str, seat: int, name: str) -> None:
        """A take has ended. Whatever was heard of its beginning is out of date."""
        assert self.folder
        kept = self.kept(game_id, seat)
        if kept.audio != name:
            remove_recording(self.folder.path, name)
        elif not self._on_disk(kept):
            self.mend(game_id, seat, audio=None)
        else:
            self.mend(game_id, seat, heard=False, **self._unheard(kept))

    def discard(self, game_id: str, seat: int) -> None:
        """Drops the recording of a ride that no longer counts, or that is about to be replaced."""
        kept = self.kept(game_id, seat)
        if kept.audio and self.folder:
            self.mend(game_id, seat, audio=None, ride=None, heard=False, **self._unheard(kept))
            remove_recording(self.folder.path, kept.audio)

    def give_sound(self, game_id: str, seat: int, samples: bytes) -> None:
        assert self.folder
        old, name = self.kept(game_id, seat), new_recording()
        sound.keep(self.folder, name, samples)
        try:
            self.mend(game_id, seat, audio=name, ride=None, heard=False, **self._unheard(old))
            self._db.flush()
        except BadInput:
            remove_recording(self.folder.path, name)
            raise
        remove_recording(self.folder.path, old.audio or "")

    @property
    def has_recordings(self) -> bool:
        return self.folder is not None and (self.folder.path / RECORDINGS).exists()

    def waiting(self) -> Iterator[tuple[str, int, Kept]]:
        """Each story whose recording is still raw, or has yet to be written out."""
        for record in self._db.scan(STORY) if self.has_recordings else ():
            if self.is_raw(kept := kept_in(record)) or (kept.waiting and self.audio(kept)):
                yield record.parent, record.position, kept

    def is_raw(self, story: Kept) -> bool:
        return bool(self.folder and story.audio and sound.raw_file(self.folder, story.audio).exists())

    def finish_recordings(self) -> None:
        """For a shell command: makes MP3s of what a table left raw. On a full disk they stay so."""
        for path in (self.folder.path / RECORDINGS).glob("*.raw") if self.folder else ():
            assert self.folder
            with suppress(OSError):
                sound.finish(self.folder, path.stem)

    def hints(self, game_id: str, seat: int) -> str:
        """Names and titles that the story is likely to have in it."""
        saved = self._history.get(game_id)
        story = next((each for each in self.told(game_id, self.view(saved)) if each.seat == seat), None)
        names = ", ".join(one_line(player.name)[:40] for player in saved.players)
        titles = (card.title for card in (story.cards if story else ()) if card.title)
        return ". ".join([names, *titles])[:600] + "."

    def hear(self, game_id: str, seat: int, name: str, words: str) -> None:
        """Keeps what was heard in a recording, unless that has gone or the words were typed meanwhile."""
        kept = self.kept(game_id, seat)
        if kept.audio == name and kept.waiting:
            marks = [mark for key in kept.unsay if (mark := self._db.get(FORGOTTEN, key))]
            for forgotten in marked_names(marks, [words]):
                words = Eraser(forgotten, self.language(game_id)).prose(words)
            words = " ".join(words.split()[:MAX_WORDS])[:MAX_CHARACTERS]
            self.mend(game_id, seat, words=words, source="heard", heard=True)

    def delete(self, game_id: str, seat: int) -> None:
        """Deletes a story's sound and words, and whatever was mended, for good, slowly."""
        kept = self.kept(game_id, seat)
        erase(self._db, [Kept(kept.title and "", erased=True).record(game_id, seat)], [kept])

    def delete_recordings(self, game_ids: Iterable[str]) -> int:
        """Deletes these games' sound for good, slowly, and keeps the words. Returns how many there were."""
        recorded = [
            each for game_id in game_ids for each in self._db.scan(STORY, game_id) if kept_in(each).audio
        ]
        silent = [
            replace(kept_in(each), audio=None, ride=None, erased=True).record(each.parent, each.position)
            for each in recorded
        ]
        erase(self._db, silent, map(kept_in, recorded))
        return len(recorded)

    def _on_disk(self, story: Kept) -> bool:
        return self.is_raw(story) or self.audio(story) is not None

    def _unheard(self, story: Kept) -> dict[str, None]:
        return {"words": None} if story.source == "heard" else {}


def with_found(recorded: tuple[StoryCard, ...], found: tuple[StoryCard, ...]) -> tuple[StoryCard, ...]:
    """A card that was scanned is sure, so the words only fill in the kinds that have no title."""
    sure = {card.kind for card in recorded if card.title}
    added = [card for card in found if card.kind not in sure]
    blanks_filled = {card.kind for card in added}
    cards = (*(card for card in recorded if card.kind not in blanks_filled), *added)
    return cards[: MAX_CARDS + len(recorded)]


def word_count(text: str | None) -> int:
    return len(words_in(text or ""))


def clean_words(text: str) -> str:
    """Paragraphs, a line each. A no-break space inside one stays."""
    if len(text) > MAX_CHARACTERS or len(text.split()) > MAX_WORDS:
        message = _(
            "A story can have {words:,} words, and {letters:,} characters.",
            words=MAX_WORDS,
            letters=MAX_CHARACTERS,
        )
        raise BadInput(message)
    lines = text.removeprefix("\ufeff").splitlines()
    return "\n".join(filter(None, (one_line(line, keep="\xa0\u202f") for line in lines)))
