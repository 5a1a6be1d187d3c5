"""The two plainest dialogs: a message, and a question before a big step."""

from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.controls.table import Table
from tabletop.errors import BadInput
from tabletop.scene import Button, Do, Sheet, do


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


def close_and(table: Table, action: Do) -> None:
    table.dialogs.close()
    action()


def back_and(table: Table, action: Do) -> None:
    table.dialogs.back()
    action()
