"""The game on the table: the engine, its clock and its journal, kept in step."""

from msgspec.structs import replace

from engine import Command, Game, Refusal, Tick, View
from tabletop.store.journal import Journal


class Match:
    def __init__(
        self, journal: Journal, game: Game, now: float, clock: int = 0, paused: bool = False
    ) -> None:
        self.game = game
        self.paused = paused
        self._journal = journal
        self._clock = float(clock)
        self._read = now
        self._kept = clock // 1000

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def clock(self) -> int:
        return int(self._clock)

    @property
    def first_recap(self) -> bool:
        """The recaps follow the last ride unannounced, so the first of them is not timed."""
        view = self.view
        present = [seat for seat in view.order if not view.seats[seat].left]
        return view.phase == "recap" and view.waiting_for[0] == present[0] and view.since == self.clock

    @property
    def timing(self) -> bool:
        return self.game.due is not None and not self.paused and not self.first_recap

    def advance(self, now: float, covered: bool) -> None:
        """Runs the clock up to `now` and fires its timers, unless a menu covered the table meanwhile."""
        elapsed, self._read = (now - self._read) * 1000, now
        while not (covered or self.paused or self.first_recap):
            due = self.game.due
            if due is None or due > self._clock + elapsed:
                self._clock += elapsed
                break
            elapsed -= due - self._clock
            self._clock = due
            self.give(Tick())
        if self.timing and self._kept != self.clock // 1000:
            self._kept = self.clock // 1000
            self._journal.keep_clock(self.clock)

    def give(self, command: Command) -> Refusal | None:
        """Applies and saves a command. Nothing can show its result before it is saved."""
        command = replace(command, at=self.clock)
        try:
            game = self.game.apply(command)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        self._journal.record(command, game)
        self.game = game
        self.paused = self.paused and game.view.phase != "over"
        return None
