"""Words to speech, with Piper. Run as a process, it answers each line of its input with that line's sound."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop.stories.hearing import OFFLINE
from tabletop.stories.sound import RATE

QUIET = 200  # of 32,767: what is trimmed off the ends, so that a call starts on time


class Voice:
    def __init__(self, model: Path) -> None:
        os.environ.update(OFFLINE)
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Piper's own loader would take every core from the game
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        self.language: str = re.split("[^a-z]", config.espeak_voice.lower())[0]
        self._piper = PiperVoice(onnxruntime.InferenceSession(model, options), config)

    def speak(self, text: str) -> bytes:
        """16-bit samples at the mixer's rate."""
        import av
        import numpy

        resampler = av.AudioResampler("s16", "mono", RATE)
        sound: list[Any] = [numpy.zeros(0, numpy.int16)]
        for sentence in self._piper.synthesize(text):
            frame = av.AudioFrame.from_ndarray(sentence.audio_int16_array[None], "s16", "mono")
            frame.sample_rate = sentence.sample_rate
            sound += [each.to_ndarray()[0] for each in resampler.resample(frame)]
        samples = numpy.concatenate(sound)
        loud = numpy.flatnonzero(abs(samples) > QUIET)
        return bytes(samples[loud[0] : loud[-1]].tobytes()) if len(loud) else b""


def main(model: str) -> None:
    """The lines come on standard input, as a command line would show the names to every user."""
    with suppress(OSError):
        os.nice(10)
    voice = Voice(Path(model))
    for line in sys.stdin.buffer:
        sound = voice.speak(line.decode())
        sys.stdout.buffer.write(len(sound).to_bytes(4) + sound)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
