"""Seats and their phones: asking for a seat, which its own button must confirm, and the panel's mirror."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from hardware.lights import Light
from tabletop.controls.ui import Ui
from tabletop.phones.guests import Guests
from tabletop.scene import Button, Chips, Counters, Dialog, Panel, Picks, Reminder, Stepper
from tabletop.text.messages import _, joined

PATIENCE = 45.0  # seconds for which a seat is asked
NO_ACCIDENT = 1.0  # in a game, a hold any sooner was meant for the game
AFTER_A_NO = 30.0
# They lead to the table's keyboard, its booth or its whole screen. A phone has its own forms for those.
NOT_MIRRORED = ("name", "title", "story", "vote")


class Claim(Struct, frozen=True):
    phone: str
    name: str  # typed, to be taken once it is confirmed
    since: float


class Claims:
    def __init__(self, ui: Ui, guests: Guests, confirmed: Callable[[Claim, int], None]) -> None:
        self._ui, self._guests, self._confirmed = ui, guests, confirmed
        self.open: dict[int, Claim] = {}
        self.refused: dict[str, float] = {}

    def ask(self, phone: str, seat: int, name: str) -> str:
        now = self._ui.timers.now
        if now < self.refused.get(phone, -AFTER_A_NO) + AFTER_A_NO:
            return _("That seat did not say yes. Wait a moment before you ask again.")
        if seat in self.open and self.open[seat].phone != phone:
            return _("Another phone is asking for that seat. Try again in a moment.")
        self.withdraw(phone)
        self.refused.pop(phone, None)
        self.open[seat] = Claim(phone, name, now)
        return ""

    def withdraw(self, phone: str) -> None:
        self.open = {seat: claim for seat, claim in self.open.items() if claim.phone != phone}

    def expire(self) -> None:
        for seat, claim in list(self.open.items()):
            if self._ui.timers.reached(claim.since + PATIENCE) or claim.phone not in self._guests.roll.guests:
                self._answer(seat, False)

    def panel(self, panel: Panel, in_a_game: bool) -> Panel:
        """The question, in place of what the panel says."""
        if not (claim := self.open.get(panel.seat)):
            return panel
        ui, seat = self._ui, panel.seat
        ready = ui.timers.reached(claim.since + NO_ACCIDENT * in_a_game)
        yes = ui.offer(f"{seat}/my-phone", partial(self._answer, seat, True)) if ready else None
        no = ui.button(f"{seat}/not-my-phone", _("No"), partial(self._answer, seat, False))
        prompt = _("Is {name} your phone?", name=self._guests.roll.guests[claim.phone].name)
        asking = Panel(seat, panel.name, prompt, light=Light.AWAITED, look="awaited", row=(no,))
        if in_a_game:  # where people tap without looking
            return replace(asking, hint=_("Hold: yes"), hold=yes)
        return replace(asking, hint=_("Tap: yes"), tap=yes)

    def _answer(self, seat: int, yes: bool) -> None:
        if not (claim := self.open.pop(seat, None)):
            return
        if yes:
            self._confirmed(claim, seat)
        else:
            self.refused[claim.phone] = self._ui.timers.now


def is_mirrored(id: str | None) -> bool:
    return id is not None and id.rpartition("/")[2] not in NOT_MIRRORED


def as_buttons(control: object) -> Iterator[Button]:
    """A phone has only buttons, each with words enough for a screen reader."""
    match control:
        case Button() if is_mirrored(control.id):
            yield control
        case Stepper():
            now = joined(" ", (control.label, control.value))
            yield from (
                Button(id, label, now)
                for id, label in ((control.more, _("One more")), (control.less, _("One fewer")))
                if id
            )
        case Counters():
            yield from (
                Button(each.id, _("{what}: {count}", what=each.label, count=each.value), _("Add one"))
                for each in control.counters
                if each.id
            )
            yield control.clear
        case Picks():
            yield from (replace(each, detail=_("cards")) for each in control.buttons)
        case Chips():
            yield Button(control.id, _("My cards"))
        case Reminder():
            yield Button(control.id, control.author, control.title)


def controls_of(panel: Panel) -> tuple[Button, ...]:
    menu = [Button(panel.menu, _("My menu"))] if panel.menu else []
    return (*(button for control in panel.row for button in as_buttons(control)), *menu)


def mirrored(dialog: Dialog) -> Dialog:
    buttons = tuple(button for control in (*dialog.items, *dialog.footer) for button in as_buttons(control))
    return Dialog(dialog.title, dialog.text, buttons)
