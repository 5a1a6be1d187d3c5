"""Takes each input at its own time, and keeps the scene up to date."""

import math
from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from hardware.inputs import Confirmed, Crowded, Fault, Input, Pad, Press, Resting, Scan, Sensor, Unread
from tabletop.config import ScreenConfig
from tabletop.controls.compose import Composer, Composition
from tabletop.controls.dialogs.keyboard import Text
from tabletop.controls.presses import BOUNCE
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.staging import Staging
from tabletop.controls.ui import Offers
from tabletop.scene import Dialog, Keyboard, Scene
from tabletop.text.languages import set_language

LEFT_OPEN = 180.0  # seconds with no touch, after which what the owner opened is closed
LEFT_ALONE = 120.0
STILL_TYPING = 60.0  # seconds since the last key


class Touch(Struct, frozen=True):
    """A finger lands on the control with this id, on this seat's panel, or on nothing."""

    finger: int
    target: str | int | None
    at: float


class Lift(Struct, frozen=True):
    finger: int
    at: float


class Controls:
    def __init__(self, staging: Staging, composer: Composer, screen: ScreenConfig, on_end: bool) -> None:
        """Joins the stages to the composer. A screen that stands `on_end` is always upright."""
        self.ui, self.staging, self.composer, self.scans = composer.ui, staging, composer, composer.scans
        self._table, self._presses = self.ui.table, composer.presses
        self._screen, self._on_end = screen, on_end
        self._used, self._moved_on, self._asking = self.ui.timers.now, -math.inf, self.ui.evenings.in_doubt
        self.composed = Composition(Scene({}, Dialog(""), ()), None, Offers(), 0)  # until the first advance

    @property
    def scene(self) -> Scene:
        return self.composed.scene

    @property
    def listening(self) -> bool:
        """Whether anything wants scans."""
        offers = self.composed.offers
        wanted = offers.scans or (isinstance(self.scene.cover, Dialog) and offers.listener is not None)
        return wanted or self.staging.stage.takes_scans or self.staging.stage.hears_actions

    @property
    def typing(self) -> bool:
        """Whether somebody is at the keyboard."""
        return isinstance(self.scene.cover, Keyboard) and not self.ui.timers.reached(
            self._used + STILL_TYPING
        )

    @property
    def music(self) -> str | None:
        """The piece that is due, if any. The lobby's stops once it has been left alone for a while."""
        ui, offers, piece = self.ui, self.composed.offers, self.staging.stage.music()
        left_alone = not self._table.match and ui.timers.now > self._used + LEFT_ALONE
        hushed = ui.floor.taken or offers.metering or offers.dictating or self.scene.dim or left_alone
        return piece if ui.preferences.options.music and not hushed else None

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
        staging, floor = self.staging, self.ui.floor
        while self._call(self._presses.full_hold(timers)) or staging.stage.tick() or floor.tick():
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
            (self.scans.resting.add if heard.resting else self.scans.resting.discard)(heard.seat)
        if not self.scene.dim or isinstance(heard, Text):  # a press that wakes the screen does nothing else
            self._act(heard)
            if isinstance(heard, Touch) and heard.target is None and not self.scene.cover:
                self.staging.stage.feel_the_glass()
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
            case Scan() if stage.hears_actions and not cover:
                self.scans.announce_an_action(heard)
            case _ if cover:
                if listener := self.composed.offers.listener:
                    listener(heard)
            case Press():
                self._press(("button", heard.seat), heard.seat, heard.at)
            case Pad() | Sensor():
                stage.feel(heard)

    def _call(self, id: str | None) -> bool:
        """Calls what an id stands for. One that is no longer on offer does nothing."""
        if callback := self.composed.offers.callbacks.get(id or ""):
            callback()
        return callback is not None

    def _touch(self, id: str, at: float) -> None:
        """Calls a touched control, but not for a double touch whose first half changed what is asked."""

        def step() -> object:
            view = self._table.match.accepted.view if self._table.match else None
            return view and (view.phase, view.waiting_for), self.staging.stage, self.ui.dialogs.top

        before = step()
        if at >= self._moved_on + BOUNCE and self._call(id) and step() != before:
            self._moved_on = at

    def _press(self, source: Hashable, seat: int, at: float) -> None:
        self._presses.down(source, seat, at)
        panel = self.scene.panels.get(seat)
        if not (panel and (panel.tap or panel.hold)) and (why := self.staging.stage.not_now(seat)):
            self.ui.notes.say(why, seat)

    def _compose(self) -> None:
        ui, match, options = self.ui, self._table.match, self.ui.preferences.options
        set_language(ui.preferences.language(match.language if match else None))
        if ui.dialogs.private and ui.timers.reached(self._used + LEFT_OPEN):
            ui.dialogs.clear()
        if ui.evenings.in_doubt and not self._asking:  # a finger on its way to the lobby is no answer
            self._moved_on = ui.timers.now
        self._asking = ui.evenings.in_doubt
        ui.load()
        self.composer.phones.load()
        ui.timers.calm = options.calm
        upright = self._screen.layout == "upright" if options.upright is None else options.upright
        ui.upright = self._on_end or upright
        self.composed = self.composer.compose(self.staging.stage)
        ui.timers.reached(self.composed.wake)
        self._presses.offer({} if self.scene.cover else self.scene.panels, ui.timers.now)
        if self._screen.dim_after and not match and ui.timers.reached(self._used + self._screen.dim_after):
            self.composed = replace(self.composed, scene=replace(self.scene, dim=True))
