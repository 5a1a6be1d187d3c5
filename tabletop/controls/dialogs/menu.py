"""The table's menu."""

from collections.abc import Callable

from engine import Jury, Leave, Skip, Withdraw
from tabletop.controls.dialogs import checkup, enrol, history, seat, settings, undoing
from tabletop.controls.dialogs.common import close_and, confirm, explaining, jury_stepper
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import Button, Do, Sheet, Stepper, do

SKIPPED = {
    "recap": "The remaining recaps are left out, and voting begins.",
    "voting": "Voting closes with the votes given so far.",
    "judging": "The remaining judges give no points.",
    "counting": "The tally uses the numbers on the panels now.",
}


def lobby_menu(table: Table) -> Sheet:
    opening = table.dialogs.open
    items = (
        Button("Options", do(opening, settings.game_options, table), "Timer, scanning, voting"),
        Button("History", do(history.open_history, table), "Past games and storybooks"),
        Button("Tag cards", do(opening, enrol.decks, table), "Teach the box your deck"),
        Button("Check-up", do(checkup.start, table), "Test the wiring"),
    )
    return sheet(table, "Menu", items)


def game_menu(table: Table, match: Match, skip: Callable[[], None]) -> Sheet:
    game, phase, opening = match.game, match.view.phase, table.dialogs.open
    items: list[Button | Stepper] = [undoing.button(table, match, None)]
    if phase == "over":
        again = Button("Play again", do(close_and, table, do(table.end_game)), "Back to the lobby")
        return sheet(table, "Menu", (*items, again))
    items.insert(
        0, Button("Pause", do(close_and, table, do(setattr, match, "paused", True)), "Stop the clock")
    )
    if not game.refusal(Skip(phase)):
        ask = Do(opening, (confirm, table, f"Skip the {phase}?", SKIPPED[phase], "Skip it", do(skip)))
        items.append(Button("Skip", ask, f"the {phase}"))
    if not game.refusal(Jury(int(not match.view.jury))):
        items.append(jury_stepper(table, match, "Listeners who vote"))
    for label, detail, going in (
        ("No story", "A player only votes", Withdraw),
        ("Leave", "A player has to go", Leave),
    ):
        if any(not game.refusal(going(number)) for number in match.view.seats):
            items.append(Button(label, do(opening, who, table, match, going), detail))
    text = "Nobody wins, and the table goes back to the lobby. This cannot be undone."
    end = Do(opening, (confirm, table, "End this game?", text, "End it", do(table.end_game)))
    return sheet(table, "Menu", (*items, Button("End game", end, "Back to the lobby")))


def sheet(table: Table, title: str, items: tuple[Button | Stepper, ...]) -> Sheet:
    always = [Button("Sound and motion", do(table.dialogs.open, settings.sound_and_motion, table))]
    if table.power_off:
        text = "Everything is saved. Wait until the screen goes dark, then pull the plug."
        off = do(shut_down, table, table.power_off)
        always.append(
            Button(
                "Shut down", Do(table.dialogs.open, (confirm, table, "Shut down?", text, "Shut down", off))
            )
        )
    return Sheet(title, "", (*items, *always), (table.dialogs.back_button("Close"),), full=True)


def who(table: Table, match: Match, going: type[Withdraw] | type[Leave]) -> Sheet:
    items = tuple(
        Button(
            player.name,
            do(table.dialogs.open, seat.ask_to_go, table, match, going(number), None),
            tint=number,
        )
        for number, player in match.view.seats.items()
        if not match.game.refusal(going(number))
    )
    title = "Who is leaving?" if going is Leave else "Who will have no story?"
    return Sheet(title, "", items, (table.dialogs.back_button(),), full=True)


def shut_down(table: Table, power_off: Callable[[], None]) -> None:
    with explaining(table, "Still on"):
        power_off()
