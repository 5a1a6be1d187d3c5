"""Speech to words, with faster-whisper. Run as a process, it finishes one recording and prints its words."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tabletop.store.folder import Folder
from tabletop.stories import sound
from tabletop.text.languages import without_region

# Without these, two of the libraries would call home.
OFFLINE = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"}


class Ear:
    def __init__(self, model: Path, threads: int = 0) -> None:
        os.environ.update(OFFLINE)
        from faster_whisper import BatchedInferencePipeline, WhisperModel

        whisper = WhisperModel(
            str(model), "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True
        )
        self._pipeline = BatchedInferencePipeline(whisper)

    def hear(self, recording: Path, hints: str, language: str = "en") -> str:
        """The pipeline hears only where its filter finds speech, so silence gives no words."""
        import numpy

        samples = numpy.frombuffer(sound.decode(recording), numpy.int16).astype(numpy.float32) / 32_768
        spoken = without_region(language)
        known = spoken in self._pipeline.model.supported_languages  # or else it tells by the sound
        segments, _info = self._pipeline.transcribe(
            samples, language=spoken if known else None, beam_size=1, batch_size=1, hotwords=hints
        )
        return " ".join(segment.text.strip() for segment in segments)


def main(data: str, name: str, model: str = "", language: str = "en") -> None:
    """The hints come on standard input, as a command line would show the names to every user."""
    with suppress(OSError):
        os.nice(19)
    folder, hints = Folder(Path(data)), sys.stdin.buffer.read().decode()
    sound.finish(folder, name)
    if model:
        threads = max(1, min(2, (os.cpu_count() or 1) - 1))
        words = Ear(Path(model), threads).hear(sound.mp3_file(folder, name), hints, language)
        sys.stdout.buffer.write(words.encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
