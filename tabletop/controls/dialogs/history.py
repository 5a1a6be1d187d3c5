"""Past games and their stories, and deleting them for good."""

from collections import Counter

from engine import SeatView
from tabletop.controls.dialogs import keyboard, sharing
from tabletop.controls.dialogs.common import confirm, explaining, message
from tabletop.controls.table import Table
from tabletop.results import counted, listed
from tabletop.scene import Button, Do, Sheet, do
from tabletop.store import Saved

PAGE = 6


def open_history(table: Table) -> None:
    table.dialogs.open(page, table, 0)


def page(table: Table, offset: int) -> Sheet:
    history, dialogs = table.store.history, table.dialogs
    games = history.games(PAGE + 1, offset)
    items = tuple(
        Button(headline(each), do(dialogs.open, game, table, each), byline(each)) for each in games[:PAGE]
    )
    tonight = [each for each in history.tonight() if each.view and each.view.winner]
    wins = Counter(winner(each) for each in tonight).most_common(6)
    text = f"Tonight's wins: {listed(f'{name} ({number})' for name, number in wins)}" if wins else ""
    book = do(sharing.take_home, table, tuple(each.id for each in tonight))
    footer = (
        dialogs.back_button(),
        Button("‹ Newer", do(dialogs.swap, page, table, offset - PAGE) if offset else None),
        Button("Older ›", do(dialogs.swap, page, table, offset + PAGE) if len(games) > PAGE else None),
        Button("Delete a name", do(ask_name, table) if games else None),
        Button("Take tonight home", book if tonight else None, style="primary"),
    )
    return Sheet("History", text if games else "No games yet. Play one!", items, footer, full=True)


def winner(saved: Saved) -> str:
    return "Nobody" if saved.winner is None else saved.winner


def headline(saved: Saved) -> str:
    return f"{winner(saved)} won" if saved.view else "Unfinished"


def byline(saved: Saved) -> str:
    return " · ".join(filter(None, (saved.when, saved.setup.edition, f"{len(saved.setup.players)} players")))


def game(table: Table, saved: Saved) -> Sheet:
    dialogs, view = table.dialogs, saved.view
    items = []
    for number in (view.order if table.options.winner_only else view.ranking) if view else ():
        assert view
        seat = view.seats[number]
        score = counted(seat.score or 0, "vote" if saved.setup.edition == "pitch" else "point")
        detail = " · ".join(filter(None, ("" if table.options.winner_only else score, seat.title)))
        items.append(Button(seat.name, do(dialogs.open, story, table, seat), detail, tint=number))
    text = "Its stories and votes go from this table and its backup. This cannot be undone."
    delete = do(erase, table, do(table.store.history.delete, saved.id))
    footer = (
        dialogs.back_button(),
        Button(
            "Delete",
            Do(dialogs.open, (confirm, table, "Delete this game for good?", text, "Delete it", delete)),
        ),
        Button("Take it home", do(sharing.take_home, table, (saved.id,)) if items else None, style="primary"),
    )
    players = "" if items else "\n" + listed(player.name for player in saved.setup.players)
    return Sheet(headline(saved), byline(saved) + players, tuple(items), footer, full=True)


def story(table: Table, seat: SeatView) -> Sheet:
    titles = [(card.kind, table.title(card) or "") for card in seat.cards]
    items = tuple(
        Button(title, do(table.dialogs.open, message, table, kind.title(), title), tint=kind)
        for kind, title in titles
    )
    text = seat.title or ("" if items else "It was told with cards that have no tags.")
    return Sheet(f"{seat.name}'s story", text, items, (table.dialogs.back_button(),), full=True)


def ask_name(table: Table) -> None:
    def ask_again(name: str) -> None:
        text = "It becomes Someone in every saved game and backup. The stories stay. There is no undo."
        forget = do(erase, table, do(table.store.history.forget, name))
        if name:
            table.dialogs.open(
                confirm, table, f"Delete the name {name} for good?", text, "Delete it", forget, None
            )

    keyboard.Typing(
        table, "Whose name should go?", ask_again, suggestions=tuple(keyboard.recent_names(table))
    ).open()


def erase(table: Table, erasing: Do) -> None:
    open_history(table)
    with explaining(table, "Not deleted"):
        table.stop_sharing()
        erasing()
    table.reload()
