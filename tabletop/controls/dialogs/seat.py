"""One seat's own menu, which opens in the centre and faces that seat."""

from engine import Count, Leave, Withdraw
from engine.scoring import MAX_STORY, MIN_STORY
from tabletop.controls.dialogs import keyboard, stories, undoing
from tabletop.controls.dialogs.common import confirm
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import Button, Do, Sheet, Stepper, do, stepper


def open_menu(table: Table, match: Match, seat: int) -> None:
    table.dialogs.close()
    table.dialogs.open(menu, table, match, seat)


def menu(table: Table, match: Match, seat: int) -> Sheet:
    player, view = match.view.seats[seat], match.view
    text = ""
    items: list[Button | Stepper] = [undoing.button(table, match, seat)]
    if player.cards:
        items.append(Button("My cards", do(table.dialogs.open, stories.story, table, match, seat, None)))
    if player.place and view.phase != "writing":
        # The keyboard covers the table, and nothing may stop a story.
        naming = do(keyboard.ask_title, table, match, seat) if view.since is None else None
        items.append(Button("Name my story", naming, "" if naming else "after this ride"))
        if match.game.setup.edition == "classic":
            text = "Each card is a point, so Cards changes your score at once."
            size = Do(resize, (table, seat))
            items.append(stepper("Cards", player.size, MIN_STORY, MAX_STORY, size))
    for label, command in (("No story", Withdraw(seat)), ("Leave", Leave(seat))):
        if not match.game.refusal(command):
            items.append(Button(label, do(table.dialogs.open, ask_to_go, table, match, command, seat)))
    return Sheet(player.name, text, tuple(items), (table.dialogs.back_button("Close"),), facing=seat)


def resize(table: Table, seat: int, cards: int) -> None:
    table.give(Count(seat, cards), seat)


def ask_to_go(table: Table, match: Match, command: Withdraw | Leave, facing: int | None) -> Sheet:
    name, going = match.view.seats[command.seat].name, do(table.give, command, command.seat)
    if isinstance(command, Withdraw):
        text = "Their cards and place card go. They still vote."
        return confirm(table, f"No story for {name}?", text, "No story", going, facing)
    untold = not match.game.refusal(Withdraw(command.seat))
    text = "Their story goes with them." if untold else "A story already told stays in the running."
    return confirm(table, f"{name} leaves?", f"{text} There is no rejoining later.", "Leave", going, facing)
