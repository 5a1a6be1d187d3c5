"""SDL's sound devices. As a child process, it says their names."""

import os
from pathlib import Path

import pygame
from msgspec import json
from pygame._sdl2 import audio, sdl2

from tabletop.workers.child import say
from tabletop.workers.sound_devices import Devices

SYSTEMS_CONFIG = "/usr/share/alsa/alsa.conf"
OUR_CONFIG = str(Path(__file__).with_name("alsa.conf"))
SOUND_SERVERS = ("pulseaudio", "pipewire", "coreaudio")
SCREENS = Path("/sys/class/drm")


def devices() -> Devices:
    """Starts SDL's sound, and lists them. Raises `sdl2.error` where there is no sound system."""
    if OUR_CONFIG not in (config := os.environ.get("ALSA_CONFIG_PATH", SYSTEMS_CONFIG)):
        os.environ["ALSA_CONFIG_PATH"] = f"{config}:{OUR_CONFIG}"
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    speakers, microphones = (tuple(audio.get_audio_device_names(capture)) for capture in (False, True))
    return Devices(speakers, microphones, pygame.mixer.get_driver() in SOUND_SERVERS, silent_screen())


def silent_screen() -> bool:
    """Whether a screen is on HDMI, and no EDID offers sound: that is bit 6 of byte 3, in a block tagged 2."""
    edids = [path.read_bytes() for path in SCREENS.glob("*-HDMI-*/edid")]  # an empty socket's is empty
    blocks = (edid[at : at + 128] for edid in edids for at in range(128, len(edid), 128))
    return any(edids) and not any(block[0] == 2 and block[3] & 0x40 for block in blocks)


def main() -> None:
    say(json.encode(devices()))
