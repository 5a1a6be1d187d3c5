"""Undo, which first says what it will do, with no secret."""

import engine as e
from engine.commands import Move, Seated
from tabletop.controls.dialogs.common import confirm
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.results import listed
from tabletop.scene import Button, Sheet, do

WORDS: dict[type[Move], str] = {
    e.Ready: "{}'s tap",
    e.Unready: "{} not being ready",
    e.Finish: "{} going out",
    e.Play: "{}'s latest card",
    e.Begin: "the start of {}'s ride",
    e.End: "the end of {}'s turn",
    e.Vote: "{}'s ballot",
    e.Verdict: "the latest judge's choice",
    e.Received: "the count",
    e.Withdraw: "{} having no story",
    e.Leave: "{} leaving",
    e.Drop: "removing {}'s card",
    e.Count: "{}'s story size",
    e.Title: "{}'s title",
    e.Jury: "the change of jury",
    e.Skip: "the skip",
}


def describe(match: Match, seat: int | None) -> str:
    move = match.game.latest(seat)
    if move is None:
        return "nothing yet"
    return WORDS[type(move)].format(match.view.seats[move.seat].name if isinstance(move, Seated) else "")


def button(table: Table, match: Match, seat: int | None) -> Button:
    detail = describe(match, seat)
    return Button("Undo", do(ask, table, match, seat) if match.game.latest(seat) else None, detail)


def ask(table: Table, match: Match, seat: int | None) -> None:
    table.dialogs.open(question, table, match, seat)


def question(table: Table, match: Match, seat: int | None) -> Sheet:
    undo, title = e.Undo(seat, at=match.clock), f"Undo {describe(match, seat)}?"
    if refusal := match.game.refusal(undo):
        footer = (table.dialogs.back_button(),)
        return Sheet("That cannot be undone", refusal.message, footer=footer, facing=seat or 1, full=not seat)
    text = " ".join(effects(match.view, match.game.apply(undo).view))
    return confirm(table, title, text, "Undo it", do(undo_it, table, match, seat), seat)


def undo_it(table: Table, match: Match, seat: int | None) -> None:
    """A count reaches the engine as a command for each story, and is undone as one."""
    undone = table.give(e.Undo(seat), seat)
    while undone and match.view.phase == "counting" and isinstance(match.game.latest(), e.Received):
        undone = table.give(e.Undo())


def effects(now: e.View, then: e.View) -> list[str]:
    said = []
    if then.phase != now.phase:
        said.append(f"The game goes back to the {then.phase}.")
    if then.draws < now.draws:
        said.append("Everybody puts back the card they just drew.")
    if any((seat.hand or 0) < (now.seats[number].hand or 0) for number, seat in then.seats.items()):
        said.append("Whoever drew an extra card puts it back.")
    moved = [
        f"{seat.name} moves up to the {seat.place}"
        for number, seat in then.seats.items()
        if seat.place and now.seats[number].place not in (None, seat.place)
    ]
    if moved:
        said.append(f"{listed(moved)}.")
    if any(seat.overtime and not now.seats[number].overtime for number, seat in then.seats.items()):
        said.append("That ride's time has run out since. To tell it again, undo its start as well.")
    if then.deadline is not None:
        said.append("No time is given back.")
    return said or ["Nothing else changes."]
