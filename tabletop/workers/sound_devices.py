"""The names of the loudspeakers and microphones. A new process is asked, as SDL looks only when it starts."""

from collections.abc import Iterable

from msgspec import Struct, json

PATIENCE = 15  # seconds


class Devices(Struct, frozen=True):
    speakers: tuple[str, ...] = ()
    microphones: tuple[str, ...] = ()


def list_devices() -> Devices:
    """Slow. With no sound system, there are none."""
    from subprocess import DEVNULL, TimeoutExpired

    from tabletop.workers.child import start_child

    with start_child("tabletop.audio.devices", stderr=DEVNULL) as child:
        try:
            answer = child.communicate(timeout=PATIENCE)[0]
        except TimeoutExpired:
            child.kill()
    return Devices() if child.returncode else json.decode(answer, type=Devices)


def matching(wanted: str, names: Iterable[str]) -> str | None:
    """The shortest name that has those letters in it."""
    return min(
        (name for name in names if wanted and wanted.casefold() in name.casefold()), key=len, default=None
    )
