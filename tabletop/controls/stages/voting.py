"""Voting, with prize cards, raised hands or the screen; and the judges' turn."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine import Count, Ready, Verdict, Vote
from hardware.lights import Light
from tabletop.controls.dialogs.seat import SIZES, jury_stepper
from tabletop.controls.stages.stage import GameStage
from tabletop.controls.ui import Ui
from tabletop.match.events import Awaited, Event, SizeChanged
from tabletop.match.match import Match
from tabletop.scene import Button, ButtonStyle, Dialog, Panel
from tabletop.text.messages import N_, _, ngettext

PRIZES = (N_("Grand Prize"), N_("Runner-Up"))
ASKS = (N_("Touch the story that gets your Grand Prize."), N_("Touch the story that gets your Runner-Up."))


class VotingStage(GameStage):
    def panel(self, seat: int) -> Panel:
        waiting = self.view.waiting_for
        if seat not in waiting and self.pitch:
            return self.show(seat, _("Keep your hand up"), _("Point on GO"), Light.READY)
        if seat not in waiting:
            return self.show(seat, _("Voted"), _("Don't look at your own pile yet"), Light.READY)
        show = partial(self.show, seat, tap=self.giving(Ready(seat)))
        if self.pitch:
            return show(_("Pick a favourite, not yours"), _("Raise your hand and tap"), Light.AWAITED)
        if seat == waiting[0]:
            return show(_("Lay your prizes face down, then tap"), self.prizes(seat), Light.AWAITED)
        return show(_("After {name}: lay yours, then tap", name=self.name(waiting[0])), self.prizes(seat))

    def prizes(self, seat: int) -> str:
        prizes = self.view.ballot_size(seat)
        if dummies := len(self.view.candidates(seat)) - prizes:
            return ngettext(
                "Grand Prize, Runner-Up, {count} dummy card",
                "Grand Prize, Runner-Up, {count} dummy cards",
                dummies,
            )
        return _("A Grand Prize and a Runner-Up") if prizes == 2 else _("A Grand Prize only")

    def centre(self) -> Dialog:
        return Dialog(
            _("Time to vote"), self.how(), (jury_stepper(self.ui, self.match, _("Anyone else voting?")),)
        )

    def how(self) -> str:
        if self.pitch:
            return _("Hands up when you have chosen. On GO, everybody points.")
        return _(
            "One at a time, lay a card face down on each other story: the Grand Prize on the best, "
            "the Runner-Up on the next, and any spare card as a dummy on the rest."
        )

    def rule(self) -> tuple[str, str]:
        if self.pitch:
            return _("Voting: point"), _(
                "Choose your favourite story, but not your own. Raise your hand and tap. When all hands are "
                "up the box counts 1, 2, 3, GO, and everybody points.\n"
                "Anyone who heard every story may point too: add them under Anyone else voting.\n"
                "Most fingers wins. A tie goes to the lower Number."
            )
        return _("Voting: two prizes"), _(
            "Give a Grand Prize (3 points) and a Runner-Up (1 point) to two stories, neither of them yours. "
            "With prize cards, give every other story a dummy card from the discards, so that nobody can "
            "tell who got what.\n"
            "Anyone who only listened may be a judge, and give 2 points to one story: add them under "
            "Anyone else voting."
        )


class BallotStage(VotingStage):
    """On the screen, one voter at a time. Lights and sounds never vary with the choice."""

    def __init__(self, ui: Ui, match: Match) -> None:
        super().__init__(ui, match)
        view = self.view
        nobody_voted = all(seat.left or number in view.waiting_for for number, seat in view.seats.items())
        asked = view.order if self.setup.scan == "told" and nobody_voted else ()
        self.sizes = {seat: view.seats[seat].size for seat in asked}  # still to be confirmed
        self.open_booth(None)

    def follow(self, event: Event) -> None:
        if isinstance(event, SizeChanged) and event.seat in self.sizes:
            self.sizes[event.seat] = event.size
        elif event == Awaited(self.voter or 0, False):
            self.open_booth(None)

    def absent(self, seat: int) -> bool:
        return super().absent(seat) and seat not in self.sizes

    def panel(self, seat: int) -> Panel:
        if seat in self.sizes:
            size = self.ui.stepper(
                f"{seat}/size", "", self.sizes[seat], SIZES, partial(self.sizes.__setitem__, seat)
            )
            tap = self.offer(seat, "size", partial(self.confirm_size, seat))
            prompt, row = _("How many cards in your story?"), (size, Button(tap, _("OK")))
            return self.show(seat, prompt, _("Tap when it is right"), Light.AWAITED, tap=tap, row=row)
        if self.sizes:
            return self.show(seat, _("Think of your favourites"), _("Voting starts in a moment"))
        if self.voter == seat:
            return self.show(seat, _("Choose in the middle"), _("Check that nobody is peeking"), Light.RIDE)
        if self.voter:
            return self.show(seat, _("Eyes shut!"), _("{name} is voting", name=self.name(self.voter)))
        if self.saving(seat):
            return self.show(seat, _("One moment"))
        if seat not in self.view.waiting_for:
            return self.show(seat, _("Voted"), _("Wait for the others"), Light.READY)
        tap = self.offer(seat, "vote", partial(self.open_booth, seat))
        return self.show(
            seat, _("Tap to vote"), _("Tell the others to shut their eyes"), Light.AWAITED, tap=tap
        )

    def centre(self) -> Dialog:
        return Dialog(_("Everyone else, eyes shut"), facing=self.voter) if self.voter else super().centre()

    def how(self) -> str:
        if self.sizes:
            return _("First count the cards in your story: each is a point.")
        return _("Eyes open. One at a time, tap your button and choose in secret.")

    def secret(self) -> Dialog | None:
        if not self.voter or self.match.paused:
            return None
        ui, complete = self.ui, len(self.chosen) == self.view.ballot_size(self.voter)
        items = choices(self, self.voter, dict(zip(self.chosen, map(_, PRIZES), strict=False)), self.pick)
        cancel = ui.button("cancel", _("Cancel"), partial(self.open_booth, None))
        cast = partial(self.cast, self.voter) if complete else None
        text = _("Happy with that?") if complete else _(ASKS[len(self.chosen)])
        footer = (cancel, ui.button("confirm", _("Confirm"), cast, style="primary"))
        return Dialog(_("Everyone else, eyes shut"), text, items, footer, facing=self.voter)

    def confirm_size(self, seat: int) -> None:
        size = self.sizes.pop(seat)
        if size != self.view.seats[seat].size:
            self.give(Count(seat, size))

    def open_booth(self, voter: int | None) -> None:
        self.voter, self.chosen = voter, list[int]()

    def pick(self, seat: int) -> None:
        """Touching a chosen story clears it and what followed it; a third choice changes the Runner-Up."""
        self.chosen = (
            self.chosen[: self.chosen.index(seat)] if seat in self.chosen else [*self.chosen[:1], seat]
        )

    def cast(self, voter: int) -> None:
        self.give(Vote(voter, *self.chosen))
        self.open_booth(None)


class JudgingStage(GameStage):
    """Each judge picks a story, before anyone looks at their prize cards."""

    chosen: int | None = None

    def panel(self, seat: int) -> Panel:
        hint = (
            _("Don't look at your pile yet") if self.setup.ballots == "cards" else _("The tally comes next")
        )
        return self.show(seat, _("Let the judges choose"), hint)

    def centre(self) -> Dialog:
        title = _(
            "Judge {number} of {count}",
            number=self.view.jury - self.view.verdicts_due + 1,
            count=self.view.jury,
        )
        return Dialog(title, _("Touch your favourite story. It gets 2 points."))

    def secret(self) -> Dialog | None:
        if self.match.paused:
            return None
        items = choices(
            self, None, {self.chosen: ""} if self.chosen else {}, partial(setattr, self, "chosen")
        )
        cast = partial(self.cast, self.chosen) if self.chosen and not self.match.unsaved else None
        return replace(
            self.centre(),
            items=items,
            footer=(self.ui.button("confirm", _("Confirm"), cast, style="primary"),),
        )

    def rule(self) -> tuple[str, str]:
        return _("Judging"), _(
            "Each judge touches one story and confirms, which gives it 2 points. Players leave their prize "
            "cards face down until the last judge is done.\n"
            "If a judge has gone, skip the rest from the menu."
        )

    def cast(self, seat: int) -> None:
        self.give(Verdict(seat))
        self.chosen = None


def choices(
    stage: GameStage, voter: int | None, given: dict[int, str], pick: Callable[[int], None]
) -> tuple[Button, ...]:
    """A button for each story on offer, with the prize that it has been given or a reminder of it."""
    ui, buttons = stage.ui, []
    for seat in stage.view.candidates(voter):
        story = stage.view.seats[seat]
        detail = given.get(seat) or story.title or next(filter(None, map(ui.title, story.cards)), "")
        style: ButtonStyle = "chosen" if seat in given else "plain"
        buttons.append(ui.button(f"story/{seat}", story.name, partial(pick, seat), detail, style, seat))
    return tuple(buttons)
