"""The loudspeakers and microphones, and which to try first."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, json

from tabletop.text.messages import _
from tabletop.workers.supervisor import Supervisor

PATIENCE = 15  # seconds
# Many a USB microphone has a socket for headphones, and so is listed among the loudspeakers.
MICROPHONE = re.compile(r"mic(?:rophone)?\b|yeti|snowball", re.IGNORECASE)
CAMERA = re.compile(r"cam(?:era)?\b", re.IGNORECASE)
HDMI = re.compile("hdmi", re.IGNORECASE)  # which opens only if a screen is on it
JACK = re.compile("^(?:bcm2835 )?headphones", re.IGNORECASE)  # which opens with nothing in it

Part = Literal["speaker", "microphone"]


class Devices(Struct, frozen=True):
    speakers: tuple[str, ...] = ()
    microphones: tuple[str, ...] = ()
    served: bool = False  # by a sound server, whose default is somebody's choice. ALSA's is just card 0
    silent_screen: bool = False  # what is on HDMI says that it plays no sound

    def of(self, part: Part) -> tuple[str, ...]:
        return self.speakers if part == "speaker" else self.microphones

    def to_try(self, part: Part, wanted: str) -> list[str | None]:
        """The chosen one, and then the likeliest to be in use. None is the system's default."""

        def doubts(name: str) -> list[object]:
            if part == "speaker":
                return [
                    self.silent_screen and HDMI.search(name),
                    MICROPHONE.search(name),
                    JACK.search(name),
                    HDMI.search(name),
                    name in self.microphones,
                ]
            return [CAMERA.search(name), not MICROPHONE.search(name), name in self.speakers]

        likeliest = sorted(self.of(part), key=lambda name: ([*map(bool, doubts(name))], name))
        chosen = [name] if (name := matching(wanted, likeliest)) else []
        return list(dict.fromkeys([*chosen, *[None] * self.served, *likeliest, None]))

    def passed_over(self, part: Part, wanted: str, opened: str | None) -> str:
        """The one that should have opened before that, if any. An HDMI socket may just be empty."""
        chosen, order = matching(wanted, self.of(part)), self.to_try(part, wanted)
        if wanted and not chosen:
            return wanted
        before = filter(None, order[: order.index(opened)])
        return next((name for name in before if name == chosen or not HDMI.search(name)), "")


def standing_in(failed: str, opened: str | None) -> str:
    """What the table says when one will not open. ALSA's names go on after a comma."""
    failed, other = (name.partition(", ")[0] for name in (failed, opened or ""))
    if other:
        return _("“{name}” will not open, so “{other}” stands in.", name=failed, other=other)
    return _("“{name}” will not open.", name=failed)


def list_devices(supervisor: Supervisor) -> Devices:
    """Lists them, slowly, in a new process, as SDL looks only when it starts."""
    return json.decode(supervisor.ask("tabletop.audio.devices", b"", PATIENCE) or b"{}", type=Devices)


def matching(wanted: str, names: Iterable[str]) -> str | None:
    """The shortest name that has those letters in it."""
    fitting = (name for name in names if wanted and wanted.casefold() in name.casefold())
    return min(fitting, key=len, default=None)
