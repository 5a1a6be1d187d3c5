"""What everybody's phone and the room's view show. Nothing here moves, so little has to be sent."""

from msgspec.structs import replace

from engine import View
from tabletop.controls.stages.reminders import RemindingStage
from tabletop.controls.stages.stage import Stage
from tabletop.match import events
from tabletop.match.match import Match
from tabletop.match.options import Listeners
from tabletop.phones.wire import Place, Public
from tabletop.scene import Banner, Centre, Elevator, Face, Ring, Tally, Winner
from tabletop.text.messages import N_, _

HEADINGS = {
    "lobby": N_("Take a seat, or listen and vote"),
    "writing": N_("The stories are being written"),
    "telling": N_("The stories are being told"),
    "recap": N_("A quick recap"),
    "voting": N_("Time to vote"),
    "judging": N_("The listeners vote"),
    "counting": N_("The votes are being counted"),
    "over": N_("The result"),
}


def public(
    match: Match | None,
    stage: Stage,
    centre: Centre,
    places: dict[int, Place],
    listeners: Listeners,
    remote: bool,
) -> Public:
    view: View | None = match.view if match else None
    phase, paused = view.phase if view else "lobby", bool(match and match.paused)
    ride = events.ride(view) if view else None
    stories = tuple(map(stage.reminder, stage.view.order)) if isinstance(stage, RemindingStage) else ()
    return Public(
        phase,
        bool(match and match.game.setup.edition == "pitch"),
        paused,
        _("Paused") if paused else _(HEADINGS[phase]),
        places,
        still(centre),
        ride[0] if ride else None,
        stories,
        listeners.phones,
        listeners.voted,
        remote,
    )


def still(centre: Centre) -> Ring | Banner | Elevator | Tally | Winner | None:
    """Never a dialog: one may show the PIN."""
    match centre:
        case Ring():
            return replace(centre, urgent=False)
        case Banner():
            return Banner(centre.word)
        case Elevator():
            cards = tuple(Face(each.kind, each.title) for each in centre.cards)
            executive = replace(centre.executive, beat=False)
            return replace(centre, doors=0.0, executive=executive, cards=cards, pager=None, button=None)
        case Tally():
            bars = (
                replace(
                    bar,
                    parts=bar.parts[: int(bar.shown)],
                    shown=int(bar.shown),
                    name=bar.name * (bar.shown >= 1),
                )
                for bar in centre.bars
            )
            return replace(centre, bars=tuple(bars))
        case Winner():
            return replace(centre, burst=1.0)
    return None
