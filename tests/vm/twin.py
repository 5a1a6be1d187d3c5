"""The same application on this machine, given the same touches as the VM.

It says where to touch, what the VM's screen must then show, and which commands that result stands for.
"""

import json
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from engine import read_game_file
from tabletop.appliance import hotspot
from tabletop.config import Config, PhonesConfig
from tabletop.phones import addresses
from tabletop.screen.window import Pointer
from tabletop.store import evening
from tests.table import Table
from tests.vm.box import eventually

TAP, HOLD = 0.08, 2.5


class Lost(AssertionError):
    """The box came back without something that it had shown."""


class Twin(Table):
    def __init__(self, box, rotation=None, hold=HOLD):
        self.box, self._hold, self._own = box, hold, ExitStack()
        self.at_home = self._hotspot_up = False
        self.boots = 1
        folder = Path(self._own.enter_context(tempfile.TemporaryDirectory()))
        # The twin leaves this machine's network alone: where the VM has an address, it has the loopback's.
        for module, name, stand_in in (
            (addresses, "local_addresses", lambda: ["127.0.0.1"] * (self.at_home or self._hotspot_up)),
            (hotspot, "installed", hotspot.Network.new),
            (hotspot, "switch", lambda on: setattr(self, "_hotspot_up", on)),
            (evening, "_boot", lambda: str(self.boots)),
            (evening, "SYNCHRONIZED", folder / "never"),  # as no network sets the VM's clock
        ):
            self._own.enter_context(patch.object(module, name, stand_in))
        super().__init__(
            Config(phones=PhonesConfig(port=0)),
            folder,
            box.size,
            rotation,
            paints=True,
            power_off=lambda: None,
        )

    def close(self):
        with self._own:
            super().close()

    def tap(self, *seats):
        for seat in seats:
            self._both(self._bare_spot(seat), TAP)

    def hold(self, *seats):
        for seat in seats:
            self._both(self._bare_spot(seat), self._hold)

    def touch(self, *labels, at=None):
        for label in labels:
            self._both(self.find(label, at), TAP)

    def touch_unchecked(self, label):
        """For what the twin must not do, or cannot do alike."""
        self._touch_box(self.find(label), TAP)

    def touch_and_wait(self, label, done):
        """For work in the background, which takes real time on both sides."""
        self.touch_unchecked(label)
        super().touch(label)
        eventually(done, f"{label!r} to take effect", 180)
        self.settle()

    @contextmanager
    def alone(self):
        """For catching up with what the box has done already."""
        with patch.object(self, "_touch_box"), patch.object(self, "expect"):
            yield

    def settle(self):
        for _ in range(5):
            time.sleep(0.2)
            self.wait(1)
        self.expect()

    def expect(self, *labels):
        """Returns once the VM shows the twin's panels and those controls, pixel for pixel.

        The centre may be moving.
        """
        regions = self.app.screen.regions  # a seat's place also works where the stage has taken it
        targets = [target for name, target in regions.targets() if (name, target) not in regions._behind]
        rects = [each.rect for each in targets if self.scene.cover or isinstance(each.value, int)]
        rects += [each.rect for each in targets if each.label in labels]
        assert rects

        def parts(picture):
            return tuple(picture.crop((*rect.topleft, *rect.bottomright)).tobytes() for rect in rects)

        # A slow VM may skip a second of a running ride, so any of the next few will do.
        match, rode = self.app.table.match, {}
        for _ in range(4 if match and match.timing else 1):
            ours = Image.frombytes("RGB", self.box.size, self.window.pixels())
            rode[parts(ours)] = match.clock - self.view.since if match and match.timing else 0
            self.wait(1)
        ours.save(self.box.folder / "expected.png")
        shown = eventually(
            lambda: {parts(self.box.look())} & rode.keys(), "screen.ppm to be expected.png", 45
        )
        self.ride_shown = rode[shown.pop()]

    def compare_journals(self, game_id):
        """Returns how many commands both have."""
        games = json.loads(self.box.shell("tabletop games --json", user="pi"))
        if game_id not in [game["id"] for game in games]:
            raise Lost("the game is gone")
        theirs = self.box.shell(f"tabletop export {game_id}", user="pi").splitlines()
        ours = self.store.history.lines(self.game.setup.id)
        if untimed(theirs) != untimed(ours):
            raise Lost(f"{len(ours) - 1} commands were shown, and {len(theirs) - 1} came back")
        assert not read_game_file("\n".join(theirs)).replay()[1]
        return len(ours) - 1

    def _both(self, position, seconds):
        self.window.inject(Pointer(1, "down", position))
        self.app.step(0.001)
        self.wait(seconds)
        self.window.inject(Pointer(1, "up", position))
        self.wait(30 if self.match and self.view.phase in ("counting", "over") else 5)  # for the show
        self._touch_box(position, seconds)
        self.expect()

    def _touch_box(self, position, seconds):
        time.sleep(0.5)  # or it would pass for the bounce of a finger
        self.box.touch(
            *((at + 0.5) / side for at, side in zip(position, self.box.size, strict=True)), seconds
        )

    def _bare_spot(self, seat):
        self.finger(seat, "move")
        posted = []
        self.window.pump(posted.append, 0, 0)
        return posted[-1].position


def untimed(lines):
    return [json.loads(line) | {"at": None} for line in lines[1:]]
