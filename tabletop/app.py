"""The one loop: inputs in, and the scene out to the screen, the lights and the sound."""

import math

from hardware.lights import Light
from hardware.rig import Rig
from tabletop.appliance.service import Notifier
from tabletop.config import Config
from tabletop.controls.controls import Controls, Lift, Touch
from tabletop.controls.dialogs.common import message
from tabletop.controls.moment import FRAME, Moment
from tabletop.controls.table import Table
from tabletop.match import Match
from tabletop.scene import SEATS, Do, Scene, Sheet
from tabletop.screen.screen import Screen
from tabletop.screen.window import Event, Key, Pointer, Quit, Typed, Window
from tabletop.sound import Sound
from tabletop.store import Store

TOUCH_POLL = 1 / 40  # SDL cannot wake the queue, so touch is looked for this often
CHORES = 1.0
SETTLED = 3.0  # a resumed game that has run this long is not one that crashes the table


class App:
    def __init__(
        self, store: Store, config: Config, rig: Rig, window: Window, screen: Screen, frame: float = FRAME
    ) -> None:
        self.store, self.rig, self.window, self.screen = store, rig, window, screen
        self.running = True
        now = rig.clock.now()
        self.table = Table(store, config, Moment(now, frame), rig.faults.values())
        if resumed := store.journal.resume():
            game, clock = resumed
            self.table.match = Match(store.journal, game, now, clock, paused=game.view.phase != "over")
        self.controls = Controls(self.table)
        self._sound = Sound(rig.buzz)
        self._notifier = Notifier()
        self._shown: Scene | None = None
        self._pumped = self._chores_due = now
        self._settles: float | None = None

    def run(self) -> None:
        self.step(0)
        self._notifier.ready()
        while self.running:
            self.step()

    def close(self) -> None:
        self.table.stop_sharing()
        self._sound.close()

    def step(self, patience: float = TOUCH_POLL) -> None:
        """Sleeps until an input comes, something falls due or `patience` runs out; then catches up."""
        clock, moment = self.rig.clock, self.table.moment
        inputs = self.rig.wait(min(patience, max(0.001, moment.wake - clock.now())))
        # Read before any slow write below, so that a release still in the queue is never taken for a hold.
        now, events = clock.now(), self.window.events()
        for event in take_lifts(events):
            self.handle(event, now)
        for each in inputs:
            self.controls.take(each)
        for event in events:
            self.handle(event, now)
        self._pumped = now
        if now >= self._chores_due:
            self._do_chores(now)
        if now >= moment.wake:
            self.controls.advance(now)
        self.present()
        self._settles = self._settles or clock.now() + SETTLED

    def handle(self, event: Event, now: float) -> None:
        match event:
            case Pointer(does="down"):
                # Time, or an earlier finger, may have changed what is there.
                self.controls.advance(now)
                self.screen.show(self.controls.scene)
                target = self.screen.regions.at(event.position)
                self.controls.take(Touch(event.finger, target if isinstance(target, Do | int) else None, now))
            case Pointer(does="up"):
                # SDL gives no time. The earliest possible one keeps a stall from making a tap into a hold.
                self.controls.take(Lift(event.finger, self._pumped))
            case Key(down=True, char="\x1b"):
                self.controls.escape()
            case Key(down=True) if self.rig.reads_keys:
                self.rig.key(event.char, now)
            case Key(down=True, char="\n" | "\b" as text) | Typed(text) if not self.rig.reads_keys:
                self.controls.type(text)
            case Quit():
                self.running = False

    def present(self) -> None:
        scene, table = self.controls.scene, self.table
        if scene is not self._shown:
            self._shown = scene
            for seat in SEATS:
                self.rig.light(seat, light_of(scene, seat))
            self.rig.listen(self.controls.listening)
            self.screen.show(scene)
        self.flip()
        while table.tunes:
            self._sound.play(table.tunes.pop(0), table.options.loudness, table.moment.now)

    def flip(self) -> None:
        if self.screen.regions.dirty:
            self.screen.regions.dirty = False
            self.window.flip()

    def _do_chores(self, now: float) -> None:
        store, table = self.store, self.table
        self._chores_due = now + CHORES
        self._notifier.alive()
        self._sound.rest(now)
        if self._settles and now >= self._settles:
            self._settles = math.inf
            store.journal.survived()
        warning = store.warning
        changed = store.tend()
        if changed:
            table.reload()
        if store.notices:
            table.dialogs.open(message, table, "Before you play", "\n".join(store.notices))
            store.notices.clear()
            changed = True
        if changed or warning != store.warning:
            self.controls.advance(now)


def take_lifts(events: list[Event]) -> list[Event]:
    """Takes out the lifts of fingers that were down already, which count as older than any other input."""
    firsts = {
        event.finger: event
        for event in reversed(events)
        if isinstance(event, Pointer) and event.does != "move"
    }
    lifts: list[Event] = [event for event in reversed(firsts.values()) if event.does == "up"]
    for lift in lifts:
        events.remove(lift)
    return lifts


def light_of(scene: Scene, seat: int) -> Light:
    if scene.cover:
        return Light.READY if isinstance(scene.cover, Sheet) and scene.cover.lit == seat else Light.OFF
    return scene.panels[seat].light if seat in scene.panels and not scene.dim else Light.OFF
