"""SQL that puts a game into the journal. Running any of it twice does no harm."""

from collections.abc import Iterable

import msgspec

from engine import RULES, Setup, View
from tabletop.store.schema import Statement


def adding_game(setup: Setup, line: str, origin: str | None = None) -> Statement:
    sql = """INSERT OR IGNORE INTO games (id, evening, rules, phase, setup, origin)
             VALUES (?, ?, ?, 'writing', ?, ?)"""
    return sql, (setup.id, setup.evening, RULES, line, origin)


def adding_commands(game_id: str | None, lines: Iterable[str], first: int = 1) -> list[Statement]:
    sql = "INSERT OR REPLACE INTO commands SELECT seq, ?, ? FROM games WHERE id = ?"
    return [(sql, (number, line, game_id)) for number, line in enumerate(lines, first)]


def showing(game_id: str | None, view: View, aside: bool = False) -> Statement:
    """Keeps the phase and, once the game is over, the view. It writes nothing if neither has changed."""
    sql = """UPDATE games SET phase = ?1, view = ?2, aside = ?3, rules = ?4
             WHERE id = ?5 AND (phase, view, aside) IS NOT (?1, ?2, ?3)"""
    return sql, (view.phase, final_view(view), aside, RULES, game_id)


def final_view(view: View) -> str | None:
    return msgspec.json.encode(view).decode() if view.phase == "over" else None
