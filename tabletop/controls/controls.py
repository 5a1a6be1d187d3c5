"""Takes each input at its own time, and keeps the scene up to date."""

import math
from collections.abc import Collection, Hashable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from hardware.inputs import Confirmed, Crowded, Fault, Input, Pad, Press, Resting, Scan, Sensor, Unread
from tabletop.config import Config
from tabletop.controls.compose import Composer, Composition
from tabletop.controls.dialogs.checkup import Checkup
from tabletop.controls.dialogs.history import HistoryDialogs
from tabletop.controls.dialogs.keyboard import Text
from tabletop.controls.dialogs.menu import Menus
from tabletop.controls.dialogs.options import language_button
from tabletop.controls.dialogs.recording import RecordingDialogs
from tabletop.controls.dialogs.sharing import Sharing
from tabletop.controls.dialogs.sound import SoundDialogs
from tabletop.controls.dialogs.story import Playback
from tabletop.controls.dialogs.tagging import Enrolment
from tabletop.controls.online import Online
from tabletop.controls.presses import BOUNCE, Presses
from tabletop.controls.scans import Scans
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.staging import Staging
from tabletop.controls.timers import Timers
from tabletop.controls.ui import Offers, Ui
from tabletop.decks.library import Library
from tabletop.match.events import Cue, Event, Titled
from tabletop.match.match import Table
from tabletop.match.options import Preferences
from tabletop.paths import installed_model
from tabletop.scene import Button, Dialog, Scene
from tabletop.store import Store
from tabletop.stories.recorder import Recorder
from tabletop.stories.scribe import Scribe
from tabletop.stories.shelf import Shelf
from tabletop.text.languages import set_language
from tabletop.text.messages import _
from tabletop.workers import Workers

if TYPE_CHECKING:
    from tabletop.controls.phones.switch import PhonesSwitch
    from tabletop.phones.link import WebServer


class Touch(Struct, frozen=True):
    """A finger lands on the control with this id, on this seat's panel, or on nothing."""

    finger: int
    target: str | int | None
    at: float


class Lift(Struct, frozen=True):
    finger: int
    at: float


class Controls:
    """Makes the stages and dialogs, and hands each only what it needs."""

    def __init__(
        self,
        table: Table,
        store: Store,
        config: Config,
        timers: Timers,
        faults: Collection[Fault],
        workers: Workers,
        player: Playback,
        on_end: bool,
        language: str | None,
    ) -> None:
        self.ui = ui = Ui(timers, table.announce)
        self.library, self.preferences = library, preferences = (
            Library(store.db),
            Preferences(store.settings, config.sound, language),
        )
        set_language(preferences.language())
        self.scans = Scans(ui, library)
        self.shelf = shelf = Shelf(store)
        self.recorder = recorder = Recorder(
            table, shelf, preferences, config.recording.enabled, workers, lambda: timers.now
        )
        self.scribe = scribe = Scribe(
            shelf, workers, installed_model, lambda: recorder.take.name if recorder.take else None
        )
        recorder.say, recorder.finished = self._tell_everybody, scribe.wake
        ui.floor.recording, ui.floor.stop_recording = lambda: recorder.listening, recorder.end_tail
        ui.on_end, self._upright = on_end, config.screen.layout == "upright"
        recording = RecordingDialogs(ui, preferences, recorder, scribe)
        self.online = online = Online(
            ui, store, config.phones, workers, partial(self._phones, store, config, workers)
        )
        self.sharing = Sharing(
            ui, store.history, shelf, preferences, config.share, workers, online.server, recording.progress
        )
        self.history = history = HistoryDialogs(
            ui, store.history, shelf, preferences, self.sharing, workers, recording, player
        )
        ui.story_buttons = history.story_buttons
        sound = SoundDialogs(ui, preferences, workers, config.wiring.buzzer is not None, recorder.allowed)
        self._checkup = Checkup(
            ui, config.wiring, faults, lambda: store.warning, preferences, recorder, scribe, sound
        )
        enrolment = Enrolment(ui, library, bool(config.wiring.readers))
        self.menus = Menus(
            ui,
            preferences,
            sound,
            table.clear,
            online.button,
            history.open,
            enrolment.open,
            self._checkup.start,
        )
        self.staging = Staging(
            ui,
            table,
            preferences,
            history,
            online.button,
            self.sharing.take_home,
            bool(config.wiring.readers),
        )
        self._table, self._db, self._dim_after = table, store.db, config.screen.dim_after
        self._presses, self._resting = Presses(), set[int | None]()
        self.composer = Composer(
            ui,
            self._presses,
            faults,
            self._resting,
            preferences.name,
            self._corners,
            lambda: recorder.recording,
            online.panels,
        )
        table.followers += [recorder.follow, ui.floor.follow, self._follow]
        self._used, self._moved_on = timers.now, -math.inf
        self._loaded: object = None
        self.composed = Composition(Scene({}, Dialog(""), ()), None, Offers(), 0)  # until the first advance

    @property
    def scene(self) -> Scene:
        return self.composed.scene

    @property
    def listening(self) -> bool:
        """Whether anything wants scans."""
        wanted = isinstance(self.scene.cover, Dialog) and self.composed.offers.listener is not None
        return wanted or self.staging.stage.takes_scans

    def advance(self, now: float, only_if_due: bool = False) -> None:
        """Lets timers, holds and resting fingers take effect up to `now`."""
        timers, match = self.ui.timers, self._table.match
        due, game = now >= timers.wake, match and match.game
        timers.move_to(now)
        if match:
            match.advance(timers.now, covered=bool(self.scene.cover))
        if only_if_due and not due and game is (match and match.game):
            return
        self._compose()
        while self._call(self._presses.ripe(timers)) or self.staging.stage.tick() or self.ui.floor.tick():
            self._compose()

    def take(self, heard: Input | Touch | Lift | Text) -> None:
        if isinstance(heard, Scan | Confirmed):
            if not (scan := self.scans.believed(heard)):
                return
            heard = scan
        if isinstance(heard, Unread) and not self.composed.offers.listener:
            return
        self.advance(heard.at, only_if_due=True)
        if isinstance(heard, Press | Touch | Scan) or (isinstance(heard, Text) and self.scene.cover):
            self._used = self.ui.timers.now
        if isinstance(heard, Resting):
            (self._resting.add if heard.resting else self._resting.discard)(heard.seat)
        if not self.scene.dim or isinstance(heard, Text):  # a press that wakes the screen does nothing else
            self._act(heard)
        self.advance(heard.at)

    def _act(self, heard: Input | Touch | Lift | Text) -> None:
        cover, stage = self.scene.cover, self.staging.stage
        match heard:
            case Touch(target=str(id)):
                self._touch(id, heard.at)
            case Touch(target=int(seat)):
                self._press(heard.finger, seat, heard.at)
            case Lift() | Press(down=False):
                source = heard.finger if isinstance(heard, Lift) else ("button", heard.seat)
                self._call(self._presses.up(source, heard.at))
            case Fault(part="button") if not cover:
                self._presses.cancel(("button", heard.seat))
            case Pad(down=False):
                stage.feel(heard)
            case Scan() | Crowded() if isinstance(stage, GameStage) and stage.takes_scans:
                self.scans.hear(stage, heard)
            case _ if cover:
                if listener := self.composed.offers.listener:
                    listener(heard)
            case Press():
                self._press(("button", heard.seat), heard.seat, heard.at)
            case Pad() | Sensor():
                stage.feel(heard)

    def _call(self, id: str | None) -> bool:
        """An id that is no longer on offer does nothing."""
        if callback := self.composed.offers.callbacks.get(id or ""):
            callback()
        return callback is not None

    def _touch(self, id: str, at: float) -> None:
        """The second half of a double touch would land on whatever the game has moved on to."""

        def step() -> object:
            view = self._table.match.accepted.view if self._table.match else None
            return view and (view.phase, view.waiting_for)

        before = step()
        if at >= self._moved_on + BOUNCE and self._call(id) and step() != before:
            self._moved_on = at

    def _press(self, source: Hashable, seat: int, at: float) -> None:
        self._presses.down(source, seat, at)
        panel = self.scene.panels.get(seat)
        if not (panel and (panel.tap or panel.hold)) and (why := self.staging.stage.not_now(seat)):
            self.ui.notes.say(why, seat)

    def _compose(self) -> None:
        ui, match = self.ui, self._table.match
        set_language(self.preferences.language(match.language if match else None))
        if self._loaded != (loaded := (self._db.revision, match and match.game)):
            if match:
                match.aliases = self.shelf.aliases(match.id)
            self._loaded, ui.titles = (
                loaded,
                self.library.titles(match.view.seats.values(), match.language) if match else {},
            )
            all_told = match and match.view.phase not in ("writing", "telling")
            told = self.shelf.told(match.id, match.view) if match and all_told else []
            ui.recorded = self.shelf.seats_with_sound(match.id) if match else set()
            ui.told = {story.seat: story for story in told}
        self.online.load()
        ui.dialogs.load(self._db.revision)
        options = self.preferences.options
        ui.timers.calm = options.calm
        ui.upright = ui.on_end or (self._upright if options.upright is None else options.upright)
        self.recorder.tend(self.composed.offers.metering)
        self.composed = self.composer.compose(self.staging.stage)
        self.recorder.tend(self.composed.offers.metering)
        ui.timers.reached(self.recorder.take.ends if self.recorder.take else math.inf)
        ui.timers.reached(self.composed.wake)
        self._presses.offer({} if self.scene.cover else self.scene.panels, ui.timers.now)
        if self._dim_after and not match and ui.timers.reached(self._used + self._dim_after):
            self.composed = replace(self.composed, scene=replace(self.scene, dim=True))

    def _phones(self, store: Store, config: Config, workers: Workers, server: "WebServer") -> "PhonesSwitch":
        from tabletop.controls.phones.desk import Desk
        from tabletop.controls.phones.switch import PhonesSwitch
        from tabletop.phones.guests import Guests

        parts = (self.ui, self._table, self.staging, self.shelf, self.preferences)
        desk = Desk(*parts, Guests(store.settings), config.phones, lambda: self.composed)
        desk.erased, desk.shown.book = self.sharing.stop, self.sharing.address_of
        return PhonesSwitch(self.ui, desk, server, workers, config.phones, self.preferences.name)

    def _follow(self, event: Event | Cue) -> None:
        if isinstance(event, Titled) and self._table.match:  # it is newer than any that was mended
            self.shelf.mend(self._table.match.id, event.seat, title=None)

    def _tell_everybody(self, text: str) -> None:
        self.ui.notes.say(text, *(self._table.match.view.seats if self._table.match else ()))

    def _corners(self) -> tuple[Button | None, ...]:
        ui, stage, match = self.ui, self.staging.stage, self._table.match
        rule = ui.button("rule", "?", ui.close_then(lambda: ui.open(ui.message, *stage.rule())))
        menu = ui.opens(self.menus.in_lobby)
        if isinstance(stage, GameStage):
            menu = ui.opens(self.menus.in_game, stage.match, stage.skip)
        menu_button = ui.button("menu", _("Menu"), ui.close_then(menu))
        spare = self._checkup.corner(match) or (None if match else language_button(ui, self.preferences))
        return rule, spare, stage.corner(), menu_button
