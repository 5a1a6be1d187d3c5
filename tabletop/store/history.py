"""The saved games."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

import msgspec
from msgspec import Struct

from engine import Setup, View, read_game_file
from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.erasure import NOBODY, delete_game, forget_name
from tabletop.store.evening import Evenings

RECENT_GAMES = 50
LATEST_EVENING = """coalesce(
    (SELECT evening FROM games WHERE phase = 'over' ORDER BY seq DESC LIMIT 1),
    (SELECT evening FROM games ORDER BY seq DESC LIMIT 1))"""


class Saved(Struct, frozen=True):
    id: str
    phase: str
    aside: bool
    setup: Setup
    view: View | None  # as it was at the end, whatever the rules say today; None unless the game is over

    @property
    def winner(self) -> str | None:
        return self.view.seats[self.view.winner].name if self.view and self.view.winner else None

    @property
    def when(self) -> str:
        """The start, to the minute."""
        return (self.setup.started or "")[:16].replace("T", " ")


class History:
    def __init__(self, db: Database, evenings: Evenings, alive: Callable[[], None]) -> None:
        self._db, self._evenings, self._alive = db, evenings, alive

    def games(self, limit: int | None = None, offset: int = 0) -> list[Saved]:
        """Newest first."""
        return self._select("ORDER BY seq DESC LIMIT ? OFFSET ?", (-1 if limit is None else limit, offset))

    def get(self, id: str) -> Saved:
        """The game with that id, or the only one whose id starts so."""
        id = id.encode(errors="replace").decode()
        found = self._select("WHERE id >= ?1 AND id < ?1 || char(0x10FFFF) ORDER BY id LIMIT 2", (id,))
        if not found or not id:
            raise BadInput(f"no saved game has the id {id!r}; `tabletop games` lists them")
        if len(found) > 1 and found[0].id != id:
            raise BadInput(f"several games have an id that starts with {id!r}; give more of it")
        return found[0]

    def lines(self, id: str) -> list[str]:
        """A game as the lines of a game file, secrets and all."""
        return lines_of(self._db, self.get(id).id)

    def evening(self, evening: str | None = None) -> list[Saved]:
        """In order of play. By default, the evening of the game that was finished or imported last."""
        return self._select(f"WHERE evening = coalesce(?, {LATEST_EVENING}) ORDER BY seq", (evening,))

    def tonight(self) -> list[Saved]:
        running = self._evenings.running()
        return self.evening(running) if running else []

    def names(self, limit: int) -> list[str]:
        """Recent players, latest first."""
        names: dict[str, None] = {}
        for (line,) in self._db.read("SELECT setup FROM games ORDER BY seq DESC LIMIT ?", (RECENT_GAMES,)):
            with suppress(ValueError):
                names |= dict.fromkeys(player.name for player in read_game_file(line).setup.players)
        return [name for name in names if name != NOBODY][:limit]

    def delete(self, id: str) -> None:
        """Deletes a game for good. Raises BadInput while it is on the table."""
        with self._feeding_the_watchdog():
            delete_game(self._db, self.get(id).id)

    def forget(self, name: str) -> None:
        """Deletes a name for good. Raises BadInput while it is in the game on the table."""
        with self._feeding_the_watchdog():
            forget_name(self._db, name)

    def _feeding_the_watchdog(self) -> AbstractContextManager[None]:
        """Deleting rewrites the whole journal, which after years of games may pass for a hang."""
        return self._db.reporting_progress(self._alive)

    def _select(self, clauses: str, params: Sequence[object]) -> list[Saved]:
        """A row that rot has made illegible is passed over, so that the others still show."""
        rows = self._db.read(f"SELECT id, phase, aside, setup, view FROM games {clauses}", params)
        found = []
        for id, phase, aside, setup, view in rows:
            with suppress(ValueError, TypeError):
                found.append(Saved(id, phase, bool(aside), read_game_file(setup).setup, _view(view)))
        return found


def _view(text: str | None) -> View | None:
    try:
        return msgspec.json.decode(text, type=View) if text else None
    except ValueError:
        return None


def lines_of(db: Database, game_id: str) -> list[str]:
    sql = """SELECT 0, setup FROM games WHERE id = ?1 UNION ALL
             SELECT number, line FROM games JOIN commands ON game = seq WHERE id = ?1 ORDER BY 1"""
    return [str(line) for _, line in db.read(sql, (game_id,))]
