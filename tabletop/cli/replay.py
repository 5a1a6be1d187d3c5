"""`tabletop replay`: game files through the engine."""

from pathlib import Path
from typing import Any

import click
import msgspec

from engine import GameFile, Malformed, Refusal, View, read_game_file
from tabletop.errors import BadInput
from tabletop.text.messages import listed

MAX_BYTES = 10_000_000


def read(path: Path) -> GameFile:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise BadInput(f"{path}: a game file is at most {MAX_BYTES // 1_000_000} MB")
    try:
        return read_game_file(content)
    except Malformed as error:
        raise BadInput(f"{path}: {error}") from None


def describe(view: View) -> str:
    if view.phase != "over":
        awaited = listed(view.seats[seat].name for seat in view.waiting_for)
        return f"{view.phase}, waiting for {awaited}" if awaited else view.phase
    if view.winner is None:
        return "over, with no story told"
    scores = [f"  {view.seats[seat].score:>3}  {view.seats[seat].name}" for seat in view.ranking]
    return "\n".join([f"the winner is {view.seats[view.winner].name}", *scores])


def report(view: View, refused: dict[int, Refusal]) -> dict[str, Any]:
    """The documented fields only, so that the rest of the view stays free to change."""
    fields = ("phase", "draws", "waiting_for", "order", "deadline", "winner")
    seats = {
        str(number): {field: getattr(seat, field) for field in ("place", "hand", "overtime", "score")}
        | {"cards": [{"kind": card.kind, "title": card.title} for card in seat.cards]}
        for number, seat in view.seats.items()
    }
    refusals = [{"line": line, "code": each.code, "message": each.message} for line, each in refused.items()]
    return {field: getattr(view, field) for field in fields} | {"seats": seats, "refused": refusals}


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each file's public view as one line of JSON.")
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Run game files through the rules."""
    for path in files:
        game, refused = read(path).replay()
        if as_json:
            click.echo(msgspec.json.encode(report(game.view, refused)))
            continue
        click.echo(f"{path}: {describe(game.view)}")
        for line, refusal in refused.items():
            click.echo(f"  line {line} refused ({refusal.code}): {refusal.message}")
