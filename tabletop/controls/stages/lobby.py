"""Who sits where, and which game they will play."""

import random
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from engine import Player
from engine.setup import MIN_PLAYERS
from hardware.lights import Light
from tabletop.audio.presence import MicrophoneFinder
from tabletop.controls.dialog_stack import Opened
from tabletop.controls.dialogs.options import game_options
from tabletop.controls.dialogs.seat import ask_name
from tabletop.controls.stages.stage import Stage, long_side
from tabletop.controls.stages.watching import Watching
from tabletop.controls.ui import Callback, Ui
from tabletop.match.briefs import new_brief
from tabletop.scene import SEATS, Button, ButtonStyle, Dialog, Panel, Placing, Welcome
from tabletop.stories.standings import explained, percent
from tabletop.text.messages import N_, _, ngettext

EDITIONS = {
    "classic": (N_("Classic"), N_("Everyone plays at once")),
    "pitch": (N_("Pitch"), N_("Take turns, then point")),
}


class LobbyLinks(Struct, frozen=True):
    """Where the lobby leads, beside a game."""

    history: Callback
    buttons: tuple[Callable[[], list[Button]], ...]
    microphone: MicrophoneFinder
    invite_bots: Callback | None  # the simulator's


class LobbyStage(Stage):
    def __init__(self, ui: Ui, links: LobbyLinks, lots: random.Random, staying: tuple[Player, ...]) -> None:
        super().__init__(ui)
        self.links, self.lots = links, lots
        self.watching: Watching | None = None
        self.asked = False  # whether to record
        self.newcomers: set[Player] = set()  # who say that somebody else played under their seat's colour
        self.question: Opened | None = None  # about that
        # The simulator's bots have no seat of their own, and do not stay on.
        self.joined = {each.seat for each in staying if each.name == ui.people.name(each.seat)}
        ui.people.joined = self.joined

    def tick(self) -> bool:
        return self.ui.evenings.check_names()

    def join(self, seat: int) -> None:
        if not (self.joined or self.ui.evenings.present):
            self.links.microphone.look()
        self.joined.add(seat)

    def panels(self) -> dict[int, Panel]:
        return {seat: self.panel(seat) for seat in SEATS}

    def panel(self, seat: int) -> Panel:
        ui, name, lacking = self.ui, self.ui.people.name(seat), MIN_PLAYERS - len(self.joined)
        if seat not in self.joined:
            tap = ui.offer(f"{seat}/join", partial(self.join, seat))
            if lacking > 1:
                return Panel(seat, name, _("Tap to join"), tap=tap, on_a_phone=_("Will you play?"))
            both = ui.offer(f"{seat}/join-and-start", partial(self.start, seat))
            return Panel(seat, name, _("Tap to join"), "", tap, both, on_a_phone=_("Will you play?"))
        tap, hold = ui.offer(f"{seat}/sit-out", partial(self.joined.remove, seat)), None
        prompt = ngettext("You're in.\n{count} more to go", "You're in.\n{count} more to go", lacking)
        if lacking <= 0:
            prompt, hold = _("Hold to start"), ui.offer(f"{seat}/start", self.start)
        row = (ui.button(f"{seat}/name", _("Name"), partial(ask_name, ui, seat)),)
        phone = _("Start when all are in") if hold else ""
        return Panel(
            seat, name, prompt, "", tap, hold, light=Light.READY, look="lit", row=row, on_a_phone=phone
        )

    def edition_button(self, edition: str) -> Button:
        (name, detail), preferences = map(_, EDITIONS[edition]), self.ui.preferences
        style: ButtonStyle = "chosen" if edition == preferences.options.edition else "plain"
        return self.ui.button(edition, name, partial(preferences.choose, "edition", edition), detail, style)

    def centre(self) -> Welcome:
        ui, players, editions = self.ui, len(self.joined), tuple(map(self.edition_button, EDITIONS))
        status = _("3 to 6 players: tap to join")
        buttons = [ui.button("options", _("Options"), ui.opens(game_options, ui))]
        buttons += (button for each in self.links.buttons for button in each())
        if players >= MIN_PLAYERS:
            status = _("{count} players. When all are in, hold your button", count=players)
            buttons.append(ui.button("start", _("Start"), self.start, style="primary"))
        else:
            buttons.append(ui.button("watch", _("Watch a game"), self.watch))
        if players <= 1 and (invite := self.links.invite_bots):
            buttons.append(ui.button("bots", _("Play with two bots"), invite, style="primary"))
        rows = tuple(
            Placing(row.seat, row.name, row.wins, percent(row.share)) for row in ui.standings[: len(SEATS)]
        )
        status = explained(ui.standings) if rows else status
        return Welcome(status, editions, tuple(buttons), long_side(self.joined), rows)

    def watch(self) -> None:
        self.watching = Watching(self.ui, self.ui.preferences.options.edition == "pitch")

    def music(self) -> str | None:
        return "lobby" if self.joined else None

    def corner(self) -> Button:
        return self.ui.button("history", _("History"), self.links.history)

    def rule(self) -> tuple[str, str]:
        return _("Tell the best tiny story"), _(
            "Collect a Character, a Setting, a Problem and a Resolution from real cards. Tell them as a "
            "story that lasts one elevator ride. Then everybody votes.\n"
            "Your panel always says what to do next. Tap your button, or the panel, for the obvious step. "
            "Hold it until the ring fills for a big one.\n"
            "Classic has one pile, Actions and prize cards. Pitch has four piles and a show of hands."
        )

    def start(self, *joining: int) -> None:
        """Starts the game. An evening's first asks about recording, and starting again then means no."""
        ui, preferences = self.ui, self.ui.preferences
        self.joined.update(joining)
        if len(self.joined) < MIN_PLAYERS or ui.evenings.check_names():
            return
        undecided = preferences.may_record and not (
            preferences.recording or self.asked or ui.evenings.present
        )
        if undecided and self.links.microphone.found:
            self.asked = True
            ui.open(self.ask_to_record)
            return
        players = tuple(Player(seat, ui.people.name(seat)) for seat in sorted(self.joined))
        colours = ui.people.newly_named(ui.evenings.tonight())
        unsure = [each for each in players if each.seat in colours and each not in self.newcomers]
        if unsure and not (self.question and self.question is ui.dialogs.top):
            self.ask_who_played(unsure[0], colours[unsure[0].seat])
            return
        options = preferences.options
        brief = new_brief(self.lots, {game.brief for game in ui.evenings.tonight()}) if options.briefs else ""
        ui.table.begin(
            options.setup(players, self.lots, ui.phones), ui.timers.now, options.winner_only, brief
        )

    def ask_to_record(self) -> Dialog:
        def answer(record: bool) -> None:
            ui.dialogs.close()
            ui.preferences.choose("record", record)
            self.start()

        ui, text = self.ui, _("For the book, in your own voices. Anybody can opt out in their seat's menu.")
        items = (
            ui.button("unrecorded", _("Not tonight"), partial(answer, False)),
            ui.button("recorded", _("Record them"), partial(answer, True), style="primary"),
        )
        return Dialog(_("Record the stories?"), text, items, facing=long_side(self.joined))

    def ask_who_played(self, player: Player, colour: str) -> None:
        """Starting again while the question is open means no, so that the buttons alone can go on."""
        ui = self.ui

        def withdraw_if_renamed() -> None:
            if not ui.people.is_seated(player):
                ui.dialogs.back()

        def answer(played: bool) -> None:
            ui.dialogs.close()
            if played:
                ui.people.take_over_the_colour(player, ui.evenings.tonight())
            self.newcomers.add(player)
            self.start()

        def question() -> Dialog:
            items = (
                ui.button("somebody-else", _("Somebody else did"), partial(answer, False)),
                ui.button("same-player", _("Yes"), partial(answer, True), style="primary"),
            )
            title = _("Did {name} play as {colour}?", name=player.name, colour=colour)
            text = _("If so, tonight's games and stories get that name.")
            return Dialog(title, text, items, (ui.back(_("Cancel")),), facing=long_side(self.joined))

        self.question = Opened(question, withdraw_if_renamed)
        ui.dialogs.push(self.question)
