"""Turning recording on and off, with a level meter, and what there is to say of it."""

from functools import partial

from msgspec import Struct

from tabletop.controls.ui import Ui
from tabletop.match.options import Preferences
from tabletop.scene import SEATS, Button, Dialog
from tabletop.stories.recorder import Recorder
from tabletop.stories.scribe import Scribe
from tabletop.text.messages import _, joined, ngettext


class RecordingDialogs(Struct):
    ui: Ui
    preferences: Preferences
    recorder: Recorder
    scribe: Scribe

    def lobby_button(self) -> list[Button]:
        if not self.recorder.allowed:
            return []
        detail = _("On") if self.recorder.on else _("Off")
        return [self.ui.button("recording", _("Record stories"), self.ui.opens(self._dialog), detail)]

    def opt_out(self, seat: int, label: str = "") -> Button:
        out = seat in self.preferences.options.unrecorded
        toggle = partial(self.preferences.toggle_recording, seat)
        if label:
            detail = _("not recorded") if out else _("recorded")
            return self.ui.button(f"recorded/{seat}", label, toggle, detail, tint=None if out else seat)
        return self.ui.button("recorded", _("Record me") if out else _("Don't record me"), toggle)

    def progress(self) -> str:
        count = self.scribe.waiting
        if not count:
            return ""
        if self.scribe.model:
            return ngettext(
                "{count} story is waiting to be written out.",
                "{count} stories are waiting to be written out.",
                count,
            )
        return ngettext(
            "{count} story has sound only. For its words, run tabletop voice install.",
            "{count} stories have sound only. For their words, run tabletop voice install.",
            count,
        )

    def _dialog(self) -> Dialog:
        ui, on = self.ui, self.recorder.on
        switch = partial(self.preferences.choose, "record", not on)
        if not on:
            text = _(
                "Each ride is recorded, so that the storybook has the stories in the tellers' own voices.\n"
                "Ask everybody first. Any seat can opt out, or delete its story afterwards.\n"
                "The sound stays on this box, unless you put it in a book."
            )
            footer = (ui.back(), ui.button("switch", _("Turn it on"), switch, style="primary"))
            return Dialog(_("Record the stories?"), f"{text}\n{self.progress()}", footer=footer, full=True)
        ui.offers.metering = True
        text = self.recorder.trouble or _("Say something: the bar shows what it hears, and keeps nothing.")
        text = joined(" ", (text, _("Touch a seat to leave it out."), self.progress()))
        items = tuple(self.opt_out(seat, self.preferences.name(seat)) for seat in SEATS)
        footer = (ui.back(_("Done")), ui.button("switch", _("Turn it off"), switch))
        return Dialog(_("Recording is on"), text, items, footer, full=True, progress=self.recorder.level)
