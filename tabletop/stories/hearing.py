"""Speech to words, with faster-whisper. It needs the extra `voice`.

Left to itself the model passes over a whisper, stops early, translates another language, and makes up words
for chatter. So what it gives is checked against the sound, and a careful hearing listens again to the rest.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tabletop.stories import sound, waves
from tabletop.stories.samples import RATE
from tabletop.stories.transcript import (
    DOUBTFUL,
    SURE,
    Phrase,
    Transcript,
    Word,
    transcript_of,
    were_said,
    whole_words,
    without_loops,
)
from tabletop.stories.waves import Wave, amplified, levels, part
from tabletop.text.languages import without_region
from tabletop.workers.child import OFFLINE

os.environ.update(OFFLINE)
from faster_whisper import WhisperModel
from faster_whisper.vad import get_speech_timestamps

from tabletop.stories.hearing_titles import titles_in

# A higher temperature invents, and the text so far keeps a loop going.
SETTINGS = {
    "temperature": 0,
    "condition_on_previous_text": False,
    "vad_filter": True,
    "word_timestamps": True,
}
BEAMS = {False: 1, True: 5}  # by whether it is careful
FURTHER_OFF = 6.0  # dB under the teller, from where speech is somebody else's
STANDS_OUT = 10.0  # dB over its own pauses, as one voice does and a roomful does not
SOFT = 15.0  # dB under the teller
SHORTEST = 1.2  # seconds of speech that are worth listening to again
LEAD_IN = 8.0  # seconds before a soft part, which help the model to follow it
ANOTHER_LANGUAGE = 0.7  # how likely it must be
CLEAR = 0.85  # a phrase this likely shows that the room is not to blame for a doubtful one


class Transcriber:
    def __init__(self, model: Path, threads: int = 0) -> None:
        self._model = WhisperModel(
            str(model), "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True
        )

    def transcribe(
        self,
        recording: Path,
        language: str,
        hints: str = "",
        careful: bool = True,
        alive: Callable[[], object] = bool,
    ) -> Transcript:
        """What was said. It calls `alive` after each piece of work."""
        wave = amplified(waves.from_samples(sound.decode(recording)))
        return Hearing(self._model, wave, self._known(language), careful, hints, alive).transcript()

    def titles(
        self, takes: Sequence[bytes], language: str, alive: Callable[[], object] = bool
    ) -> list[Transcript]:
        """The title that is said in each piece of raw sound."""
        return titles_in(self._model, takes, self._known(language), SETTINGS, alive)

    def _known(self, language: str) -> str | None:
        """With none, the model tells by the sound."""
        return spoken if (spoken := without_region(language)) in self._model.supported_languages else None


class Hearing(Struct):
    """One recording, as the model goes through it."""

    model: WhisperModel
    wave: Wave
    language: str | None
    careful: bool
    hints: str
    alive: Callable[[], object]
    teller: float = waves.LEVEL  # how loud they are

    def transcript(self) -> Transcript:
        whole = Phrase(0, len(self.wave) / RATE)
        phrases = self._listen(whole)
        if sure := [levels(self._part(each))[1] for each in phrases if each.likelihood >= SURE]:
            self.teller = sorted(sure)[len(sure) // 2]
        phrases = [each for each in phrases if each.likelihood >= SURE or self._is_a_voice(each)]
        if self.careful or any(each.likelihood >= CLEAR for each in phrases):
            phrases = list(self._in_their_own_language(phrases))
        for missed in list(self._missed(whole, phrases)) if phrases else ():
            found = self._listen_again(missed) if self.careful else []
            phrases += [*found, *self._missed(missed, found)]
        return transcript_of(phrases)

    def _listen(self, stretch: Phrase, lead_in: float = 0) -> list[Phrase]:
        start = max(0, stretch.start - lead_in)
        segments, _info = self.model.transcribe(
            amplified(part(self.wave, start, stretch.end)),
            self.language,
            beam_size=BEAMS[self.careful],
            hotwords=self.hints,
            max_new_tokens=min(220, 20 + int(10 * (stretch.end - start))),  # which cuts a loop short
            **SETTINGS,
        )
        phrases = []
        for each in segments:
            self.alive()
            said = [word for word in each.words if start + (word.start + word.end) / 2 >= stretch.start]
            if were_said([word.end - word.start for word in said]):
                words = whole_words(Word(word.word, float(word.probability)) for word in said)
                phrases.append(Phrase(start + float(said[0].start), start + float(said[-1].end), words))
        return without_loops(phrases)

    def _listen_again(self, stretch: Phrase) -> list[Phrase]:
        again = replace(self, language=self._language_of(stretch), hints="")
        is_soft = again.language == self.language and levels(self._part(stretch))[1] < self.teller - SOFT
        if is_soft:
            again.wave = waves.with_a_part_lifted(self.wave, stretch.start, stretch.end)
        return [each for each in again._listen(stretch, LEAD_IN * is_soft) if each.likelihood >= DOUBTFUL]

    def _in_their_own_language(self, phrases: list[Phrase]) -> Iterator[Phrase]:
        """The phrases, with each doubtful run heard again if it is in another language."""
        for doubtful, group in groupby(phrases, lambda each: bool(each.words) and each.likelihood < SURE):
            run = list(group)
            stretch = Phrase(run[0].start, run[-1].end)
            is_long = stretch.end - stretch.start >= SHORTEST
            if doubtful and is_long and (language := self._language_of(stretch)) != self.language:
                run = replace(self, language=language, hints="")._listen(stretch)
            yield from run

    def _language_of(self, stretch: Phrase) -> str | None:
        language, likelihood, _all = self.model.detect_language(amplified(self._part(stretch)))
        self.alive()
        return str(language) if likelihood >= ANOTHER_LANGUAGE else self.language

    def _missed(self, within: Phrase, phrases: list[Phrase]) -> Iterator[Phrase]:
        """Each stretch between the phrases in which somebody speaks, however softly."""
        edges = [Phrase(0, within.start), *phrases, Phrase(within.end, within.end)]
        for before, after in pairwise(edges):
            inside = Phrase(before.end + 0.3, after.start - 0.1)  # the model's times are rough
            if inside.end - inside.start >= SHORTEST and self._is_a_voice(inside):
                speech = get_speech_timestamps(
                    amplified(self._part(inside)), threshold=0.8, min_silence_duration_ms=500, speech_pad_ms=0
                )
                if sum(each["end"] - each["start"] for each in speech) >= SHORTEST * RATE:
                    yield replace(inside, end=after.start)

    def _is_a_voice(self, stretch: Phrase) -> bool:
        """Whether it is as near as the teller, or else stands out from the room, as a whisper can."""
        pauses, speech = levels(self._part(stretch))
        return speech >= min(self.teller - FURTHER_OFF, pauses + STANDS_OUT)

    def _part(self, stretch: Phrase) -> Wave:
        return part(self.wave, stretch.start, stretch.end)
