"""Hears short titles several at a time, as the model pays for half a minute however little is said."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy
from faster_whisper import WhisperModel
from faster_whisper.vad import get_speech_timestamps

from tabletop.store.stories import HEARD, UNSURE
from tabletop.stories import waves
from tabletop.stories.samples import RATE
from tabletop.stories.transcript import SURE, Phrase, Transcript, Word, were_said, whole_words, without_loops
from tabletop.stories.waves import Wave

WINDOW, PAUSE = 28 * RATE, RATE


def titles_in(
    model: WhisperModel,
    takes: Sequence[bytes],
    language: str | None,
    settings: dict[str, Any],
    alive: Callable[[], object],
) -> list[Transcript]:
    speech, heard = [_speech(each) for each in takes], dict[int, list[Word]]()

    def listen(batch: list[int]) -> None:
        pieces = [numpy.pad(speech[at], PAUSE // 2) for at in batch]
        ends = numpy.cumsum([len(each) for each in pieces]) / RATE
        options = settings | {"vad_filter": False, "beam_size": 5, "max_new_tokens": 30 + 25 * len(batch)}
        segments, _info = model.transcribe(numpy.concatenate(pieces), language, **options)
        said = (each for each in segments if were_said([word.end - word.start for word in each.words]))
        words = [word for each in said for word in each.words]
        alive()
        # Words end in the closing silence only if the model stopped early, or made them up.
        if len(batch) > 1 and words and words[-1].end > ends[-1] - PAUSE / 2 / RATE:
            listen(batch[: len(batch) // 2])
            listen(batch[len(batch) // 2 :])
            return
        for word in words:  # whose end is timed better than its start
            at = batch[min(int(ends.searchsorted(word.end - 0.05)), len(batch) - 1)]
            heard.setdefault(at, []).append(Word(word.word, float(word.probability)))

    for batch in _batches(speech):
        listen(batch)
    return [_transcript(heard.get(at, [])) for at in range(len(takes))]


def _speech(samples: bytes) -> Wave:
    """A take, less the fumbling before and the silence after, which the model would fill with words."""
    wave = waves.amplified(waves.from_samples(samples)) if samples else numpy.zeros(0, "f4")
    found = get_speech_timestamps(wave, speech_pad_ms=200, min_silence_duration_ms=300) if samples else []
    return wave[found[0]["start"] : found[-1]["end"]] if found else wave[:0]


def _batches(speech: Sequence[Wave]) -> Iterator[list[int]]:
    batch: list[int] = []
    for at in (at for at, wave in enumerate(speech) if len(wave)):
        if sum(len(speech[each]) + PAUSE for each in (*batch, at)) > WINDOW and batch:
            yield batch
            batch = []
        batch.append(at)
    yield from [batch] * bool(batch)


def _transcript(pieces: list[Word]) -> Transcript:
    words = [word for phrase in without_loops([Phrase(0, 0, whole_words(pieces))]) for word in phrase.words]
    marks = "".join(HEARD if each.likelihood >= SURE else UNSURE for each in words)
    return Transcript(" ".join(each.text for each in words), marks)
