"""A story's cards up close: read a long title, take a card back, remove it, or add one that has no tag."""

from collections.abc import Callable
from functools import partial

from engine import Card, CardView, Drop, Play, Undo
from tabletop.controls.dialogs import kinds
from tabletop.controls.dialogs.common import close_and
from tabletop.controls.table import Table
from tabletop.decks.library import new_id
from tabletop.match import Match
from tabletop.scene import Button, Sheet, do

Scanned = Callable[[int, Card], None]


def open_story(table: Table, match: Match, seat: int, scanned: Scanned) -> None:
    table.dialogs.close()
    table.dialogs.open(story, table, match, seat, scanned)


def open_card(table: Table, match: Match, seat: int, index: int) -> None:
    table.dialogs.open(card, table, match, seat, index, match.view.seats[seat].cards[index])


def story(table: Table, match: Match, seat: int, scanned: Scanned | None) -> Sheet:
    player = match.view.seats[seat]
    items = tuple(
        Button(table.title(each) or "Face down", do(open_card, table, match, seat, index), tint=each.kind)
        for index, each in enumerate(player.cards)
    )
    footer = [table.dialogs.back_button("Close")]
    if scanned and player.writing and player.thefts:
        footer.append(Button("Take a card", do(table.dialogs.swap, loot, table, match, seat, scanned)))
    elif scanned and player.writing:
        footer.append(no_tag(table, seat, scanned))
    return Sheet(f"{player.name}'s cards", "" if items else "None yet.", items, tuple(footer), facing=seat)


def no_tag(table: Table, seat: int, scanned: Scanned) -> Button:
    play = partial(play_untagged, seat, scanned)
    return Button("No tag?", do(table.dialogs.swap, kinds.ask, table, "What are you playing?", seat, play))


def play_untagged(seat: int, scanned: Scanned, chosen: kinds.Choice) -> None:
    scanned(seat, Card(new_id(), chosen.kind, action=chosen.action))


def loot(table: Table, match: Match, thief: int, scanned: Scanned) -> Sheet:
    """Plagiarize by touch, for a card with no tag or a reader that has failed."""
    items = tuple(
        Button(
            table.title(each) or "Face down",
            do(close_and, table, do(steal, match, thief, number, index, scanned)),
            seat.name,
            tint=each.kind,
        )
        for number, seat in match.view.seats.items()
        if seat.writing and number != thief
        for index, each in enumerate(seat.cards)
    )
    footer = (table.dialogs.back_button(), no_tag(table, thief, scanned))
    return Sheet("Which card do you take?", "", items, footer, thief)


def steal(match: Match, thief: int, owner: int, index: int, scanned: Scanned) -> None:
    scanned(thief, match.game.story(owner)[index])


def card(table: Table, match: Match, seat: int, index: int, shown: CardView) -> Sheet:
    game, footer = match.game, [table.dialogs.back_button()]
    if game.view.seats[seat].cards[index : index + 1] != (shown,):
        return Sheet("That card has moved", footer=tuple(footer), facing=seat)
    held, latest = game.story(seat)[index], game.latest(seat)
    if isinstance(latest, Play) and latest.card.id == held.id and not game.refusal(Undo(seat)):
        back = do(close_and, table, do(table.give, Undo(seat), seat))
        footer.append(Button("Take back", back, "it was the wrong card"))
    if not game.refusal(Drop(seat, held.id)):
        footer.append(
            Button("Remove", do(close_and, table, do(remove, table, match, seat, index)), "from the story")
        )
    return Sheet(shown.kind.title(), table.title(shown) or "Face down", footer=tuple(footer), facing=seat)


def remove(table: Table, match: Match, seat: int, index: int) -> None:
    table.give(Drop(seat, match.game.story(seat)[index].id), seat)
