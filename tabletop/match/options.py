"""What the table remembers from game to game: its options, and the names at its seats."""

import random
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine import Player, Setup, shortest_names
from engine.setup import MAX_JURY, Ballots, Edition, Scanning, Turns
from tabletop.config import SoundConfig
from tabletop.store.settings import Settings
from tabletop.text.languages import ENGLISH
from tabletop.text.messages import N_, _

LOUDEST = 5
COLOURS = {1: N_("Blue"), 2: N_("Orange"), 3: N_("Green"), 4: N_("Yellow"), 5: N_("Pink"), 6: N_("Red")}
BOT = "(bot)"  # ends the stored name of a seat that the simulator plays, in every language


class Options(Struct, frozen=True):
    """Stored, so a field added here needs a default."""

    edition: Edition = "classic"
    scan: Scanning = "told"
    ballots: Ballots = "cards"
    ride: Annotated[int, Meta(ge=0)] = 60
    jury: Annotated[int, Meta(ge=0, le=MAX_JURY)] = 0
    winner_only: bool = False
    volume: Annotated[int, Meta(ge=1, le=LOUDEST)] = 3
    mute: bool = False
    calm: bool = False
    record: bool = False
    unrecorded: tuple[int, ...] = ()  # the seats that have opted out
    share_sound: bool = False
    turns: Turns = "kept"
    pitch_ballots: Ballots = "cards"
    phone_ballots: Ballots = "screen"  # in place of both, while phones have joined
    approve_first: bool | None = None  # whether what phones type waits for the host. None: with a fixed PIN
    host: bool = True  # whether the table speaks, once it has a voice
    upright: bool | None = None  # None leaves it to the config, as it does these
    speaker: str | None = None
    microphone: str | None = None
    buzzer: bool | None = None
    language: str = ENGLISH

    @classmethod
    def stored(cls, settings: Settings) -> "Options":
        return settings.get("options", Options, Options())

    @property
    def loudness(self) -> float:
        return 0.0 if self.mute else self.volume / LOUDEST

    def setup(self, players: tuple[Player, ...], lots: random.Random, phones: bool = False) -> Setup:
        classic, first = self.edition == "classic", lots.choice(shortest_names(players))
        scan: Scanning = self.scan if classic else "told"
        return Setup(
            format=2,
            turns="kept" if scan == "played" else self.turns,
            edition=self.edition,
            players=players,
            scan=scan,
            ballots=self.phone_ballots if phones else self.ballots if classic else self.pitch_ballots,
            jury=self.jury,
            ride=self.ride,
            recap=max(10, self.ride // 6),  # whoever needs a longer ride needs a longer recap too
            first=None if classic else first,
        )


class Listeners(Struct, frozen=True):
    """The listeners who have phones."""

    phones: int = 0
    voted: int = 0
    added: int = 0  # how much of the engine's jury is theirs so far
    kept: int = 0  # while judging: how many of the verdicts due are kept for them


class Preferences:
    def __init__(self, settings: Settings, sound: SoundConfig, language: str | None = None) -> None:
        """`language` is for this run, until one is chosen at the table."""
        self._settings, self._sound, self._language = settings, sound, language
        self._shy: set[str] = set()  # the names that have opted out, whether or not they have a seat now
        self._stored = True
        self.reload()

    def pretend(self, options: Options, names: dict[int, str]) -> None:
        """From now on, nothing is stored: a demo leaves the owner's names and options as they were."""
        self._stored, self.options, self.names = False, options, names

    def _put(self, key: str, value: object) -> None:
        if self._stored:
            self._settings.put(key, value)

    def reload(self) -> None:
        if not self._stored:
            return
        self.options = Options.stored(self._settings)
        self.names = self._settings.get("names", dict[int, str], {})

    @property
    def sound(self) -> SoundConfig:
        """The config's, with whatever was chosen on the screen."""
        options, config = self.options, self._sound
        return SoundConfig(
            config.speaker if options.speaker is None else options.speaker,
            config.microphone if options.microphone is None else options.microphone,
            config.buzzer if options.buzzer is None else options.buzzer,
        )

    def language(self, of_the_game: str | None = None) -> str:
        return self._language or of_the_game or self.options.language

    def choose(self, option: str, value: Any) -> None:
        self._language = None if option == "language" else self._language
        self.options = replace(self.options, **{option: value})
        self._put("options", self.options)

    def toggle_recording(self, seat: int) -> None:
        self._shy.discard(self.names.get(seat, "").casefold())
        self.choose("unrecorded", tuple(sorted({*self.options.unrecorded} ^ {seat})))

    def name(self, seat: int) -> str:
        return self.names.get(seat) or str(_(COLOURS[seat]))  # a name is the same on every phone

    def rename(self, seat: int, name: str) -> None:
        """A name that was at another seat moves here with its player, as does a wish not to be recorded."""
        self._shy |= {self.names.get(n, "").casefold() for n in self.options.unrecorded} - {""}
        if name.casefold() in self._shy and seat not in self.options.unrecorded:
            self.toggle_recording(seat)
        others = {
            n: held for n, held in self.names.items() if n != seat and held.casefold() != name.casefold()
        }
        self.names = others | {seat: name} if name else others
        self._put("names", self.names)


def is_chosen(name: str) -> bool:
    """Whether somebody typed this name, unlike a colour's or a bot's."""
    return name not in (*COLOURS.values(), *map(_, COLOURS.values())) and not name.endswith(BOT)
