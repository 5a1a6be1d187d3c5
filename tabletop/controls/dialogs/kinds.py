"""Asks what kind a card is, and for an Action, which one."""

from collections.abc import Callable

from msgspec import Struct

from engine import ACTIONS, STORY_KINDS, ActionName, Kind
from tabletop.controls.dialogs.common import back_and
from tabletop.controls.table import Table
from tabletop.scene import Button, Sheet, do


class Choice(Struct, frozen=True):
    kind: Kind
    action: ActionName | None = None


def ask(table: Table, title: str, facing: int | None, then: Callable[[Choice], None]) -> Sheet:
    """In the centre and facing a seat, or else on the whole screen."""
    items = [
        Button(kind.title(), do(back_and, table, do(then, Choice(kind))), tint=kind) for kind in STORY_KINDS
    ]
    items.append(Button("Action", do(table.dialogs.swap, ask_action, table, facing, then), tint="action"))
    return Sheet(
        title, "", tuple(items), (table.dialogs.back_button("Cancel"),), facing or 1, full=not facing
    )


def ask_action(table: Table, facing: int | None, then: Callable[[Choice], None]) -> Sheet:
    items = tuple(
        Button(action.title(), do(back_and, table, do(then, Choice("action", action))), tint="action")
        for action in ACTIONS
    )
    return Sheet(
        "Which Action?", "", items, (table.dialogs.back_button("Cancel"),), facing or 1, full=not facing
    )
