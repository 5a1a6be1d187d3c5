"""How many players a deck's cards can seat."""

from collections import Counter

from engine import STORY_KINDS, Kind
from engine.setup import MIN_PLAYERS, SEATS
from engine.state import PITCH_HAND
from tabletop.text.messages import kind_name, listed


def by_kind(counts: Counter[Kind]) -> str:
    kinds = [kind for kind in (*STORY_KINDS, "action") if counts[kind]]
    return listed(f"{counts[kind]:,} {kind_name(kind)}{'s' * (counts[kind] != 1)}" for kind in kinds)


def needed(players: int) -> Counter[Kind]:
    """For everybody's opening hand in pitch, which is enough for classic too."""
    hand: tuple[Kind, ...] = (*STORY_KINDS, "character")
    return Counter(hand * players)


def advice(counts: Counter[Kind]) -> str | None:
    """None if it seats a full table in both editions."""
    pitch = max(players for players in (0, *SEATS) if needed(players) <= counts)
    classic = min(len(SEATS), counts.total() // PITCH_HAND, *(counts[kind] for kind in STORY_KINDS))
    if pitch == len(SEATS):
        return None
    if classic < MIN_PLAYERS:
        return (
            f"On its own this deck cannot seat a game: it has cards for {classic} of the {MIN_PLAYERS} "
            f"players needed. Add {by_kind(needed(MIN_PLAYERS) - counts)}, or mix it into another."
        )
    in_pitch = f"{pitch} in pitch" if pitch >= MIN_PLAYERS else "too few for pitch"
    lacking = by_kind(needed(len(SEATS)) - counts)
    return f"On its own this deck seats {classic} in classic, and {in_pitch}. For six, add {lacking}."
