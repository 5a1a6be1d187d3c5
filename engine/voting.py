"""Voting, judging and counting. No refusal here may give away a ballot or a running total."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.commands import Ready, Received, Verdict, Vote
from engine.errors import require
from engine.state import Counting, Judging, Over, State, Voting

Counts = Mapping[int, tuple[int, int]]  # by story: its Grand Prizes or fingers, and its Runner-Ups


class Miscount(Struct, frozen=True):
    """What is wrong with a count: the total of one prize, or all that one seat's story is said to hold."""

    of: Literal["first", "second"] | int
    counted: int
    allowed: int


class Prizes(Struct, frozen=True):
    """How many prizes were handed out, and the most that each story can hold."""

    first: int
    second: int
    most: dict[int, int]

    def miscount(self, counts: Counts) -> Miscount | None:
        firsts, seconds = map(sum, zip(*counts.values(), strict=True))
        totals = (Miscount("first", firsts, self.first), Miscount("second", seconds, self.second))
        stories = (Miscount(seat, sum(got), self.most[seat]) for seat, got in counts.items())
        wrong = [each for each in totals if each.counted != each.allowed]
        return next(iter(wrong + [each for each in stories if each.counted > each.allowed]), None)

    def trimmed(self, counts: Counts) -> Counts:
        """The counts less any votes too many, which come off the last stories."""
        firsts, seconds, kept = self.first, self.second, {}
        for seat, (first, second) in counts.items():
            first = min(first, firsts, self.most[seat])
            second = min(second, seconds, self.most[seat] - first)
            firsts, seconds, kept[seat] = firsts - first, seconds - second, (first, second)
        return kept


def candidates(order: Sequence[int], voter: int | None) -> list[int]:
    """Whom a seat may vote for, or with None, a judge."""
    return [author for author in order if author != voter]


def ballot_size(order: Sequence[int], voter: int | None) -> int:
    """How many prizes a voter gives in classic: a Grand Prize and, if it has a choice, a Runner-Up."""
    return min(2, len(candidates(order, voter)))


def prizes(state: State) -> Prizes:
    jurors = 0 if state.classic else state.jury
    seconds = sum(ballot_size(state.order, voter) == 2 for voter in state.voters) if state.classic else 0
    most = {author: len(state.voters - {author}) + jurors for author in state.order}
    return Prizes(len(state.voters) + jurors, seconds, most)


def vote(state: State, phase: Voting, move: Ready | Vote) -> State:
    require(move.seat not in phase.voted, "already_voted", "You have voted. Wait for the others.")
    if isinstance(move, Vote):
        state = cast_ballot(state, move)
    else:
        require(state.setup.ballots == "cards", "vote_on_screen", "Vote on the screen in this game.")
    return state.with_phase(Voting(phase.voted | {move.seat}))


def cast_ballot(state: State, move: Vote) -> State:
    require(state.setup.ballots == "screen", "vote_with_cards", "Vote at the table in this game.")
    others = candidates(state.order, move.seat)
    chosen = [move.first] if move.second is None else [move.first, move.second]
    require(set(chosen) <= set(others), "bad_ballot", "Choose among the other players' stories.")
    require(move.first != move.second, "bad_ballot", "Give your two prizes to different stories.")
    require(len(chosen) == ballot_size(state.order, move.seat), "bad_ballot", "Choose a Runner-Up as well.")
    state = state.with_seat(move.first, firsts=state.seats[move.first].firsts + 1)
    if move.second is not None:
        state = state.with_seat(move.second, seconds=state.seats[move.second].seconds + 1)
    return state


def close_voting(state: State, phase: Voting) -> State:
    state = replace(state, voters=frozenset(state.present) | (phase.voted if state.classic else frozenset()))
    return state.with_phase(Judging(state.jury)) if state.classic else close_judging(state)


def judge(state: State, phase: Judging, move: Verdict) -> State:
    require(move.to in state.order, "no_story", "Choose a player who told a story.")
    state = state.with_seat(move.to, verdicts=state.seats[move.to].verdicts + 1)
    return state.with_phase(Judging(phase.waiting - 1))


def close_judging(state: State) -> State:
    return state.with_phase(Counting() if state.setup.ballots == "cards" else Over())


def receive(state: State, move: Received) -> State:
    require(move.seat in state.order, "no_story", "Only a story gets votes.")
    require(min(move.first, move.second) >= 0, "out_of_range", "A count cannot be below 0.")
    state = state.with_seat(move.seat, firsts=move.first, seconds=move.second)
    fits = prizes(state).trimmed(counted(state)) == counted(state)
    require(fits, "too_many_votes", "That is more votes than were given. Count again.")
    return state


def counted(state: State) -> Counts:
    return {number: (state.seats[number].firsts, state.seats[number].seconds) for number in state.order}
