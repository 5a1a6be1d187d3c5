"""Voting, judging and counting. No refusal here may give away a ballot or a running total."""

from msgspec import Struct
from msgspec.structs import replace

from engine.commands import Ready, Received, Verdict, Vote
from engine.errors import require
from engine.state import Counting, Judging, Over, State, Voting


class Prizes(Struct, frozen=True):
    """How many prizes were handed out, and the most that each story can hold."""

    first: int
    second: int
    most: dict[int, int]


def prizes(state: State) -> Prizes:
    jurors = 0 if state.classic else state.jury
    seconds = sum(len(state.other_stories(voter)) >= 2 for voter in state.voters) if state.classic else 0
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
    others = state.other_stories(move.seat)
    chosen = [move.first] if move.second is None else [move.first, move.second]
    require(set(chosen) <= set(others), "bad_ballot", "Choose among the other players' stories.")
    require(move.first != move.second, "bad_ballot", "Give your two prizes to different stories.")
    require(len(chosen) == min(2, len(others)), "bad_ballot", "Choose a Runner-Up as well.")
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
    given, (firsts, seconds) = prizes(state), counted(state)
    fits = (
        move.first + move.second <= given.most[move.seat]
        and firsts <= given.first
        and seconds <= given.second
    )
    require(fits, "too_many_votes", "That is more votes than were given. Count again.")
    return state


def counted(state: State) -> tuple[int, int]:
    seats = state.seats.values()
    return sum(seat.firsts for seat in seats), sum(seat.seconds for seat in seats)


def all_counted(state: State) -> bool:
    given = prizes(state)
    return counted(state) == (given.first, given.second)
