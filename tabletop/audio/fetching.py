"""Fetching the spoken host's voice."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from tabletop.audio.voice import Voice
from tabletop.errors import BadInput
from tabletop.stories.model import fetch

USUAL = "en_US-ljspeech-medium"
NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(\w+)")


def check(wanted: str) -> None:
    if not NAME.fullmatch(wanted) and not (Path(wanted).is_file() and Path(f"{wanted}.json").is_file()):
        raise BadInput(
            f"--voice is a Piper voice such as {USUAL}, or its .onnx file "
            f"with the .onnx.json beside it; not {wanted!r}"
        )


def install(wanted: str, target: Path) -> None:
    """The voice that was there stays until the new one has been heard to speak."""
    target.parents[1].mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parents[1]) as scratch:
        source, draft = Path(wanted), Path(scratch, "new", target.name)
        if name := NAME.fullmatch(wanted):
            file = "{1}/{0}/{2}/{3}/{name}.onnx".format(*name.groups(), name=wanted)
            source = (
                fetch("rhasspy/piper-voices", (file, f"{file}.json"), Path(scratch), "--voice FILE") / file
            )
        draft.parent.mkdir(0o755)
        for suffix in ("", ".json"):
            shutil.copyfile(f"{source}{suffix}", f"{draft}{suffix}")
        try:
            Voice(draft).speak("Going up?")
        except Exception as error:  # two libraries read these files, each with errors of its own
            raise BadInput(f"{wanted}: this is not a whole Piper voice ({error})") from None
        os.sync()
        shutil.rmtree(target.parent, ignore_errors=True)
        draft.parent.rename(target.parent)
