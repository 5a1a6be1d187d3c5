"""Past games and their stories, and deleting them for good."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from engine import View
from tabletop.controls.dialog_stack import Opened
from tabletop.controls.dialogs.keyboard import Typing
from tabletop.controls.dialogs.recording import RecordingDialogs
from tabletop.controls.dialogs.sharing import Sharing
from tabletop.controls.dialogs.story import Playback, StoryDialogs
from tabletop.controls.ui import Callback, Ui
from tabletop.errors import BadInput
from tabletop.match.match import Match
from tabletop.match.options import Preferences, is_chosen
from tabletop.scene import Button, Dialog
from tabletop.store.games import Saved
from tabletop.store.history import History
from tabletop.store.names import shown_name
from tabletop.stories.shelf import Shelf, Told
from tabletop.text.messages import _, joined, listed, score_words
from tabletop.workers import Workers

PAGE = 6


class HistoryDialogs(Struct):
    ui: Ui
    history: History
    shelf: Shelf
    preferences: Preferences
    sharing: Sharing
    workers: Workers
    recording: RecordingDialogs
    player: Playback
    erasing: bool = False
    offset: int = 0
    games: tuple[Saved, ...] = ()  # this page's, and the first of the next
    tonight: tuple[Saved, ...] = ()
    told: tuple[Told, ...] = ()  # the stories of the game that is open
    recorded: bool = False  # whether its evening has any sound

    def open(self) -> None:
        self.offset = 0
        self.ui.dialogs.push(Opened(self._page, self._load))

    def recent_names(self) -> list[str]:
        return list(filter(is_chosen, self.history.names(60)))

    def _load(self, step: int = 0) -> None:
        self.offset += step
        self.games = tuple(self.history.games(PAGE + 1, self.offset))
        self.tonight = tuple(each for each in self.history.tonight() if self._has_stories(each))

    def _page(self) -> Dialog:
        ui, games = self.ui, self.games
        items = tuple(
            ui.button(f"game/{n}", headline(each), partial(self._open_game, each), byline(each))
            for n, each in enumerate(games[:PAGE])
        )
        wins = listed(
            joined(" ", (shown_name(name), f"({count})"))
            for name, count in Counter(each.winner for each in self.tonight if each.winner).most_common(6)
        )
        text = _("Tonight's wins: {wins}", wins=wins) if wins else ""
        text = joined(" ", (text, self.recording.progress()))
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

    def _has_stories(self, saved: Saved) -> bool:
        return bool(saved.view.winner if saved.view else self.shelf.told(saved.id, self.shelf.view(saved)))

    def _open_game(self, saved: Saved) -> None:
        def load() -> None:
            self.told = tuple(self.shelf.told(saved.id, self.shelf.view(saved)))
            self.recorded = any(map(self.shelf.seats_with_sound, evening))

        evening = [each.id for each in self.history.evening(saved.setup.evening)]
        self.ui.dialogs.push(Opened(partial(self._game, saved, evening), load))

    def _game(self, saved: Saved, evening: list[str]) -> Dialog:
        ui, items = self.ui, []
        view = saved.view if saved.tallied(self.preferences.options.winner_only) else None
        for story in sorted(self.told, key=lambda story: view.ranking.index(story.seat) if view else 0):
            score = score_words(saved.setup.edition, view.seats[story.seat].score or 0) if view else ""
            opening = partial(self.open_story, saved.id, story.seat, partial(self.shelf.view, saved))
            detail = joined(" · ", (score, story.title))
            items.append(
                ui.button(f"story/{story.seat}", shown_name(story.author), opening, detail, tint=story.seat)
            )
        text = _("Its stories and votes go from this table and its backup. This cannot be undone.")
        delete = partial(self._erase, partial(self.history.delete, saved.id))
        ask = ui.opens(ui.confirm, _("Delete this game for good?"), text, _("Delete it"), delete)
        footer = [ui.back(), ui.button("delete", _("Delete"), ask)]
        if self.recorded:
            text = _(
                "The sound of every story of that evening goes for good. Words that are written out stay."
            )
            silence = partial(self._erase, partial(self.shelf.delete_recordings, evening))
            ask = ui.opens(ui.confirm, _("Delete the evening's recordings?"), text, _("Delete them"), silence)
            footer.append(ui.button("silence", _("Delete the evening's sound"), ask))
        name = partial(self.sharing.ask_title, saved.setup.evening) if items else None
        home = partial(self.sharing.take_home, saved.id) if items else None
        footer += [
            ui.button("name", _("Name the book"), name),
            ui.button("take-home", _("Take it home"), home, style="primary"),
        ]
        players = "" if items else "\n" + listed(shown_name(player.name) for player in saved.players)
        return Dialog(headline(saved), byline(saved) + players, tuple(items), tuple(footer), full=True)

    def open_story(
        self, game_id: str, seat: int, view: Callable[[], View | None], in_a_game: bool = False
    ) -> None:
        def find() -> Told | None:
            return next((story for story in self.shelf.told(game_id, view()) if story.seat == seat), None)

        StoryDialogs(
            self.ui, self.shelf, self.player, find, partial(self._erase, reopen=not in_a_game)
        ).open()

    def story_buttons(self, match: Match, seat: int) -> list[Button]:
        """For a seat's own menu: opting out until its story is told, and that story afterwards."""
        view, recorder = match.view, self.recording.recorder
        if view.seats[seat].rode is None:
            untold = view.seats[seat].writing or view.seats[seat].place is not None
            return [self.recording.opt_out(seat)] if recorder.on and untold else []
        # It covers the table, and nothing may stop a story.
        busy = view.phase == "telling" and view.since is not None
        opening = partial(self.open_story, match.id, seat, lambda: match.view, in_a_game=True)
        return [
            self.ui.button(
                "story", _("My story"), None if busy else opening, _("after this ride") if busy else ""
            )
        ]

    def _ask_name(self) -> None:
        Typing(self.ui, _("Whose name should go?"), self._ask_again, suggestions=self.recent_names()).open()

    def _ask_again(self, name: str) -> None:
        text = _(
            "It becomes Someone in every game and story on this table. Their recordings go. There is no undo."
        )
        forget = partial(self._erase, partial(self.history.forget, name), name)
        if name:
            title = _("Delete the name {name} for good?", name=name)
            self.ui.open(self.ui.confirm, title, text, _("Delete it"), forget)

    def _erase(self, erasing: Callback, name: str = "", reopen: bool = True) -> None:
        """Every file is written anew, which takes a while, so a worker sees to it."""
        if reopen:
            self.open()
        self.sharing.stop()
        self.player.stop_playing()
        self.recording.recorder.end_tail()
        for seat, held in list(self.preferences.names.items()):
            if held.casefold() == name.casefold():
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
    return _("Nobody won") if saved.winner is None else _("{name} won", name=shown_name(saved.winner))


def byline(saved: Saved) -> str:
    edition = _("classic") if saved.setup.edition == "classic" else _("pitch")
    return " · ".join(filter(None, (saved.when, edition, _("{count} players", count=len(saved.players)))))
