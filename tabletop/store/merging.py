"""Adding games from another table."""

import hashlib
import uuid
from typing import Literal

import msgspec
from msgspec.structs import replace

from engine import GameFile, Malformed, Player, Setup, encode_line, read_game_file
from tabletop.store import evening, rows
from tabletop.store.database import Database
from tabletop.store.history import lines_of

Outcome = Literal["added", "extended", "known", "clashes"]


def merge(db: Database, file: GameFile, tonight: str) -> tuple[str, Outcome]:
    """Matches on the id or, where there is none, on the content. Returns the saved game's id."""
    lines = [_compact(line) for line in file.lines.values()]
    origin = None if file.setup.id else _digest([encode_line(file.setup)])
    game_id = file.setup.id or str(uuid.UUID(_digest([encode_line(file.setup), *_moves(file)]), version=4))
    for (held,) in db.read("SELECT id FROM games WHERE id = ? OR origin = ?", (game_id, origin)):
        outcome = _extend(db, held, file, lines)
        if outcome != "clashes" or file.setup.id:
            return held, outcome
    if db.read("SELECT 1 FROM games WHERE id = ?", (game_id,)):
        return game_id, "clashes"
    stamps = {
        "id": game_id,
        "evening": file.setup.evening or tonight,
        "started": file.setup.started or evening.now().isoformat(),
    }
    first_line = msgspec.json.encode(msgspec.json.decode(lines[0]) | stamps).decode()
    view = file.replay()[0].view
    db.write(
        rows.adding_game(replace(file.setup, **stamps), first_line, origin),
        *rows.adding_commands(game_id, lines[1:]),
        rows.showing(game_id, view, aside=view.phase != "over"),
    )
    return game_id, "added"


def _extend(db: Database, game_id: str, file: GameFile, lines: list[str]) -> Outcome:
    """What is saved stays as it is, so a longer copy does not bring back a player's forgotten name."""
    saved = lines_of(db, game_id)
    try:
        held = read_game_file("\n".join(saved))
    except Malformed:
        return "clashes"
    shared = zip(_moves(held), _moves(file), strict=False)
    if _nameless(held.setup) != _nameless(file.setup) or any(ours != theirs for ours, theirs in shared):
        return "clashes"
    more = lines[len(saved) :]
    if not more:
        return "known"
    if db.read("SELECT 1 FROM on_table WHERE game = ?", (game_id,)):
        return "clashes"
    view = read_game_file("\n".join(saved + more)).replay()[0].view
    db.write(
        *rows.adding_commands(game_id, more, first=len(saved)),
        rows.showing(game_id, view, aside=view.phase != "over"),
    )
    return "extended"


def _moves(file: GameFile) -> list[str]:
    return [encode_line(command) for command in file.commands.values()]


def _nameless(setup: Setup) -> Setup:
    seats = tuple(Player(player.seat, "") for player in setup.players)
    return replace(setup, players=seats, first=None, id=None, evening=None, started=None)


def _compact(line: str) -> str:
    """The same fields, extra ones too, with no escapes that could hide a name from the search for it."""
    return msgspec.json.encode(msgspec.json.decode(line)).decode()


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]
