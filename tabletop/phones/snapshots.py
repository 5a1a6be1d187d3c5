"""Works out what the web server is told: what everybody may see, and each phone's own part."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import partial
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from engine import Card
from engine.voting import by_pointing
from tabletop.controls.controls import Controls
from tabletop.controls.stages.judging import JudgingStage, still_missing
from tabletop.controls.stages.reminders import RemindingStage
from tabletop.controls.ui import Ui
from tabletop.decks.house import retold
from tabletop.match import events
from tabletop.match.match import Match
from tabletop.phones import allowed, hosting
from tabletop.phones.claims import Claims
from tabletop.phones.guests import Guests
from tabletop.phones.hosting import BackupPermit, Pin
from tabletop.phones.jury import VOTING, PhoneJury
from tabletop.phones.moderation import Moderation
from tabletop.phones.wire import Field, Hosting, Mirror, Own, OwnStory, Place, Public, Snapshot
from tabletop.scene import SEATS, Dialog, Face, Panel, Welcome
from tabletop.services.changes import Changed
from tabletop.services.drafts import Drafts
from tabletop.services.sharing import Sharing
from tabletop.store.stories import What
from tabletop.stories.story import doubts, to_check
from tabletop.text.languages import language
from tabletop.text.messages import N_, _

ASKING = N_("The table has a question. Answer it on its screen first.")
HEADINGS = {
    "lobby": N_("Take a seat, or listen and vote"),
    "writing": N_("The stories are being written"),
    "telling": N_("The stories are being told"),
    "recap": N_("A quick recap"),
    "voting": N_("Time to vote"),
    "judging": N_("The listeners vote"),
    "counting": N_("The votes are being counted"),
    "over": N_("The result"),
}


class Dealer(Protocol):
    """Deals cards to the demo's guests, who have no real ones."""

    def seats(self) -> tuple[int, ...]: ...

    def hand(self, match: Match, seat: int) -> tuple[Card, ...]: ...

    def swap(self, seat: int) -> None: ...


class Snapshots(Struct):
    controls: Controls
    guests: Guests
    jury: PhoneJury
    claims: Claims
    moderation: Moderation
    drafts: Drafts
    backup: BackupPermit
    pin: Pin
    sharing: Sharing
    when_saved: Callable[[Callable[[], object]], None]
    dealer: Dealer | None
    _revision: int = 0  # of what is saved, for the host's lists
    _latest: str = ""  # tonight's latest game with stories
    _names: dict[int, Field] = {}
    _loaded: object = None
    _own: dict[str, Own] = {}
    _stories: dict[int, tuple[OwnStory, ...]] = {}
    _hosting: Hosting | None = None

    @property
    def ui(self) -> Ui:
        return self.controls.ui

    def refresh(self, _change: Changed) -> None:
        self._loaded = None
        if self.guests.hosts():
            self.when_saved(lambda: setattr(self, "_revision", self._revision + 1))

    def _load(self) -> None:
        """Works out again whatever is slow to work out, if it may have changed."""
        match, roll = self.ui.table.match, self.guests.roll
        game = match.game if match else None
        phones = (
            self.guests.revision,
            dict(self.claims.open),
            self.guests.hosts() and self.moderation.submissions,
            self.backup.holder,
        )
        if self._loaded == (state := (*phones, game, self._revision, self.waiting_for_phones(), language())):
            return
        self._loaded = state
        standings, votes = self.jury.standings(game), self.jury.votes(game)
        claiming = {claim.phone: seat for seat, claim in self.claims.open.items()}
        voting = bool(game and game.view.phase in VOTING and not by_pointing(game.setup))
        typed = {each.who: each.text for each in self.drafts.all() if not each.game}
        seats = self.guests.seat_phones()
        self._own = {
            phone: Own(
                each.name,
                each.seat,
                claiming.get(phone),
                standings.get(phone) == "juror",
                voting and standings.get(phone) == "juror",
                votes.get(phone),
                standings.get(phone, "closed"),
                each.team,
                typed.get(phone, ""),
                phone in self.claims.refused,
                each.had_seat in seats,
            )
            for phone, each in roll.guests.items()
        }
        self._names = {seat: self._field("", seat, "name") for seat in seats}
        self._stories = self._own_stories(seats) if seats else {}
        self._latest = self.ui.evenings.latest_told()
        self._hosting = self._for_hosts(match) if self.guests.hosts() else None

    def snapshot(self, url: str) -> Snapshot:
        self._load()
        code, phones, guests = self.guests.roll.code, self.guests.seat_phones(), self.guests.roll.guests
        hosts = tuple(phone for phone in self.guests.hosts() if self.pin.is_a_host(guests[phone]))
        owners = tuple(phone for phone in hosts if self.pin.is_the_owner(guests[phone]))
        if self.ui.evenings.in_doubt:  # whoever scans the code now may be of the next group
            places = {seat: Place(self.ui.people.colour(seat), False, False, False) for seat in SEATS}
            public = Public("lobby", False, False, _(ASKING), places, None, None, (), 0, 0, False)
            mirrors = {}
        else:
            public = self._public({seat: self.place(seat, seat in phones) for seat in SEATS})
            mirrors = {seat: self.mirror(seat) for seat in phones}
        return Snapshot(code, url, public, mirrors, self._own, hosts, owners, self._hosting, language())

    def _public(self, places: dict[int, Place]) -> Public:
        match, stage = self.ui.table.match, self.controls.staging.stage
        phase, paused = match.view.phase if match else "lobby", bool(match and match.paused)
        ride, centre = events.ride(match.view) if match else None, self.controls.scene.centre
        pointing = by_pointing(match.game.setup) if match else self.ui.preferences.options.by_pointing
        heading = N_("Take a seat, or listen") if phase == "lobby" and pointing else HEADINGS[phase]
        return Public(
            phase,
            bool(match and match.game.setup.edition == "pitch"),
            paused,
            _("Paused") if paused else _(heading),
            places,
            None if stage.after_the_evening else allowed.public_centre(centre),
            ride[0] if ride else None,
            tuple(map(stage.reminder, stage.view.order)) if isinstance(stage, RemindingStage) else (),
            self.ui.listeners.phones,
            self.ui.listeners.voted,
            bool(self.dealer),
            match.id if match else "",
            pointing,
            self.sharing.address_of(self._latest) if phase in ("over", "lobby") else "",
            *(
                (centre.standings, centre.status)
                if isinstance(centre, Welcome) and centre.standings
                else ((), "")
            ),
        )

    def waiting_for_phones(self) -> JudgingStage | None:
        stage = self.controls.staging.stage
        return stage if isinstance(stage, JudgingStage) and stage.only_phones else None

    def place(self, seat: int, has_phone: bool) -> Place:
        match, people, panels = self.ui.table.match, self.ui.people, self.controls.scene.panels
        playing = seat in (match.view.seats if match else people.joined)
        name = match.view.seats[seat].name if match and playing else people.name(seat)
        there = seat in panels and (playing or panels[seat].tap not in (None, f"{seat}/laugh"))
        return Place(name, playing, has_phone, seat in self.dealer.seats() if self.dealer else there)

    def _own_stories(self, seats: Container[int]) -> dict[int, tuple[OwnStory, ...]]:
        """Tonight's stories by seat, the latest first. They follow their teller's name to another seat."""
        stories, own = self.ui.stories, defaultdict[int, tuple[OwnStory, ...]](tuple)
        sitting = {name: seat for seat, name in self.ui.people.names.items()}
        for number, game in enumerate(self.ui.evenings.tonight(), 1):
            if not (view := stories.view_of(game.id)) or view.phase == "writing":
                continue
            for seat in view.order:
                record, holder = stories.record(game.id, seat), sitting.get(view.seats[seat].name, seat)
                if holder in seats and not record.deleted:
                    words = None if view.seats[seat].rode is None else self._field(game.id, seat, "words")
                    title, heard = self._field(game.id, seat, "title"), record.source == "heard"
                    unsure = to_check(doubts(record.words or "", record.marks))
                    own[holder] = (OwnStory(game.id, seat, number, title, words, heard, unsure), *own[holder])
        return own

    def _field(self, game: str, seat: int, what: What) -> Field:
        if draft := self.drafts.get(game, seat, what):
            return Field(draft.text, "waiting" if draft.sent else "draft")
        return Field(self.moderation.showing(game, seat, what))

    def mirror(self, seat: int) -> Mirror:
        self._load()
        scene, match, top = self.controls.scene, self.ui.table.match, self.ui.dialogs.top
        panel = scene.panels.get(seat)
        if not (panel and panel.prompt):
            panel = Panel(seat, "", _("Listen to this game, and join the next"))
        if seat in self.claims.open:  # that is for the table's own button to answer
            panel = replace(panel, hint=_("Answer at the table"))
        opened_here = scene.centre if top and top.by_phone == seat and not scene.cover else None
        ballot, hand, laid = 0, tuple[Face, ...](), tuple[tuple[Face, bool], ...]()
        if match and seat in (view := match.view).seats:
            if view.phase == "voting" and match.game.setup.ballots == "screen" and seat in view.waiting_for:
                ballot = view.ballot_size(seat)
            if self.dealer:
                hand = tuple(map(_face, self.dealer.hand(match, seat)))
                cards = zip(match.game.story(seat), view.seats[seat].cards, strict=True)
                laid = tuple((_face(card), shown.face_down) for card, shown in cards)
        if match and match.held:  # no phone undoes that
            panel = replace(panel, tap=None, hint="")
        panel = replace(panel, row=()) if ballot else panel  # a story's size is no part of a ballot
        tap, hold = map(allowed.pressable, (panel.tap, panel.hold))
        label = partial(
            allowed.label_of,
            view=match.view if match else None,
            in_turns=bool(match and match.game.setup.edition == "pitch"),
        )
        return Mirror(
            panel.on_a_phone or panel.prompt,
            panel.hint,
            panel.note,
            tap,
            hold,
            (label(tap), label(hold)),
            panel.turn,
            allowed.panel_buttons(panel),
            allowed.dialog_for_a_phone(opened_here) if isinstance(opened_here, Dialog) else None,
            self._names.get(seat, Field("")),
            bool(match and seat in match.view.seats),
            ballot,
            self._stories.get(seat, ()),
            seat in self.moderation.struck,
            hand,
            laid,
        )

    def _for_hosts(self, match: Match | None) -> Hosting:
        return Hosting(
            tuple(hosting.choices(self.ui.preferences, self.moderation.approve_first)),
            self.moderation.submissions,
            hosting.undo_on_offer(self.ui, match) if match else None,
            self.jury.members(match.game if match else None, hosting.seat_names(self.ui)),
            self.guests.roll.locked,
            still_missing(self.ui.listeners) if self.waiting_for_phones() else None,
            self.backup.holder,
            self.ui.evenings.present,
            self._revision,
        )


def _face(card: Card) -> Face:
    return Face(card.kind, retold(card, language()).title, card.id)
