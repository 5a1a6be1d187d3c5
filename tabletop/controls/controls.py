"""Takes each input at its own time, and keeps the scene up to date."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from hardware.inputs import Crowded, Fault, Input, Pad, Press, Resting, Scan, Sensor
from tabletop.controls import scans
from tabletop.controls.compose import compose
from tabletop.controls.presses import Presses
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.staging import Staging
from tabletop.controls.table import Table
from tabletop.scene import Do, Keyboard, Scene, Sheet


class Touch(Struct, frozen=True):
    """A finger lands on a control, on a seat's panel, or on nothing."""

    finger: int
    target: Do | int | None
    at: float


class Lift(Struct, frozen=True):
    finger: int
    at: float


class Controls:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.scene: Scene
        self._staging = Staging(table)
        self._presses = Presses()
        self._resting: set[int | None] = set()
        self._used = table.moment.now
        self._compose()

    @property
    def listening(self) -> bool:
        cover = self.scene.cover
        return self._staging.stage.takes_scans or (isinstance(cover, Sheet) and cover.scans)

    def advance(self, now: float) -> None:
        """Lets timers, holds and resting fingers take effect up to `now`."""
        table, moment = self.table, self.table.moment
        moment.move_to(now)
        if table.match:
            table.match.advance(moment.now, covered=bool(self.scene.cover))
        self._compose()
        while True:
            if hold := self._presses.ripe(moment):
                hold()
            elif not self._staging.stage.tick():
                return
            self._compose()

    def take(self, heard: Input | Touch | Lift) -> None:
        self.advance(heard.at)
        if isinstance(heard, Press | Touch | Scan):
            self._used = self.table.moment.now
        if isinstance(heard, Resting):
            self._resting = self._resting | {heard.seat} if heard.resting else self._resting - {heard.seat}
        if not self.scene.dim:  # whatever wakes the screen does nothing else
            self._act(heard)
        self.advance(heard.at)

    def _act(self, heard: Input | Touch | Lift) -> None:
        cover, stage = self.scene.cover, self._staging.stage
        match heard:
            case Touch(target=Do() as action):
                action()
            case Touch(target=int(seat)):
                self._press(heard.finger, seat, heard.at)
            case Lift() | Press(down=False):
                source = heard.finger if isinstance(heard, Lift) else ("button", heard.seat)
                if tap := self._presses.up(source, heard.at):
                    tap()
            case Fault(part="button") if not cover:
                self._presses.cancel(("button", heard.seat))
            case Pad(down=False):
                stage.feel(heard)
            case Scan() | Crowded() if isinstance(stage, GameStage) and stage.takes_scans:
                scans.hear(stage, heard)
            case _ if cover:
                if isinstance(cover, Sheet) and cover.listener:
                    cover.listener(heard)
            case Press():
                self._press(("button", heard.seat), heard.seat, heard.at)
            case Pad() | Sensor():
                stage.feel(heard)

    def _press(self, source: Hashable, seat: int, at: float) -> None:
        self._presses.down(source, seat, at)
        panel = self.scene.panels.get(seat)
        if not (panel and (panel.tap or panel.hold)) and (why := self._staging.stage.not_now(seat)):
            self.table.say(seat, why)

    def escape(self) -> None:
        self.table.dialogs.back()
        self.advance(self.table.moment.now)

    def type(self, text: str) -> None:
        """Gives typed text to the on-screen keyboard, if it is up."""
        cover = self.scene.cover
        if isinstance(cover, Keyboard):
            cover.listener(text)
            self._used = self.table.moment.now
            self.advance(self._used)

    def _compose(self) -> None:
        table = self.table
        self._staging.follow()
        self.scene = compose(table, self._staging.stage, self._presses, self._resting)
        patience = table.config.screen.dim_after
        if patience and not table.match and table.moment.reached(self._used + patience):
            self.scene = replace(self.scene, dim=True)
