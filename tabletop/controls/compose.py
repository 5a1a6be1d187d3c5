"""Puts a scene together from the stage and whatever lies over it: a pause, notes, faults and dialogs."""

from collections.abc import Container

from msgspec.structs import replace

from hardware.lights import Light
from tabletop.controls.dialogs import menu, trouble
from tabletop.controls.dialogs.common import message
from tabletop.controls.presses import Presses
from tabletop.controls.stages.stage import GameStage, Stage
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import SEATS, Banner, Button, Centre, Keyboard, Panel, Scene, Sheet, do

TAKE_IT_OFF = "Take it off the reader, ready for the next card."


def compose(table: Table, stage: Stage, presses: Presses, resting: Container[int | None]) -> Scene:
    dialog, match = table.dialogs.top(), table.match
    centre: Centre
    if match and match.paused:
        panels, centre = paused(match, stage.panels())
    else:
        panels, centre = stage.panels(), stage.centre()
    if isinstance(dialog, Keyboard) or (dialog and dialog.full):
        presses.offer({}, table.moment.now)
        return Scene(panels, centre, (), dialog)
    panels |= {
        seat: Panel(seat, table.name(seat), "") for seat in SEATS if seat not in panels and table.note(seat)
    }
    presses.offer(panels, table.moment.now)
    for seat, panel in panels.items():
        shared = isinstance(stage, GameStage) and stage.scanner() == seat
        lying = stage.takes_scans and (seat in resting or (shared and None in resting))
        panels[seat] = dress(table, panel, presses.held(seat, table.moment), lying, shared)
    # A cue is for everybody, so it goes in front of one player's dialog.
    return Scene(
        panels, dialog if dialog and not isinstance(centre, Banner) else centre, corners(table, stage)
    )


def paused(match: Match, panels: dict[int, Panel]) -> tuple[dict[int, Panel], Sheet]:
    resume = do(setattr, match, "paused", False)
    waiting = {
        seat: Panel(seat, panel.name, "Paused", "Tap to carry on", resume, place=panel.place, menu=panel.menu)
        for seat, panel in panels.items()
    }
    text = "The clock stands still, and the game is as you left it."
    return waiting, Sheet("Paused", text, footer=(Button("Carry on", resume, style="primary"),))


def dress(table: Table, panel: Panel, held: float | None, lying: bool, shared: bool) -> Panel:
    places = (panel.seat, None) if shared else (panel.seat,)
    fault = next((f"{each.part.title()} out" for each in table.faults if each.seat in places), "")
    light = Light.FAULT if fault and panel.light is Light.OFF else panel.light
    note = table.note(panel.seat) or (TAKE_IT_OFF if lying else "")
    return replace(panel, note=note, fault=fault, held=held, light=light if held is None else Light.PRESSED)


def corners(table: Table, stage: Stage) -> tuple[Button | None, ...]:
    rule, settings = Button("?", do(show_rule, table, stage)), Button("Menu", do(show_menu, table, stage))
    return rule, trouble.corner(table), stage.corner(), settings


def show_rule(table: Table, stage: Stage) -> None:
    table.dialogs.close()
    table.dialogs.open(message, table, *stage.rule())


def show_menu(table: Table, stage: Stage) -> None:
    table.dialogs.close()
    if isinstance(stage, GameStage):
        table.dialogs.open(menu.game_menu, table, stage.match, stage.skip)
    else:
        table.dialogs.open(menu.lobby_menu, table)
