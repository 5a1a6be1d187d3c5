"""Writing: simultaneous draws in classic, turns in pitch, and the place cards of both."""

from msgspec.structs import replace

from engine import plays
from engine.cards import missing_kinds
from engine.commands import Finish, Play, Ready, Unready
from engine.errors import refusal, require
from engine.state import ClassicWriting, PitchWriting, State


def classic_move(state: State, phase: ClassicWriting, move: Ready | Unready | Finish | Play) -> State:
    seat = state.seats[move.seat]
    require(seat.writing, "not_writing", "You are done writing. Wait for the others.")
    missing = missing_kinds(seat.story) if state.setup.scan == "played" else ()
    match move:
        case Ready() if phase.final:
            return lose_story(state, move.seat) if missing else take_place(state, move.seat)
        case Ready():
            return state.with_phase(replace(phase, ready=phase.ready | {move.seat}))
        case Unready():
            return state.with_phase(replace(phase, ready=phase.ready - {move.seat}))
    require(state.draws, "before_first_draw", "Get ready for the first draw before you do that.")
    if isinstance(move, Play):
        return plays.play(state, phase, move)
    if missing:
        raise refusal("kinds_missing", "Your story needs {kinds} before you can go out.", kinds=missing)
    return take_place(state, move.seat)


def pitch_move(state: State, phase: PitchWriting, move: Ready | Finish) -> State:
    name = state.seats[phase.turn].name
    require(move.seat == phase.turn, "not_your_turn", "Wait: {name} has the turn.", name=name)
    if isinstance(move, Ready) and len(state.writers) > 1:
        return pass_turn(state, phase)
    return take_place(state, move.seat)


def free_move(state: State, move: Ready | Unready | Finish | Play) -> State:
    require(not isinstance(move, Play), "scan_later", "Keep it for now. Scan it as you tell your story.")
    require(isinstance(move, Finish), "free_turns", "This table keeps its own turns.")
    require(state.seats[move.seat].writing, "not_writing", "You are done writing. Wait for the others.")
    return take_place(state, move.seat)


def take_place(state: State, number: int) -> State:
    state = state.with_seat(number, writing=False, place=state.next_place)
    for writer in () if state.classic else state.writers:
        state = state.with_seat(writer, hand=(state.seats[writer].hand or 0) + 1)
    return replace(state, places_taken=state.places_taken + 1)


def lose_story(state: State, number: int) -> State:
    return state.with_seat(number, writing=False, place=None, story=(), count=None, title=None)


def pass_turn(state: State, phase: PitchWriting) -> State:
    writers = state.awaited
    return state.with_phase(PitchWriting(next((each for each in writers if each > phase.turn), writers[0])))


def draw(state: State) -> State:
    seats = {number: replace(seat, plays=1, thefts=0) for number, seat in state.seats.items()}
    phase = ClassicWriting(final=len(state.writers) == 1)
    return replace(state, seats=seats, phase=phase, draws=state.draws + 1)
