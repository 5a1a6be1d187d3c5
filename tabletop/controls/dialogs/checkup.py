"""What is wrong with the table: the warning in its corner, and the check-up that walks a builder round it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from hardware.inputs import Fault
from hardware.wiring import Wiring
from tabletop.controls.ui import Ui
from tabletop.match.match import Match
from tabletop.match.options import Preferences
from tabletop.scene import Button, Dialog, SeatMap
from tabletop.stories.recorder import AUDIBLE, Recorder
from tabletop.stories.scribe import Scribe
from tabletop.text.fonts import font_advice
from tabletop.text.messages import _, ngettext

if TYPE_CHECKING:
    from tabletop.checkup.walk import Walk


class Checkup(Struct):
    ui: Ui
    wiring: Wiring
    faults: Collection[Fault]  # a live view of the rig's
    disk_warning: Callable[[], str | None]
    preferences: Preferences
    recorder: Recorder
    scribe: Scribe
    microphone: bool | None = None  # in the check-up: whether it heard, once that is known

    def corner(self, match: Match | None) -> Button | None:
        if self.disk_warning():
            label = _("Not being saved")
        elif self.faults:
            label = _("A part is out")
        elif self.recorder.on and self.recorder.trouble:
            label = _("Not recording")
        elif self.scribe.trouble:
            label = _("Not written out")
        elif self._missing_font(match):
            label = _("Font missing")
        else:
            return None
        return self.ui.button("trouble", label, self.ui.opens(self._trouble, match), style="danger")

    def start(self) -> None:
        from tabletop.checkup.walk import Walk

        self.microphone = None
        self.ui.open(self._step, Walk(self.wiring, self.faults))

    def _missing_font(self, match: Match | None) -> str | None:
        seats = match.view.seats.values() if match else ()
        titles = [self.ui.title(card) or "" for seat in seats for card in seat.cards]
        return font_advice(
            "".join([*self.preferences.names.values(), *titles, *(seat.title or "" for seat in seats)])
        )

    def _trouble(self, match: Match | None) -> Dialog:
        from tabletop.checkup.findings import describe

        faults = list(map(describe, self.faults))
        lines = [
            self.disk_warning(),
            self.recorder.trouble if self.recorder.on else None,
            self.scribe.trouble,
            self._missing_font(match),
            *faults[:4],
        ]
        if faults:
            more = [_("And {count} more.", count=len(faults) - 4)] * (len(faults) > 4)
            advice = _(
                "Play on by touch: a part rejoins by itself. Check-up, in the lobby's menu, has the cures."
            )
            lines.append(" ".join([*more, advice]))
        return self.ui.message(
            _("Something needs a look"), "\n".join(filter(None, lines)) or _("All is well again.")
        )

    def _step(self, walk: "Walk") -> Dialog:
        ui, done, steps = self.ui, walk.progress[0], walk.progress[1] + self.recorder.allowed
        if walk.instruction is None:
            return (
                self._listen(steps)
                if self.recorder.allowed and self.microphone is None
                else self._findings(walk)
            )
        ui.offers.listener = walk.take
        stop = ui.button("stop", _("Stop"), partial(ui.dialogs.swap, partial(self._findings, walk)))
        text = _("Check-up, step {step} of {steps}.", step=done + 1, steps=steps)
        footer = (stop, ui.button("nothing", _("Nothing happens"), walk.skip))
        return Dialog(
            walk.instruction,
            text,
            (),
            footer,
            full=True,
            figure=SeatMap(),
            progress=done / steps,
            lit=walk.seat,
        )

    def _listen(self, step: int) -> Dialog:
        ui, recorder = self.ui, self.recorder
        ui.offers.metering = True
        text = _("Check-up, step {step} of {steps}.", step=step, steps=step)
        text += "\n" + (recorder.trouble or _("The bar shows what the microphone hears. Nothing is kept."))
        heard = partial(setattr, self, "microphone", True) if recorder.loudest > AUDIBLE else None
        nothing = ui.button("nothing", _("Nothing happens"), partial(setattr, self, "microphone", False))
        footer = (nothing, ui.button("heard", _("It hears me"), heard, style="primary"))
        return Dialog(_("Say something."), text, footer=footer, full=True, progress=recorder.level)

    def _findings(self, walk: "Walk") -> Dialog:
        from tabletop.checkup.findings import of_the_microphone

        ui, found = self.ui, walk.findings
        found += [] if self.microphone is None else [of_the_microphone(self.microphone, self.recorder.on)]
        items = tuple(
            ui.button(
                f"finding/{n}",
                each.text,
                ui.opens(ui.message, _("What to do"), f"{each.text}\n{each.cure}"),
                style="danger",
            )
            for n, each in enumerate(found)
            if not each.ok
        )
        title = ngettext("Check-up: {count} problem", "Check-up: {count} problems", len(items))
        text = _(
            "Touch one to see how to fix it. If you only pressed the wrong thing, run the check-up again."
        )
        if not items:
            title, text = (
                _("Check-up: nothing wrong"),
                " ".join(each.text for each in found) or _("No parts were checked."),
            )
        return Dialog(title, text, items, (ui.back(_("Close")),), full=True)
