"""A game's standing in words."""

from collections.abc import Iterable

from engine import View


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str]) -> str:
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def describe(view: View) -> str:
    if view.phase != "over":
        awaited = listed(view.seats[seat].name for seat in view.waiting_for)
        return f"{view.phase}, waiting for {awaited}" if awaited else view.phase
    if view.winner is None:
        return "over, with no story told"
    scores = [f"  {view.seats[seat].score:>3}  {view.seats[seat].name}" for seat in view.ranking]
    return "\n".join([f"the winner is {view.seats[view.winner].name}", *scores])


def ordinal(rank: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(rank, f"{rank}th")
