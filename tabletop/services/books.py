"""Gathers an evening's standings, awards and stories into a book, and keeps its title."""

from collections.abc import Iterable, Iterator, Sequence

from engine import View
from tabletop.decks.cards import one_line
from tabletop.errors import BadInput
from tabletop.services.preferences import Preferences
from tabletop.services.story_reader import StoryReader
from tabletop.store import Saved, Store
from tabletop.store.stories import BOOK_TITLE
from tabletop.stories.awards import Honours, honours
from tabletop.stories.standings import Laughs, Played, identified
from tabletop.storybook.book import Book, Told, check_size, make_book
from tabletop.text.languages import speaking
from tabletop.text.messages import _

MAX_GAMES = 500
MAX_BOOK_TITLE = 80


class Books:
    def __init__(self, store: Store, stories: StoryReader, preferences: Preferences) -> None:
        self._settings, self._history = store.settings, store.history
        self._stories, self._preferences = stories, preferences

    def title(self, evening: str | None) -> str:
        return self._settings.get(f"{BOOK_TITLE}{evening}", str, "")

    def set_title(self, evening: str | None, title: str) -> None:
        self._settings.put(f"{BOOK_TITLE}{evening}", one_line(title)[:MAX_BOOK_TITLE])

    def played(self, games: Iterable[Saved], tally: bool | None = None) -> Iterator[Played]:
        """Games as they count for standings and awards. `tally` overrules their own settings."""
        stories = self._stories
        for game in games:
            if game.phase != "writing" and (view := stories.view(game)):
                yield self._played(game, view, stories.laughs(game.id, view), tally)

    def evening(self, id: str) -> list[Played]:
        """An evening's games in which a story was told."""
        return [each for each in self.played(self._history.one_by_one(id)) if each.laughs]

    def make(
        self,
        games: Sequence[Saved],
        tally: bool | None = None,
        title: str = "",
        sound: bool = True,
        language: str | None = None,
        in_one_file: bool = False,
    ) -> Book:
        """Makes a book, slowly. By default each game's own setting says whether it has a tally.

        Its own words are in the last game's language, unless one is given. Cards stay as they were played.
        """
        if len(games) > MAX_GAMES:
            raise BadInput(_("A storybook can hold {most} games.", most=MAX_GAMES))
        stories = self._stories
        if sound and in_one_file:
            check_size(sum(stories.sound_size(game.id) for game in games))
        read = [(game, view, stories.told(game.id, view)) for game in games if (view := stories.view(game))]
        played = [(game, view, told) for game, view, told in read if told or game.view]
        if not played:
            raise BadInput(_("There is no finished game to make a storybook of, and no story has been told."))
        name = title or next(filter(None, (self.title(game.setup.evening) for game, *_rest in played)), "")
        with speaking(language or played[-1][0].language):
            whole = self._honours(self._whole_evenings(games), read, tally)
            return make_book(played, whole, name, self._preferences.options.winner_only, tally, sound)

    def _honours(
        self, evenings: dict[str, list[Saved]], read: list[Told], tally: bool | None
    ) -> dict[str, Honours]:
        """Each evening's honours, from its games as they were read for the book."""
        by_id = {
            game.id: (game, view, {story.seat: story.laughs for story in told})
            for game, view, told in read
            if game.phase != "writing"
        }
        return {
            id: honours([self._played(*by_id[game.id], tally) for game in own if game.id in by_id])
            for id, own in evenings.items()
        }

    def _played(self, game: Saved, view: View, laughs: Laughs, tally: bool | None) -> Played:
        winner_only = game.hides_scores(self._preferences.options.winner_only) if tally is None else not tally
        return Played(game.setup, view, winner_only, laughs, identified(view, game.language))

    def _whole_evenings(self, games: Sequence[Saved]) -> dict[str, list[Saved]]:
        """The evenings that have no game with stories beside these."""
        ids = {game.id for game in games}
        evenings = {id: self._history.evening(id) for id in {game.setup.evening for game in games} if id}
        return {
            id: own
            for id, own in evenings.items()
            if all(game.id in ids or game.phase == "writing" for game in own)
        }
