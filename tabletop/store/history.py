"""The saved games, with no name that was struck."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import Player
from engine.view import renamed
from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.evening import day_of, mark_in
from tabletop.store.games import GAME, LINES, Saved, lines_in, saved_in
from tabletop.store.records import Record
from tabletop.store.struck import aliases
from tabletop.text.messages import NOBODY

RECENT_GAMES = 50


class Started(Struct):
    started: str | None = None


class Dated(Struct):
    """What gives a saved game its place in time, without the cost of building its view."""

    setup: Started
    brought: bool = False


def lines_of(db: Database, game_id: str) -> list[str]:
    return lines_in(db.scan(LINES, game_id))


class History:
    def __init__(self, db: Database) -> None:
        self._db = db

    def games(self, limit: int | None = None, offset: int = 0, evening: str | None = None) -> list[Saved]:
        """The games, or one evening's, newest first."""
        end = None if limit is None else offset + limit
        if evening is not None:
            return list(map(self._shown, islice(self._records(evening, backwards=True), offset, end)))
        found = (self._db.get(GAME, id) for _evening, id in islice(self._in_order(), offset, end))
        return list(map(self._shown, filter(None, found)))

    def get(self, id: str) -> Saved:
        """The game with that id, or the only one whose id starts so."""
        exact = self._db.get(GAME, id)
        alike = (each for each in self._db.scan(GAME) if each.key.startswith(id))
        found = [exact] if exact else list(islice(alike, 2))
        if not found or not id:
            raise BadInput(f"no saved game has the id {id!r}; `tabletop games` lists them")
        if len(found) > 1:
            raise BadInput(f"several games have an id that starts with {id!r}; give more of it")
        return self._shown(found[0])

    def lines(self, id: str) -> list[str]:
        """A game as the lines of a game file, secrets and all."""
        return lines_of(self._db, self.get(id).id)

    def evening(self, evening: str | None) -> list[Saved]:
        """An evening's games, in order."""
        return list(self.one_by_one(evening or ""))

    def one_by_one(self, evening: str, backwards: bool = False) -> Iterator[Saved]:
        """An evening's games, in order. It reads only as far as it is asked to."""
        return map(self._shown, self._records(evening, backwards))

    def evenings(self) -> Iterator[str]:
        """The evenings' ids, the latest first. It reads only as far as it is asked to."""
        seen = set()
        for evening, _game in self._in_order():
            if evening not in seen:
                seen.add(evening)
                yield evening

    def _in_order(self) -> Iterator[tuple[str, str]]:
        """Each game's evening and id, the latest first.

        Tonight's, and those played here, go by their order, whatever the clock said. Others go by date.
        """
        tonight, brought = mark_in(self._db).evening, list[tuple[date, str, str]]()
        for game in self._db.scan(GAME, backwards=True):
            if tonight and game.parent == tonight:
                yield tonight, game.key
                continue
            dated = msgspec.json.decode(game.body, type=Dated)
            day = day_of(game.parent, dated.setup.started) or date.min
            if dated.brought:
                brought.append((day, game.parent, game.key))
                continue
            yield from _latest_first(each for each in brought if each[0] > day)
            brought = [each for each in brought if each[0] <= day]
            yield game.parent, game.key
        yield from _latest_first(brought)

    def matching(self, id: str) -> list[Saved]:
        """The games of the evening with that whole id, or the game with it, or none."""
        game = self._db.get(GAME, id)
        return self.evening(id) or ([self._shown(game)] if game else [])

    def names(self, limit: int, evening: str | None = None) -> list[str]:
        """Recent players, or one evening's, latest first."""
        games = self.games(RECENT_GAMES, evening=evening)
        names = dict.fromkeys(player.name for game in games for player in game.players)
        return [name for name in names if name != NOBODY][:limit]

    def _records(self, evening: str, backwards: bool) -> Iterable[Record]:
        return self._db.scan(GAME, evening, backwards) if evening else ()

    def _shown(self, record: Record) -> Saved:
        saved = saved_in(record)
        if not (instead := aliases(self._db, record.key)):
            return saved
        players, joined = (
            tuple(Player(each.seat, instead.get(each.seat, each.name)) for each in group)
            for group in (saved.setup.players, saved.joined)
        )
        view = saved.view and renamed(saved.view, instead)
        return replace(saved, setup=replace(saved.setup, players=players), joined=joined, view=view)


def _latest_first(games: Iterable[tuple[date, str, str]]) -> list[tuple[str, str]]:
    return [(evening, id) for _day, evening, id in sorted(games, key=lambda each: each[0], reverse=True)]
