"""The game on the table."""

import uuid
from collections.abc import Callable

from msgspec.structs import replace

from engine import Command, Game, Malformed, Setup, encode_line, read_game_file
from tabletop.store import evening, rows
from tabletop.store.backup import back_up
from tabletop.store.crashes import Crashes
from tabletop.store.database import Database
from tabletop.store.evening import Evenings
from tabletop.store.history import lines_of
from tabletop.store.schema import Statement
from tabletop.text.messages import N_, _

MAX_CRASHES = 3
BACKED_UP_AT_ONCE = 20  # games; only a backup that is being made anew is more than one behind

CLEARING_THE_TABLE: tuple[Statement, ...] = (
    ("UPDATE games SET aside = 1 WHERE id IN (SELECT game FROM on_table) AND phase != 'over'", ()),
    ("DELETE FROM on_table", ()),
)


class Journal:
    def __init__(
        self, db: Database, evenings: Evenings, crashes: Crashes, notify: Callable[[str], None]
    ) -> None:
        self._db = db
        self._evenings = evenings
        self._crashes = crashes
        self._notify = notify
        # Held here too, so that a journal that is damaged or removed in mid-game loses nothing of this one.
        self._game: Game | None = None
        self._lines: list[str] = []
        self._clock = 0
        db.rewrite = self._whole_game

    def begin(self, setup: Setup) -> Game:
        self.close_game()
        tonight, started = self._evenings.current(), evening.now().isoformat()
        game = Game.start(replace(setup, id=str(uuid.uuid4()), evening=tonight, started=started))
        self._game, self._lines, self._clock = game, [encode_line(game.setup)], 0
        self._db.write(*CLEARING_THE_TABLE, *self._whole_game(), evening.marking(tonight))
        self._crashes.clear()
        self._crashes.watch()
        return game

    def record(self, command: Command, game: Game) -> None:
        """Saves an accepted command and the game after it."""
        line, self._game, self._clock = encode_line(command), game, max(self._clock, game.clock)
        self._lines.append(line)
        adding = rows.adding_commands(game.setup.id, [line], first=len(self._lines) - 1)
        self._db.write(*adding, rows.showing(game.setup.id, game.view))

    def keep_clock(self, ms: int) -> None:
        if self._game:
            self._clock = ms
            self._db.overwrite(("UPDATE on_table SET clock = ? WHERE game = ?", (ms, self._game.setup.id)))

    def close_game(self) -> None:
        """Takes the game off the table. An unfinished one is set aside, and kept."""
        if not self._game:
            return
        setup, whole, self._game = self._game.setup, self._whole_game(), None
        # A game that was left on the table overnight must not drag its evening into the next.
        marks = [evening.marking(running)] if (running := self._evenings.running()) else []
        self._clear(*whole, *marks)
        back_up(self._db, [setup.id or ""], limit=BACKED_UP_AT_ONCE)

    def resume(self) -> tuple[Game, int] | None:
        """The game that was on the table, and its clock."""
        found = self._db.read("SELECT game, clock, view FROM on_table JOIN games ON id = game")
        if not found:
            return None
        game_id, clock, final = found[0]
        if self._crashes.count() >= MAX_CRASHES:
            self._set_aside(
                game_id, N_("The last game kept crashing the table, so it was set aside. It is kept as {id}.")
            )
            return None
        self._crashes.watch(for_hang=True)
        lines = lines_of(self._db, game_id)
        game = _replay(lines)
        if not game:
            self._set_aside(
                game_id, N_("The last game no longer replays, so it was set aside. It is kept as {id}.")
            )
            return None
        if final and final != rows.final_view(game.view):
            self._clear()  # the rules have changed since it ended, and its result stands
            return None
        self._game, self._lines, self._clock = game, lines, max(clock, game.clock)
        return game, self._clock

    def survived(self) -> None:
        """The resumed game has been drawn, and has run for a moment."""
        self._crashes.clear()

    def crashed(self) -> None:
        """An exception has escaped from the loop."""
        self._crashes.add()

    def _set_aside(self, game_id: str, notice: str) -> None:
        self._clear(("UPDATE games SET aside = 1 WHERE id = ?", (game_id,)))
        self._notify(_(notice, id=game_id[:8]))

    def _clear(self, *first: Statement) -> None:
        self._db.write(*first, *CLEARING_THE_TABLE)
        self._crashes.clear()
        self._crashes.stop()

    def _whole_game(self) -> list[Statement]:
        if not self._game:
            return []
        setup = self._game.setup
        return [
            rows.adding_game(setup, self._lines[0]),
            *rows.adding_commands(setup.id, self._lines[1:]),
            rows.showing(setup.id, self._game.view),
            ("INSERT OR REPLACE INTO on_table VALUES (?, ?)", (setup.id, self._clock)),
        ]


def _replay(lines: list[str]) -> Game | None:
    try:
        game, refused = read_game_file("\n".join(lines)).replay()
    except Malformed:
        return None
    return None if refused else game
