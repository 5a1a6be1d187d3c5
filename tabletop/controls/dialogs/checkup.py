"""The check-up that walks a builder round the table, and the list of what is wrong now."""

from typing import TYPE_CHECKING

from tabletop.controls.dialogs.common import message
from tabletop.controls.table import Table
from tabletop.results import counted
from tabletop.scene import Button, SeatMap, Sheet, do

if TYPE_CHECKING:
    from tabletop.checkup.walk import Walk


def start(table: Table) -> None:
    from tabletop.checkup.walk import Walk

    table.dialogs.open(step, table, Walk(table.config.wiring, table.faults))


def step(table: Table, walk: "Walk") -> Sheet:
    if walk.instruction is None:
        return findings(table, walk)
    done, steps = walk.progress
    return Sheet(
        walk.instruction,
        f"Check-up, step {done + 1} of {steps}.",
        footer=(
            Button("Stop", do(table.dialogs.swap, findings, table, walk)),
            Button("Nothing happens", do(walk.skip)),
        ),
        full=True,
        figure=SeatMap(),
        progress=done / steps,
        listener=walk.take,
        scans=True,
        lit=walk.seat,
    )


def findings(table: Table, walk: "Walk") -> Sheet:
    found = walk.findings
    wrong = [each for each in found if not each.ok]
    items = tuple(
        Button(
            each.text,
            do(table.dialogs.open, message, table, "What to do", f"{each.text}\n{each.cure}"),
            style="danger",
        )
        for each in wrong
    )
    right = " ".join(each.text for each in found if each.ok)
    text = (
        "Touch one to see how to fix it. If you only pressed the wrong thing, run the check-up again."
        if wrong
        else right or "No parts were checked."
    )
    title = f"Check-up: {counted(len(wrong), 'problem')}" if wrong else "Check-up: nothing wrong"
    return Sheet(title, text, items, (table.dialogs.back_button("Close"),), full=True)
