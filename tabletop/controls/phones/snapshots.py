"""Works out what the web server is told: what everybody may see, and each phone's own part."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from engine import Card, Game
from engine.voting import by_pointing
from tabletop.controls.compose import Composition
from tabletop.controls.phones import hosting, seats, views
from tabletop.controls.phones.hosting import BackupPermit
from tabletop.controls.phones.seats import Claims
from tabletop.controls.phones.typed import Moderation
from tabletop.controls.stages.judging import JudgingStage
from tabletop.controls.stages.lobby import LobbyStage
from tabletop.controls.staging import Staging
from tabletop.controls.ui import Ui
from tabletop.decks.house import retold
from tabletop.match.match import Match, Table
from tabletop.match.options import Preferences
from tabletop.phones.guests import Guests
from tabletop.phones.jury import PhoneJury
from tabletop.phones.wire import Hosting, Mirror, Own, OwnStory, Place, Snapshot
from tabletop.scene import SEATS, Dialog, Face, Panel
from tabletop.stories.shelf import Shelf
from tabletop.text.languages import language
from tabletop.text.messages import _


class Dealer(Protocol):
    """The demo's, whose guests have no real cards."""

    def seats(self) -> tuple[int, ...]: ...

    def hand(self, seat: int) -> tuple[Card, ...]: ...

    def swap(self, seat: int) -> None: ...


class Snapshots(Struct):
    ui: Ui
    table: Table
    staging: Staging
    shelf: Shelf
    preferences: Preferences
    composed: Callable[[], Composition]
    guests: Guests
    jury: PhoneJury
    claims: Claims
    typed: Moderation
    backup: BackupPermit
    dealer: Dealer | None = None
    openers: dict[int, int] = {}  # by a dialog's number, the seat whose phone opened it
    book: Callable[[str], str] = lambda _game: ""  # its address, while it is shared
    _told: tuple[Game, dict[int, str]] | None = None  # the latest game with stories, and its seats' phones
    _loaded: object = None
    _own: dict[str, Own] = {}
    _stories: dict[int, OwnStory] = {}
    _hosting: Hosting | None = None

    def load(self, revision: int) -> None:
        """Works out again whatever is slow to work out, if it may have changed."""
        self.claims.expire()
        match, roll = self.table.match, self.guests.roll
        game = match.game if match else None
        state = (
            self.guests.revision,
            game,
            revision,
            dict(self.claims.open),
            self.typed.submissions,
            self.backup.holder,
            self.waiting_for_phones(),
            self.preferences.options,
            language(),
        )
        if self._loaded == state:
            return
        self._loaded = state
        self.ui.listeners, self.ui.phones = self.jury.listeners(game), self.guests.count_in() > 0
        jurors, votes = {*self.jury.jurors(game)}, self.jury.votes(game) if game else {}
        claiming = {claim.phone: seat for seat, claim in self.claims.open.items()}
        voting = bool(game and game.view.phase in ("voting", "judging") and not by_pointing(game.setup))
        self._own = {
            phone: Own(
                each.name,
                each.seat,
                claiming.get(phone),
                phone in jurors,
                voting and phone in jurors,
                votes.get(phone),
                not each.juror,
                phone in self.claims.refused,
            )
            for phone, each in roll.guests.items()
        }
        self._stories = self._own_stories(game)
        self._hosting = self._for_hosts(match) if any(each.host for each in roll.guests.values()) else None

    def snapshot(self, url: str) -> Snapshot:
        scene, match, phones = self.composed().scene, self.table.match, self.guests.seat_phones()
        places = {seat: self.place(seat, seat in phones) for seat in SEATS}
        public = views.public(
            match, self.staging.stage, scene.centre, places, self.ui.listeners, bool(self.dealer)
        )
        if self._told and public.phase in ("over", "lobby"):
            public = replace(public, book=self.book(self._told[0].setup.id or ""))
        hosts = tuple(phone for phone, each in self.guests.roll.guests.items() if each.host)
        mirrors = {seat: self.mirror(seat) for seat in phones}
        return Snapshot(
            self.guests.roll.code, url, public, mirrors, self._own, hosts, self._hosting, language()
        )

    def waiting_for_phones(self) -> JudgingStage | None:
        stage = self.staging.stage
        return stage if isinstance(stage, JudgingStage) and stage.only_phones else None

    def is_playing(self, seat: int) -> bool:
        return self.table.match is not None and seat in self.table.match.view.seats

    def place(self, seat: int, has_phone: bool) -> Place:
        match, stage, scene = self.table.match, self.staging.stage, self.composed().scene
        playing = seat in stage.joined if isinstance(stage, LobbyStage) else self.is_playing(seat)
        name = match.view.seats[seat].name if match and playing else self.preferences.name(seat)
        there = seat in scene.panels and (playing or scene.panels[seat].tap is not None)
        return Place(name, playing, has_phone, seat in self.dealer.seats() if self.dealer else there)

    def _own_stories(self, game: Game | None) -> dict[int, OwnStory]:
        """Each stays with its phone until the next are told, as anybody may end a game while others type."""
        phones = self.guests.seat_phones()
        if game and game.view.phase != "writing":
            self._told = (game, phones)
        elif game and self._told and self._told[0].setup.id == game.setup.id:  # by an undo
            self._told = None
        if not self._told:
            return {}
        told, authors = self._told
        seats = (seat for seat in told.view.order if seat in phones and phones[seat] == authors.get(seat))
        return {seat: self._story(told, seat) for seat in seats}

    def _story(self, game: Game, seat: int) -> OwnStory:
        kept, player = self.shelf.kept(game.setup.id or "", seat), game.view.seats[seat]
        title = player.title if kept.title is None else kept.title
        return OwnStory(
            game.setup.id or "",
            title or "",
            None if player.rode is None else kept.words or "",
            kept.source == "heard",
        )

    def mirror(self, seat: int) -> Mirror:
        scene, match, top = self.composed().scene, self.table.match, self.ui.dialogs.top
        panel = scene.panels.get(seat) or Panel(seat, "", _("Listen to this game, and join the next"))
        if seat in self.claims.open:  # that is for the table's own button to answer
            panel = replace(panel, tap=None, hold=None, hint=_("Answer at the table"), row=())
        opened_here = top and self.openers.get(top.number) == seat and not scene.cover
        ballot, hand, laid = 0, tuple[Face, ...](), tuple[tuple[Face, bool], ...]()
        if match and seat in (view := match.view).seats:
            if view.phase == "voting" and match.game.setup.ballots == "screen" and seat in view.waiting_for:
                ballot = view.ballot_size(seat)
            if self.dealer:
                hand = tuple(map(_face, self.dealer.hand(seat)))
                cards = zip(match.game.story(seat), view.seats[seat].cards, strict=True)
                laid = tuple((_face(card), shown.face_down) for card, shown in cards)
        return Mirror(
            panel.prompt,
            panel.hint,
            panel.note,
            panel.tap if seats.is_mirrored(panel.tap) else None,
            panel.hold,
            panel.turn,
            seats.controls_of(panel),
            seats.mirrored(scene.centre) if opened_here and isinstance(scene.centre, Dialog) else None,
            not self.is_playing(seat),
            ballot,
            self._stories.get(seat),
            any(each.seat == seat and not each.approved for each in self.typed.submissions),
            seat in self.typed.struck,
            hand,
            laid,
        )

    def _for_hosts(self, match: Match | None) -> Hosting:
        return Hosting(
            hosting.choices(self.preferences, self.typed.approve_first),
            self.typed.submissions,
            hosting.undo_on_offer(self.ui, match) if match else None,
            tuple((phone, each.name) for phone, each in self.guests.listeners().items()),
            tuple((phone, each.name) for phone, each in self.guests.removed().items()),
            self.guests.roll.locked,
            bool(self.waiting_for_phones()),
            self.backup.holder,
        )


def _face(card: Card) -> Face:
    return Face(card.kind, retold(card, language()).title, card.id)
