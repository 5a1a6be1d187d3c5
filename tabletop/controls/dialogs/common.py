"""What many dialogs are made of."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine import Jury
from engine.setup import MAX_JURY
from tabletop.controls.table import Table
from tabletop.errors import BadInput
from tabletop.match import Match
from tabletop.scene import Button, Do, Sheet, Stepper, do, stepper


def message(table: Table, title: str, text: str) -> Sheet:
    return Sheet(title, text, footer=(Button("OK", do(table.dialogs.back), style="primary"),), full=True)


@contextmanager
def explaining(table: Table, title: str) -> Iterator[None]:
    """Shows bad input as a message."""
    try:
        yield
    except BadInput as error:
        table.dialogs.open(message, table, title, str(error))


def confirm(table: Table, title: str, text: str, label: str, action: Do, facing: int | None = None) -> Sheet:
    """Says what a step will do before it does it: in the centre, to one seat, or else on the whole screen."""
    yes = Button(label, do(close_and, table, action), style="danger")
    return Sheet(title, text, footer=(table.dialogs.back_button(), yes), facing=facing or 1, full=not facing)


def jury_stepper(table: Table, match: Match, label: str) -> Stepper:
    return stepper(label, match.view.jury, 0, MAX_JURY, Do(set_jury, (table,)))


def set_jury(table: Table, size: int) -> None:
    table.give(Jury(size))


def close_and(table: Table, action: Do) -> None:
    table.dialogs.close()
    action()


def back_and(table: Table, action: Do) -> None:
    table.dialogs.back()
    action()
