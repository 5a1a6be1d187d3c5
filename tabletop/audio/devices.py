"""SDL's sound devices. Run as a process, it prints their names."""

import sys

from msgspec import json
from pygame._sdl2 import audio, sdl2

from tabletop.workers.sound_devices import Devices


def devices() -> Devices:
    """Raises `sdl2.error` where there is no sound system."""
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    return Devices(*(tuple(audio.get_audio_device_names(capture)) for capture in (False, True)))


if __name__ == "__main__":
    sys.stdout.buffer.write(json.encode(devices()))
