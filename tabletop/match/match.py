"""The game on the table. Nothing else gives it a command, runs its clock or saves it."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import Command, Game, Refusal, Setup, Tick, View
from tabletop.match import events
from tabletop.match.events import Cue, Event, PhaseBegan, PhaseEnded
from tabletop.store.journal import Journal

Follower = Callable[[Event | Cue], None]


class Match:
    def __init__(self, journal: Journal, announce: Follower, game: Game, now: float, clock: int = 0) -> None:
        self.game = game
        self.paused = False
        self._journal, self._announce = journal, announce
        self._clock, self._advanced_at, self._saved_second = float(clock), now, clock // 1000
        self._overtime = self._doors_are_open()

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def clock(self) -> int:
        return int(self._clock)

    @property
    def timing(self) -> bool:
        return self.game.due is not None and not self.paused and not self.game.first_recap

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self._announce(events.Paused(paused))

    def advance(self, now: float, covered: bool) -> None:
        """Runs the clock up to `now` and fires its timers, unless a menu covered the table meanwhile."""
        elapsed, self._advanced_at = (now - self._advanced_at) * 1000, now
        while not (covered or self.paused or self.game.first_recap):
            due = self.game.due
            if due is None or due > self._clock + elapsed:
                self._clock += elapsed
                break
            elapsed -= due - self._clock
            self._clock = due
            self.give(Tick())
        was, self._overtime = self._overtime, self._doors_are_open()
        if self._overtime and not was:
            self._announce(events.DoorsOpened(self.view.waiting_for[0]))
        if self.timing and self._saved_second != self.clock // 1000:
            self._saved_second = self.clock // 1000
            self._journal.keep_clock(self.clock)

    def give(self, command: Command) -> Refusal | None:
        """Applies a command, saves it, and only then announces what came of it."""
        command, before = replace(command, at=self.clock), self.view
        try:
            game = self.game.apply(command)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        self._journal.record(command, game)
        self.game = game
        self.paused = self.paused and game.view.phase != "over"
        self._overtime = self._doors_are_open() and (self._overtime or before.phase != "telling")
        for event in events.what_happened(command, before, game.view):
            self._announce(event)
        return None

    def _doors_are_open(self) -> bool:
        view = self.view
        return view.phase == "telling" and view.deadline is not None and self.clock >= view.deadline


class Table:
    """Holds one match at a time, and tells its events to each of `followers`, on the loop's thread."""

    def __init__(self, journal: Journal) -> None:
        self.match: Match | None = None
        self.followers: list[Follower] = []
        self._journal = journal

    def announce(self, event: Event | Cue) -> None:
        for follower in self.followers:
            follower(event)

    def begin(self, setup: Setup, now: float) -> None:
        self._open(Match(self._journal, self.announce, self._journal.begin(setup), now))

    def resume(self, now: float) -> None:
        """Brings back the game that was on the table when the program ended, if any, and pauses it."""
        if resumed := self._journal.resume():
            match = Match(self._journal, self.announce, resumed[0], now, clock=resumed[1])
            self._open(match)
            if match.view.phase != "over":
                match.pause()
            if ride := events.ride(match.view):
                self.announce(events.RideBegan(ride[0]))

    def clear(self) -> None:
        assert self.match
        game, self.match = self.match.game, None
        self._journal.close_game()
        if ride := events.ride(game.view):
            self.announce(events.RideEnded(ride[0], timed_out=False))
        self.announce(PhaseEnded())
        self.announce(
            events.GameClosed(
                tuple(each for each in game.setup.players if not game.view.seats[each.seat].left)
            )
        )

    def _open(self, match: Match) -> None:
        self.match = match
        self.announce(PhaseEnded())
        self.announce(PhaseBegan(None))
