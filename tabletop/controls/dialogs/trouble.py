"""Standing trouble: the disk, parts that have failed, and letters that no font can draw."""

from hardware.inputs import Fault
from tabletop.controls.dialogs.common import message
from tabletop.controls.table import Table
from tabletop.fonts import font_advice
from tabletop.scene import Button, Sheet, do


def corner(table: Table) -> Button | None:
    if table.store.warning:
        label = "Not being saved"
    elif table.faults:
        label = "A part is out"
    elif missing_font(table):
        label = "Font missing"
    else:
        return None
    return Button(label, do(table.dialogs.open, sheet, table), style="danger")


def missing_font(table: Table) -> str | None:
    seats = table.match.view.seats.values() if table.match else ()
    titles = [table.title(card) or "" for seat in seats for card in seat.cards]
    return font_advice("".join([*table.names.values(), *titles, *(seat.title or "" for seat in seats)]))


def describe(fault: Fault) -> str:
    return f"{f'Seat {fault.seat}' if fault.seat else 'The shared'} {fault.part}: {fault.problem}."


def sheet(table: Table) -> Sheet:
    faults = [describe(fault) for fault in table.faults]
    lines = [table.store.warning, missing_font(table), *faults[:4]]
    if faults:
        more = f"And {len(faults) - 4} more. " if len(faults) > 4 else ""
        lines.append(
            f"{more}Play on by touch: a part rejoins by itself. Check-up, in the lobby's menu, has the cures."
        )
    return message(table, "Something needs a look", "\n".join(filter(None, lines)) or "All is well again.")
