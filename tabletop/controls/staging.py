"""Keeps the right stage on, as the game moves from phase to phase."""

from engine import Setup, View
from tabletop.controls.stages.ballots import Ballots
from tabletop.controls.stages.classic import ClassicWriting
from tabletop.controls.stages.counting import Counting
from tabletop.controls.stages.judging import Judging
from tabletop.controls.stages.lobby import Lobby
from tabletop.controls.stages.pitch import PitchWriting
from tabletop.controls.stages.recap import Recap
from tabletop.controls.stages.result import Result
from tabletop.controls.stages.stage import GameStage, Stage
from tabletop.controls.stages.telling import Telling
from tabletop.controls.stages.voting import Voting
from tabletop.controls.table import Table


def stage_for(setup: Setup, view: View) -> type[GameStage]:
    stages: dict[str, type[GameStage]] = {
        "writing": ClassicWriting if setup.edition == "classic" else PitchWriting,
        "telling": Telling,
        "recap": Recap,
        "voting": Ballots if setup.ballots == "screen" else Voting,
        "judging": Judging,
        "counting": Counting,
        "over": Result,
    }
    return stages[view.phase]


class Staging:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seen: View | None = None
        self.stage: Stage = Lobby(table)

    def follow(self) -> None:
        table, match, stage, before = self._table, self._table.match, self.stage, self._seen
        self._seen = match.view if match else None
        if self._seen is before:
            return
        if match and isinstance(stage, GameStage) and before and before.phase == match.view.phase:
            for seat in set(match.view.waiting_for) - set(before.waiting_for):
                table.hush(seat)  # whatever it was told, its turn has come
            stage.changed(before)
            return
        table.dialogs.clear()
        table.hush()
        if match:
            self.stage = stage_for(match.game.setup, match.view)(table, match, before)
        elif isinstance(stage, GameStage):
            self.stage = Lobby(
                table, tuple(each for each in stage.setup.players if not stage.view.seats[each.seat].left)
            )
