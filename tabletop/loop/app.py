"""The one loop: it sleeps on the inbox, gives what arrives to the controls, and shows their scene."""

import math
from functools import partial
from operator import attrgetter

from hardware.inbox import Inbox
from hardware.inputs import Input
from hardware.lights import Light
from hardware.rig import Rig
from tabletop.appliance.service import Notifier
from tabletop.audio.host import Host
from tabletop.audio.rehearsal import Rehearsal
from tabletop.audio.speaker import Speaker, prepare_tunes
from tabletop.config import Config
from tabletop.controls.controls import Controls, Lift, Touch
from tabletop.controls.dialogs.keyboard import Text
from tabletop.controls.timers import FRAME, Timers
from tabletop.match.match import Table
from tabletop.paths import installed_voices
from tabletop.scene import SEATS, Dialog, Scene
from tabletop.screen.screen import Screen
from tabletop.screen.window import Key, Pointer, Quit, Typed, Window
from tabletop.store import Store
from tabletop.text.languages import ENGLISH, set_language
from tabletop.text.messages import _, joined
from tabletop.workers import Finished, Workers

TOUCH_POLL = 1 / 60  # SDL cannot wake the inbox, so touch is looked for this often
CHORES = 1.0
SETTLED = 3.0  # a resumed game that has run this long is not one that crashes the table


class App:
    def __init__(
        self,
        store: Store,
        config: Config,
        inbox: Inbox,
        rig: Rig,
        window: Window,
        screen: Screen,
        frame: float = FRAME,
        language: str | None = None,
    ) -> None:
        self.store, self.inbox, self.rig, self.window, self.screen = store, inbox, rig, window, screen
        self.clock, self.running = inbox.clock, True
        self.timers, self.table = Timers(self.clock.now(), frame), Table(store.journal)
        self.workers, self._speaker, self._notifier = Workers(inbox), Speaker(rig.buzz), Notifier()
        self.controls = Controls(
            self.table,
            store,
            config,
            self.timers,
            rig.faults.values(),
            self.workers,
            self._speaker,
            screen.on_end,
            language,
        )
        ui, rehearsal = self.controls.ui, Rehearsal(self.workers, self.clock.now)
        self.host = Host(
            self.table, self.controls.preferences, self._speaker, rehearsal, lambda: ui.floor.taken
        )
        rehearsal.gave_up = lambda: ui.notes.say(
            _("The host has lost its voice until the next start."), *SEATS
        )
        ui.has_voice = lambda: self.host.voice is not None
        self.table.followers += [self._speaker.follow, self.host.follow]
        self.table.resume(self.timers.now)
        self.controls.advance(self.timers.now)
        self._shown: object = None
        self._pumped = self._chores_due = self.timers.now
        self._settles: float | None = None

    def run(self) -> None:
        self.save_beside_the_loop()
        self.step(0)
        self._notifier.ready()
        while self.running:
            self.turn()

    def turn(self) -> None:
        """Like `step`, but while nothing is due it only glances at the inbox and the window."""
        now, rings, stirring = self.clock.now, self.inbox.rings, self.window.stirring
        quiet_until = self.due() - TOUCH_POLL
        while self.running and (glanced := now()) < quiet_until:
            if rings(TOUCH_POLL) or stirring():
                return self.step(0)
            self._pumped = glanced
        return self.step()

    def due(self) -> float:
        return min(self.timers.wake, self.rig.due, self._chores_due)

    def let_phones_in(self, listen: str | None) -> None:
        """As before a restart; or on the address that --listen gave, printed once it answers."""
        self.controls.online.resume(listen)
        self.controls.advance(self.clock.now())
        while listen and self.running and not self.controls.online.server().up:
            self.step()
        if listen and (phones := self.controls.online.phones):
            pin = "" if phones.desk.pin.fixed else f" {phones.desk.pin.digits}"
            print(f"phones: {phones.url}\nroom: {phones.url}room\nhost: {phones.url}host{pin}", flush=True)

    def save_beside_the_loop(self) -> None:
        """Until this is called, the loop waits for each command's save, as simulated time needs it to."""
        self.store.db.post = lambda deliver: self.inbox.post(Finished(deliver, self.clock.now()))

    def close(self) -> None:
        self.controls.online.close()
        self.controls.recorder.close()
        self.controls.scribe.close()
        self.host.rehearsal.close()
        self._speaker.close()
        set_language(ENGLISH)

    def step(self, patience: float = TOUCH_POLL) -> None:
        """Sleeps until something arrives or falls due, or `patience` runs out; then catches up."""
        mail = self.inbox.wait(min(patience, max(0.001, self.timers.wake - self.clock.now())), self.rig)
        now = self.clock.now()
        if self.window.pump(self.inbox.post, now, since=self._pumped):
            mail += self.rig.digest(self.inbox.drain())
        self._pumped = now
        for message in sorted(mail, key=attrgetter("at")):
            self.handle(message)
        if now >= self._chores_due:
            self._do_chores(now)
        if now >= self.timers.wake:
            self.controls.advance(now)
        self.store.db.hand_over()  # all the commands of this turn share one sync
        self.present()
        self._settles = self._settles or self.clock.now() + SETTLED

    def handle(self, message: object) -> None:
        """Everything that is posted to the inbox has its case here."""
        controls = self.controls
        match message:
            case _ if isinstance(message, Input | Touch | Lift):
                controls.take(message)
            case Pointer(does="down"):
                # Time, or an earlier finger, may have changed what is there.
                controls.advance(message.at)
                self.screen.show(controls.composed.on_glass)
                target = self.screen.regions.at(message.position)
                controls.take(
                    Touch(message.finger, target if isinstance(target, str | int) else None, message.at)
                )
            case Pointer(does="up"):
                controls.take(Lift(message.finger, message.at))
            case Key(down=True, char="\x1b"):
                controls.ui.dialogs.back()
                controls.advance(message.at)
            case Key(down=True) if self.rig.reads_keys:
                self.rig.key(message.char, message.at, message.shifted)
            case Key(down=True, char="\n" | "\b" as text) | Typed(text) if not self.rig.reads_keys:
                controls.take(Text(text, message.at))
            case Finished():
                controls.advance(message.at, only_if_due=True)
                message.deliver()
                controls.advance(message.at)
            case Quit():
                self.running = False

    def present(self) -> None:
        composed = self.controls.composed
        if changed := composed is not self._shown:
            self._shown = composed
            for seat in SEATS:
                self.rig.light(seat, light_of(composed.scene, seat))
            self._speaker.use(self.controls.preferences.sound)
            self.rig.listen(self.controls.listening)
            self.screen.show(composed.on_glass)
        self.flip()
        self._speaker.play_due(self.controls.preferences.options.loudness, self.timers.now)
        self.host.speak_due(self.timers.now)
        if changed:
            self.controls.online.publish()

    def flip(self) -> None:
        if self.screen.regions.dirty:
            self.screen.regions.dirty = False
            self.window.flip()

    def _do_chores(self, now: float) -> None:
        store, ui = self.store, self.controls.ui
        self._chores_due = now + CHORES
        self._notifier.alive()
        self._speaker.rest(now)
        self.host.rehearsal.watch()
        if self._settles and now >= self._settles:
            self._settles = math.inf
            store.journal.survived()
            self.workers.run(prepare_tunes)
            self.controls.scribe.wake()  # for what the last run left undone
            self.workers.run(installed_voices, partial(setattr, self.host, "voices"))
        warning = store.warning
        if changed := store.tend():
            self.controls.preferences.reload()
            self.controls.scribe.wake()
        if notices := [store.notices.pop(0) for _notice in list(store.notices)]:
            ui.open(ui.message, _("Before you play"), joined("\n", notices))
            changed = True
        self.controls.sharing.tend()
        if self.controls.online.tend() or changed or warning != store.warning:
            self.controls.advance(now)


def light_of(scene: Scene, seat: int) -> Light:
    if scene.cover:
        return Light.READY if isinstance(scene.cover, Dialog) and scene.cover.lit == seat else Light.OFF
    return scene.panels[seat].light if seat in scene.panels and not scene.dim else Light.OFF
