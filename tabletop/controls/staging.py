"""Follows the table's events: leaves one stage and enters the next, and passes the rest to the stage."""

import random
from collections.abc import Callable

from engine import Player
from tabletop.controls.dialogs.history import HistoryDialogs
from tabletop.controls.stages.lobby import LobbyStage
from tabletop.controls.stages.stage import GameStage, Stage
from tabletop.controls.ui import Callback, Ui
from tabletop.match.events import Awaited, Cue, Event, GameClosed, PhaseBegan, PhaseEnded
from tabletop.match.match import Match, Table
from tabletop.match.options import Preferences
from tabletop.scene import Button


class Staging:
    def __init__(
        self,
        ui: Ui,
        table: Table,
        preferences: Preferences,
        history: HistoryDialogs,
        phones_button: Callable[[], list[Button]],
        take_home: Callable[[str], None],
        has_readers: bool,
    ) -> None:
        self._ui, self._table, self._preferences, self._history = ui, table, preferences, history
        self._take_home, self._has_readers = take_home, has_readers
        self._phones_button = phones_button
        self.lots = random.Random()  # drawn between equally short names
        self.invite_bots: Callback | None = None  # the simulator's
        self.stage: Stage = self._lobby(())
        table.followers.append(self.follow)

    def follow(self, event: Event | Cue) -> None:
        match event:
            case PhaseEnded():
                self.stage.leave()
            case PhaseBegan():
                assert self._table.match
                self.stage = self._stage_for(self._table.match)
                self.stage.enter(event.after)
            case GameClosed():
                self.stage = self._lobby(event.staying)
                self.stage.enter(None)
            case Event():
                if isinstance(event, Awaited) and event.awaited:
                    self._ui.notes.clear(event.seat)  # whatever it was told, its turn has come
                self.stage.follow(event)

    def _begin(self, players: tuple[Player, ...]) -> None:
        options = self._preferences.options
        self._table.begin(
            options.setup(players, self.lots, self._ui.phones), self._ui.timers.now, options.winner_only
        )

    def _lobby(self, staying: tuple[Player, ...]) -> LobbyStage:
        return LobbyStage(
            self._ui,
            self._preferences,
            self._history,
            self._phones_button,
            self._begin,
            lambda: self.invite_bots,
            staying,
        )

    def _stage_for(self, match: Match) -> GameStage:
        """The lobby comes up sooner without these."""
        from tabletop.controls.stages.classic import ClassicStage
        from tabletop.controls.stages.counting import PrizeStage
        from tabletop.controls.stages.judging import JudgingStage
        from tabletop.controls.stages.pitch import PitchStage
        from tabletop.controls.stages.pointing import PointingStage
        from tabletop.controls.stages.result import ResultStage
        from tabletop.controls.stages.telling import RecapStage, TellingStage
        from tabletop.controls.stages.voting import BallotStage, VotingStage
        from tabletop.controls.stages.writing import FreeStage

        ui, setup, phase = self._ui, match.game.setup, match.view.phase
        if phase == "writing":
            stage = (
                FreeStage if setup.free_turns else ClassicStage if setup.edition == "classic" else PitchStage
            )
            return stage(ui, match, self._preferences, self._history.recent_names)
        if phase == "telling":
            return TellingStage(ui, match, self._has_readers)
        if phase == "over":
            winner_only = (
                self._preferences.options.winner_only if match.winner_only is None else match.winner_only
            )
            return ResultStage(ui, match, winner_only, self._take_home, self._table.clear)
        stages: dict[str, Callable[[Ui, Match], GameStage]] = {
            "recap": RecapStage,
            "voting": BallotStage if setup.ballots == "screen" else VotingStage,
            "judging": JudgingStage,
            "counting": PrizeStage if setup.edition == "classic" else PointingStage,
        }
        return stages[phase](ui, match)
