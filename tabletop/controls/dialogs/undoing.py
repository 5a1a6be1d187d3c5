"""Undo, which first says what it will do, with no secret."""

from collections.abc import Iterator
from functools import partial

import engine as e
from engine.commands import Move, Seated
from tabletop.controls.ui import Ui
from tabletop.match.events import struck
from tabletop.match.match import Match
from tabletop.scene import Button, Dialog
from tabletop.text.messages import N_, _, explain, listed

# What the Undo button says beneath its name, and the question that it asks.
WORDS: dict[type[Move] | type[None], tuple[str, str]] = {
    type(None): (N_("nothing yet"), ""),
    e.Ready: (N_("{name}'s tap"), N_("Undo {name}'s tap?")),
    e.Unready: (N_("{name} not being ready"), N_("Undo {name} not being ready?")),
    e.Finish: (N_("{name} going out"), N_("Undo {name} going out?")),
    e.Play: (N_("{name}'s latest card"), N_("Undo {name}'s latest card?")),
    e.Begin: (N_("the start of {name}'s ride"), N_("Undo the start of {name}'s ride?")),
    e.End: (N_("the end of {name}'s turn"), N_("Undo the end of {name}'s turn?")),
    e.Vote: (N_("{name}'s ballot"), N_("Undo {name}'s ballot?")),
    e.Verdict: (N_("the latest judge's choice"), N_("Undo the latest judge's choice?")),
    e.Received: (N_("the count"), N_("Undo the count?")),
    e.Withdraw: (N_("{name} having no story"), N_("Undo {name} having no story?")),
    e.Leave: (N_("{name} leaving"), N_("Undo {name} leaving?")),
    e.Drop: (N_("removing {name}'s card"), N_("Undo removing {name}'s card?")),
    e.Count: (N_("{name}'s story size"), N_("Undo {name}'s story size?")),
    e.Title: (N_("{name}'s title"), N_("Undo {name}'s title?")),
    e.Jury: (N_("the change of jury"), N_("Undo the change of jury?")),
    e.Skip: (N_("the skip"), N_("Undo the skip?")),
}
GOES_BACK = {
    "writing": N_("The game goes back to the writing."),
    "telling": N_("The game goes back to the telling."),
    "recap": N_("The game goes back to the recap."),
    "voting": N_("The game goes back to the voting."),
    "judging": N_("The game goes back to the judging."),
    "counting": N_("The game goes back to the counting."),
    "over": N_("That ends the game."),
}


def describe(match: Match, seat: int | None) -> list[str]:
    move = match.game.latest(seat)
    name = match.view.seats[move.seat].name if isinstance(move, Seated) else ""
    return [words and _(words, name=name) for words in WORDS[type(move)]]


def undo_button(ui: Ui, match: Match, seat: int | None) -> Button:
    ask = ui.opens(ask_to_undo, ui, match, seat) if match.game.latest(seat) else None
    return ui.button("undo", _("Undo"), ask, describe(match, seat)[0])


def ask_to_undo(ui: Ui, match: Match, seat: int | None) -> Dialog:
    undo = e.Undo(seat, at=match.clock)
    if refusal := match.game.refusal(undo):
        return Dialog(
            _("That cannot be undone"), explain(refusal), (), (ui.back(),), seat or 1, full=not seat
        )
    then = match.game.apply(undo).view
    lost = [_("That ride's recording is deleted.")] if ui.recorded & {*struck(match.view, then)} else []
    text = " ".join([*effects(match.view, then), *lost]) or _("Nothing else changes.")
    return ui.confirm(describe(match, seat)[1], text, _("Undo it"), partial(undo_it, ui, match, seat), seat)


def undo_it(ui: Ui, match: Match, seat: int | None) -> None:
    """A count reaches the engine as a command for each story, and is undone as one."""
    if match.accepted.latest(seat) != match.game.latest(
        seat
    ):  # it is no longer the move that was asked about
        ui.open(ask_to_undo, ui, match, seat)
        return
    undone = ui.give(match, e.Undo(seat), seat)
    while (
        undone and match.accepted.view.phase == "counting" and isinstance(match.accepted.latest(), e.Received)
    ):
        undone = ui.give(match, e.Undo())


def effect_on_the_result(now: e.View, then: e.View) -> Iterator[str]:
    """It names no score, since the table may be showing only the winner."""
    if now.phase != "over":
        return
    if then.phase != "over":
        yield _("The result is taken back.")
    elif then.winner and then.winner != now.winner:
        yield _("That changes the result: {name} wins instead.", name=then.seats[then.winner].name)
    elif [seat.score for seat in then.seats.values()] != [seat.score for seat in now.seats.values()]:
        yield _("That changes the scores, but not the winner.")


def effects(now: e.View, then: e.View) -> Iterator[str]:
    """What an undo would change, were it given."""
    if then.phase != now.phase:
        yield _(GOES_BACK[then.phase])
    yield from effect_on_the_result(now, then)
    if then.draws < now.draws:
        yield _("Everybody puts back the card they just drew.")
    if any((seat.hand or 0) < (now.seats[number].hand or 0) for number, seat in then.seats.items()):
        yield _("Whoever drew an extra card puts it back.")
    moved = [
        seat for n, seat in then.seats.items() if seat.place and now.seats[n].place not in (None, seat.place)
    ]
    if moved:
        yield (
            listed(_("{name} moves up to the {place}", name=seat.name, place=seat.place) for seat in moved)
            + "."
        )
    if any(seat.overtime and not now.seats[number].overtime for number, seat in then.seats.items()):
        yield _("That ride's time has run out since. To tell it again, undo its start as well.")
    if then.deadline is not None:
        yield _("No time is given back.")
