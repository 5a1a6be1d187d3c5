"""Past games and their stories, and deleting them for good."""

from collections import Counter
from functools import partial

from msgspec import Struct

from engine import SeatView
from tabletop.controls.dialog_stack import Opened
from tabletop.controls.dialogs.keyboard import Typing
from tabletop.controls.dialogs.sharing import Sharing
from tabletop.controls.ui import Callback, Ui
from tabletop.decks.library import Library
from tabletop.errors import BadInput
from tabletop.match.options import Preferences, is_chosen
from tabletop.scene import Dialog
from tabletop.store.games import Saved
from tabletop.store.history import History
from tabletop.text.messages import _, kind_name, listed, score_words
from tabletop.workers import Workers

PAGE = 6


class HistoryDialogs(Struct):
    ui: Ui
    history: History
    library: Library
    preferences: Preferences
    sharing: Sharing
    workers: Workers
    erasing: bool = False
    offset: int = 0
    games: tuple[Saved, ...] = ()  # this page's, and the first of the next
    tonight: tuple[Saved, ...] = ()

    def open(self) -> None:
        self.offset = 0
        self.ui.dialogs.push(Opened(self._page, self._load))

    def recent_names(self) -> list[str]:
        return list(filter(is_chosen, self.history.names(60)))

    def _load(self, step: int = 0) -> None:
        self.offset += step
        self.games = tuple(self.history.games(PAGE + 1, self.offset))
        self.tonight = tuple(each for each in self.history.tonight() if each.view and each.view.winner)

    def _page(self) -> Dialog:
        ui, games = self.ui, self.games
        items = tuple(
            ui.button(f"game/{n}", headline(each), ui.opens(self._game, each), byline(each))
            for n, each in enumerate(games[:PAGE])
        )
        wins = listed(
            f"{name} ({count})"
            for name, count in Counter(each.winner for each in self.tonight).most_common(6)
        )
        text = _("Tonight's wins: {wins}", wins=wins) if wins else ""
        book = partial(self.sharing.take_home, *(each.id for each in self.tonight))
        footer = (
            ui.back(),
            ui.button("newer", _("‹ Newer"), partial(self._load, -PAGE) if self.offset else None),
            ui.button("older", _("Older ›"), partial(self._load, PAGE) if len(games) > PAGE else None),
            ui.button("forget", _("Delete a name"), self._ask_name if games else None),
            ui.button("take-home", _("Take tonight home"), book if self.tonight else None, style="primary"),
        )
        if self.erasing:
            return Dialog(
                _("History"), _("Deleting… You can go back and play meanwhile."), (), footer[:1], full=True
            )
        return Dialog(_("History"), text if games else _("No games yet. Play one!"), items, footer, full=True)

    def _game(self, saved: Saved) -> Dialog:
        ui, view, scored, items = self.ui, saved.view, saved.tallied(self.preferences.options.winner_only), []
        for number in (view.ranking if scored else view.order) if view else ():
            assert view
            seat = view.seats[number]
            score = score_words(saved.setup.edition, seat.score or 0) if scored else ""
            detail = " · ".join(filter(None, (score, seat.title)))
            items.append(
                ui.button(f"story/{number}", seat.name, partial(self._open_story, seat), detail, tint=number)
            )
        text = _("Its stories and votes go from this table and its backup. This cannot be undone.")
        delete = partial(self._erase, partial(self.history.delete, saved.id))
        home = partial(self.sharing.take_home, saved.id) if items else None
        footer = (
            ui.back(),
            ui.button(
                "delete",
                _("Delete"),
                ui.opens(ui.confirm, _("Delete this game for good?"), text, _("Delete it"), delete),
            ),
            ui.button("take-home", _("Take it home"), home, style="primary"),
        )
        players = "" if items else "\n" + listed(player.name for player in saved.setup.players)
        return Dialog(headline(saved), byline(saved) + players, tuple(items), footer, full=True)

    def _open_story(self, seat: SeatView) -> None:
        self.ui.dialogs.push(
            Opened(partial(self._story, seat), lambda: self.ui.titles.update(self.library.titles([seat])))
        )

    def _story(self, seat: SeatView) -> Dialog:
        ui, cards = self.ui, [(card.kind, self.ui.title(card) or "") for card in seat.cards]
        items = tuple(
            ui.button(f"card/{n}", title, ui.opens(ui.message, kind_name(kind), title), tint=kind)
            for n, (kind, title) in enumerate(cards)
        )
        text = seat.title or ("" if items else _("It was told with cards that have no tags."))
        return Dialog(_("{name}'s story", name=seat.name), text, items, (ui.back(),), full=True)

    def _ask_name(self) -> None:
        Typing(self.ui, _("Whose name should go?"), self._ask_again, suggestions=self.recent_names()).open()

    def _ask_again(self, name: str) -> None:
        text = _("It becomes Someone in every saved game and backup. The stories stay. There is no undo.")
        forget = partial(self._erase, partial(self.history.forget, name), name)
        if name:
            self.ui.open(
                self.ui.confirm,
                _("Delete the name {name} for good?", name=name),
                text,
                _("Delete it"),
                forget,
            )

    def _erase(self, erasing: Callback, name: str = "") -> None:
        """Every file is written anew, which takes a while, so a worker sees to it."""
        self.open()
        self.sharing.stop()
        for seat in [
            seat for seat, held in self.preferences.names.items() if held.casefold() == name.casefold()
        ]:
            self.preferences.rename(seat, "")
        self.erasing = True
        self.workers.run(erasing, self._erased, self._erased)

    def _erased(self, outcome: object) -> None:
        self.erasing = False
        self.preferences.reload()
        if isinstance(outcome, BadInput):
            self.ui.open(self.ui.message, _("Not deleted"), str(outcome))
        elif isinstance(outcome, Exception):
            raise outcome


def headline(saved: Saved) -> str:
    if not saved.view:
        return _("Unfinished")
    return _("Nobody won") if saved.winner is None else _("{name} won", name=saved.winner)


def byline(saved: Saved) -> str:
    edition = _("classic") if saved.setup.edition == "classic" else _("pitch")
    return " · ".join(
        filter(None, (saved.when, edition, _("{count} players", count=len(saved.setup.players))))
    )
