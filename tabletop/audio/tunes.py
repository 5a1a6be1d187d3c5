"""The few sounds, and the events that they follow. Each has a visible twin on the screen."""

from enum import Enum

from tabletop.match.events import BallotCast, CardPlayed, CardShown, Cue, DoorsOpened, Drew, Event


class Tune(Enum):
    """Notes as (hertz, seconds)."""

    DRAW = ((659, 0.09), (988, 0.22))
    SCAN = ((1175, 0.06),)
    DOORS = ((880, 0.35), (698, 0.5))
    COUNT = ((587, 0.12),)
    GO = ((1175, 0.35),)
    APPLAUSE = ((784, 0.06), (988, 0.06), (784, 0.06), (988, 0.12))  # for a buzzer, which cannot clap
    WINNER = ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.5))


def tune_for(event: Event | Cue) -> Tune | None:
    match event:
        case Drew(undone=False) | CardPlayed(action="brainstorm") | Cue.VOLUME_SET:
            return Tune.DRAW
        case CardShown(kind="resolution"):
            return None  # no sound over a punch line
        case CardPlayed() | CardShown(played=True) | Cue.TAGGED:
            return Tune.SCAN
        case DoorsOpened():
            return Tune.DOORS
        case BallotCast() | Cue.BEAT:  # a ballot, for those whose eyes are shut
            return Tune.COUNT
        case Cue():
            return {Cue.GO: Tune.GO, Cue.APPLAUSE: Tune.APPLAUSE, Cue.CROWNED: Tune.WINNER}.get(event)
    return None
