"""Does what a phone asks, as far as that phone may: as anybody, as a seat, or as the host."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import Vote
from tabletop.config import PhonesConfig
from tabletop.controls.compose import Composition
from tabletop.controls.phones import hosting
from tabletop.controls.phones.hosting import BackupPermit, Pin
from tabletop.controls.phones.seats import Claim, Claims
from tabletop.controls.phones.snapshots import Dealer, Snapshots
from tabletop.controls.phones.typed import Moderation
from tabletop.controls.stages.lobby import LobbyStage
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.staging import Staging
from tabletop.controls.ui import Callback, Ui
from tabletop.errors import BadInput
from tabletop.match import events
from tabletop.match.match import Match, Table
from tabletop.match.options import Preferences
from tabletop.phones.guests import Guest, Guests
from tabletop.phones.jury import PhoneJury
from tabletop.phones.wire import Asked, Mirror
from tabletop.scene import SEATS, Panel
from tabletop.stories.shelf import Shelf
from tabletop.text.messages import _, explain


class Desk:
    def __init__(
        self,
        ui: Ui,
        table: Table,
        staging: Staging,
        shelf: Shelf,
        preferences: Preferences,
        guests: Guests,
        config: PhonesConfig,
        composed: Callable[[], Composition],
    ) -> None:
        self.guests, self.jury, self.pin = guests, PhoneJury(guests), Pin(config.host_pin)
        self.claims, self.backup = Claims(ui, guests, self._seat), BackupPermit(ui, table)
        self.typed = Moderation(table, shelf, preferences, self.pin.fixed)
        own = (guests, self.jury, self.claims, self.typed, self.backup)
        self.shown = Snapshots(ui, table, staging, shelf, preferences, composed, *own)
        self.erased: Callback = lambda: None
        self._ui, self._table, self._staging = ui, table, staging
        self._preferences, self._composed = preferences, composed
        table.counting_heads = self.jury.fit

    def panels(self, panels: dict[int, Panel]) -> dict[int, Panel]:
        """With a question for each seat that a phone is asking for, unless a story is being told."""
        match, booths = self._table.match, [n for n, panel in panels.items() if panel.tap == f"{n}/vote"]
        for seat in self.guests.seat_phones().keys() & booths if booths else ():
            panels[seat] = replace(
                panels[seat], prompt=_("Vote on your phone"), hint=_("Or tap, to vote here")
            )
        if not self.claims.open or (match and events.ride(match.view)):
            return panels
        return {seat: self.claims.panel(panel, match is not None) for seat, panel in panels.items()}

    def answer(self, asked: Asked) -> str:
        """Does what a phone asks, as that phone. Returns why not, if it cannot."""
        if not self.guests.roll.code or not (guest := self.guests.admit(asked.phone)):
            return _("The room is full. Vote at the table instead.")
        try:
            if asked.does.startswith("host/") and guest.host:
                self._as_the_host(asked, guest)
            elif asked.does.startswith("seat/") and guest.seat:
                self._as_a_seat(asked, guest.seat)
            else:
                self._as_anybody(asked, guest)
        except BadInput as error:
            return str(error)
        except (LookupError, ValueError):  # a field is missing, or is no number
            return _("That is not on offer now.")
        return ""

    def remove(self, phone: str) -> None:
        """From its seat, which makes it a listener; or from the jury."""
        if guest := self.guests.roll.guests.get(phone):
            match = self._table.match
            if match and guest.seat and self.shown.is_playing(guest.seat):
                guest.played = match.id
            guest.seat, guest.juror = None, bool(guest.seat) and guest.juror
            self.jury.dismiss(match, phone)
            self.guests.save()
            left = self.jury.listeners(match.accepted if match else None)
            if left.voted == left.phones and (stage := self.shown.waiting_for_phones()):
                stage.skip()

    def let_back_in(self, phone: str) -> None:
        self.guests.roll.guests[phone].juror = True
        self.guests.save()

    def forget_votes(self) -> None:
        self.jury.start_again(self._table.match)

    def lock(self, locked: bool) -> None:
        self.guests.roll.locked = locked
        for guest in self.guests.roll.guests.values():
            guest.late &= locked
        self.guests.save()

    def _as_anybody(self, asked: Asked, guest: Guest) -> None:
        fields, refusal = asked.fields, ""
        match asked.does:
            case "hello" if not guest.listening:
                guest.listening, guest.late = True, self.guests.roll.locked
                self.guests.save()
            case "hello":
                pass
            case "claim" if self.shown.place(seat := int(fields["seat"]), False).open:
                refusal = self.claims.ask(
                    asked.phone, seat, self.typed.checked_name(seat, fields.get("name", ""))
                )
            case "withdraw":
                self.claims.withdraw(asked.phone)
            case "verdict":
                refusal = self.jury.vote(self._running(), asked.phone, int(fields["story"]))
            case "pin":
                self.pin.check(fields["pin"], self._ui.timers.now)
                guest.host = True
                self.guests.save()
            case _:
                raise LookupError
        if refusal:
            raise BadInput(refusal)

    def _as_a_seat(self, asked: Asked, seat: int) -> None:
        fields, mirror = asked.fields, self.shown.mirror(seat)
        match asked.does.removeprefix("seat/"):
            case "press":
                self._press(seat, mirror, fields["id"], int(fields.get("turn", mirror.turn)))
            case "name" if mirror.naming:
                self.typed.submit(seat, "name", fields["name"])
            case "ballot" if mirror.ballot:
                chosen = [int(fields[each]) for each in ("first", "second") if fields.get(each)]
                if refusal := self._running().give(Vote(seat, chosen[0], *chosen[1:])):
                    raise BadInput(explain(refusal))
            case "story" if (story := mirror.story) and fields.get("game", story.game) == story.game:
                if "title" in fields:
                    self.typed.submit(seat, "title", fields["title"], story.game)
                if "words" in fields and story.words is not None:
                    self.typed.submit(seat, "words", fields["words"], story.game)
            case "card" | "swap" if self.shown.dealer and isinstance(stage := self._staging.stage, GameStage):
                self._play(self.shown.dealer, stage, seat, fields.get("card"))
            case "leave":
                self.remove(asked.phone)
            case _:
                raise LookupError

    def _as_the_host(self, asked: Asked, guest: Guest) -> None:
        fields = asked.fields
        acts: dict[str, Callback] = {
            "option": lambda: hosting.choose(self._preferences, fields["option"], int(fields["value"])),
            "name": lambda: self._preferences.rename(
                seat := SEATS[SEATS.index(int(fields["seat"]))], self.typed.checked_name(seat, fields["name"])
            ),
            "pause": lambda: self._match().pause(
                fields["paused"] == "yes" and self._match().view.phase != "over"
            ),
            "undo": lambda: hosting.undo(self._ui, self._match(), fields["mark"]),
            "go-on": self._go_on,
            "approve": lambda: self.typed.approve(int(fields["number"])),
            "strike": lambda: self.typed.strike(int(fields["number"])),
            "lock": lambda: self.lock(fields["locked"] == "yes"),
            "remove": lambda: self.remove(fields["phone"]),
            "let-back-in": lambda: self.let_back_in(fields["phone"]),
            "ask-backup": lambda: self.backup.ask(asked.phone, guest.name),
            "take-backup": lambda: self.backup.use(asked.phone),
            "erased": self._forget_typed,
        }
        acts[asked.does.removeprefix("host/")]()

    def _go_on(self) -> None:
        if not (stage := self.shown.waiting_for_phones()):
            raise LookupError
        stage.skip()

    def _forget_typed(self) -> None:
        self.typed.submissions = tuple(each for each in self.typed.submissions if not each.approved)
        self.erased()

    def _match(self) -> Match:
        if not self._table.match:
            raise BadInput(_("There is no game on the table."))
        return self._table.match

    def _running(self) -> Match:
        if self._match().paused:
            raise BadInput(_("The game is paused."))
        return self._match()

    def _press(self, seat: int, mirror: Mirror, id: str, turn: int) -> None:
        """Only what this seat's own panel offers, or a dialog that this phone opened."""
        buttons = (*mirror.controls, *(mirror.dialog.items if mirror.dialog else ()))
        own = {
            mirror.tap if turn == mirror.turn else None,
            mirror.hold,
            *(getattr(each, "id", None) for each in buttons),
        }
        if self._composed().scene.cover:
            raise BadInput(_("A menu is open on the table. Try again when it has closed."))
        if self._composed().secret:
            raise BadInput(_("Somebody is voting on the table. Try again in a moment."))
        if id not in own:
            raise LookupError
        before = self._ui.dialogs.top
        self._composed().offers.callbacks[id]()
        if (opened := self._ui.dialogs.top) and opened is not before and opened.asked in (None, seat):
            self.shown.openers = {**dict(list(self.shown.openers.items())[-12:]), opened.number: seat}

    def _play(self, dealer: Dealer, stage: GameStage, seat: int, card_id: str | None) -> None:
        self._running()
        if card_id is None:
            dealer.swap(seat)
        elif stage.takes_scans:
            own = (*dealer.hand(seat), *stage.match.game.story(seat))
            stage.scanned(seat, {card.id: card for card in own}[card_id])
        else:
            raise BadInput(_("Keep it for now. Show it as you tell your story."))

    def _seat(self, claim: Claim, seat: int) -> None:
        if replaced := self.guests.seat_phones().get(seat):
            self.remove(replaced)
        self.jury.dismiss(self._table.match, claim.phone)
        guest = self.guests.roll.guests[claim.phone]
        guest.seat, guest.listening = seat, True
        self.guests.save()
        if claim.name and not self.shown.is_playing(seat):
            with self._ui.explaining(_("Not changed")):
                self.typed.submit(seat, "name", claim.name)
        if isinstance(stage := self._staging.stage, LobbyStage):
            stage.joined.add(seat)
