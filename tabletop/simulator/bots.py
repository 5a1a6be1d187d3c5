"""Computer players. They see only the public scene, and work the simulated buttons and readers."""

import random
from collections import Counter
from collections.abc import Callable

from engine import STORY_KINDS, Card, Kind, View
from tabletop.scene import Stepper
from tabletop.simulator.hands import Gesture, Hands
from tabletop.simulator.tales import Tales

GLANCE = 0.3
READING = 3.5  # seconds for a sentence


class Bots:
    def __init__(self, hands: Hands, rng: random.Random, is_bot: Callable[[str], bool]) -> None:
        self.hands, self.rng, self.is_bot = hands, rng, is_bot
        self.table, self.controls = hands.app.table, hands.app.controls
        self.reserved: set[Card] = set()  # in somebody else's hand
        self.used: set[Card] = set()
        self.votes: dict[str, Counter[int]] = {}
        self.game: str | None = None
        self.tales: Tales | None = None
        self.said: dict[tuple[int, str | None], str] = {}  # by seat and card, in the order told

    @property
    def view(self) -> View:
        assert self.table.match
        return self.table.match.view

    def play(self) -> Gesture:
        """Never ends. Each move is chosen afresh, so people may interrupt at any point."""
        while True:
            yield GLANCE
            match = self.table.match
            if not match or match.unsaved or self.interrupted():
                continue
            setup, phase = match.game.setup, match.view.phase
            if setup.id != self.game:
                self.game, self.used, self.votes, self.tales, self.said = setup.id, set(), {}, None, {}
            for seconds in self.next_move(setup.scan == "played", setup.ballots == "screen"):
                yield seconds
                if not self.hands.busy and (self.interrupted() or match.view.phase != phase):
                    break

    def interrupted(self) -> bool:
        return not self.table.match or self.table.match.paused or bool(self.controls.ui.dialogs)

    def next_move(self, played: bool, on_screen: bool) -> Gesture:
        view = self.view
        if view.phase == "judging" and all(self.is_bot(seat.name) for seat in view.seats.values()):
            return self.choose([self.rng.choice(view.order)])
        panels = self.controls.scene.panels
        able = view.order if view.phase == "counting" else view.waiting_for
        asked = [seat for seat in able if self.is_bot(view.seats[seat].name)]
        asked = [seat for seat in asked if view.phase != "counting" or stepper_of(panels[seat].row)]
        if not asked:
            return iter(())
        seat = self.rng.choice(asked) if view.phase == "writing" else asked[0]
        if view.phase == "writing":
            return self.write(seat, played)
        if view.phase == "telling":
            return self.tell(seat, played)
        if view.phase == "counting":
            return self.count(seat)
        return self.vote(seat) if view.phase == "voting" and on_screen else self.speak_up(seat)

    def write(self, seat: int, played: bool) -> Gesture:
        view, player = self.view, self.view.seats[seat]
        if self.controls.scene.panels[seat].look == "cue":
            return iter(())
        if played and view.draws and player.plays:
            kind = player.missing[0] if player.missing and self.rng.random() < 0.9 else "character"
            return self.show(seat, kind)
        if played:
            done = not player.missing and self.rng.random() < 0.7
        else:
            done = (player.hand is not None or view.draws > 3) and self.rng.random() < 0.4
        return self.hands.hold(seat) if done or view.final_turn else self.hands.tap(seat)

    def tell(self, seat: int, played: bool) -> Gesture:
        player, begun = self.view.seats[seat], self.view.since is not None
        pause = self.rng.uniform(2, 4) if begun else 1
        if begun:
            yield from self.narrate(seat)
        yield pause
        if self.view.waiting_for != (seat,):
            return
        if not begun or any(card.face_down for card in player.cards):
            yield from self.hands.tap(seat)
        elif player.missing:
            yield from self.show(seat, player.missing[0])
        else:
            yield from self.hands.hold(seat)

    def narrate(self, seat: int) -> Gesture:
        """A sentence for each face-up card that has had none."""
        cards = [
            card
            for card in self.view.seats[seat].cards
            if not card.face_down and (seat, card.id) not in self.said
        ]
        cards.sort(key=lambda card: STORY_KINDS.index(card.kind))
        for card in cards:
            if self.view.waiting_for != (seat,) or self.view.phase != "telling":
                return
            # With a generator of its own, so that a seed plays the same game whatever is said.
            self.tales = self.tales or Tales(random.Random(str(self.rng.getstate())))
            first = all(teller != seat for teller, _card in self.said)
            self.said[seat, card.id] = self.controls.ui.subtitle = self.tales.sentence(card, first)
            words = " ".join(sentence for (teller, _card), sentence in self.said.items() if teller == seat)
            self.controls.shelf.mend(
                self.game or "", seat, words=words, **{"title": self.tales.title(card)} if first else {}
            )
            self.controls.advance(self.hands.app.clock.now())
            yield READING if card is not cards[-1] else 1

    def show(self, seat: int, kind: Kind) -> Gesture:
        laid = {card.id for each in self.view.seats.values() for card in each.cards}
        gone = self.used | self.reserved
        cards = [
            (uid, card)
            for uid, card in self.controls.scans.loaned.items()
            if card.kind == kind and card.id not in laid
        ]
        uid, card = self.rng.choice([each for each in cards if each[1] not in gone] or cards)
        self.used.add(card)
        own_reader = any(reader.seat == seat for reader in self.hands.bench.wiring.readers)
        return self.hands.scan(uid, seat if own_reader else None)

    def speak_up(self, seat: int) -> Gesture:
        """A recap, or a vote with cards or a hand."""
        yield 1.5 if self.view.phase == "recap" else 0.3
        yield from self.hands.tap(seat)

    def favourites(self, voter: int | None) -> list[int]:
        return self.rng.sample(self.view.candidates(voter), self.view.ballot_size(voter))

    def vote(self, seat: int) -> Gesture:
        if self.in_the_booth(seat):  # from a try that was interrupted
            yield from self.hands.touch("cancel")
        yield from self.hands.tap(seat)
        if self.in_the_booth(seat):
            yield from self.choose(self.favourites(seat))

    def in_the_booth(self, seat: int) -> bool:
        booth = self.controls.composed.secret
        return booth is not None and booth.facing == seat

    def choose(self, seats: list[int]) -> Gesture:
        for id in [*(f"story/{seat}" for seat in seats), "confirm"]:
            yield from self.hands.touch(id)

    def count(self, seat: int) -> Gesture:
        view, panel = self.view, self.controls.scene.panels[seat]
        assert view.prizes
        if not self.votes:
            jurors = [None] * (view.prizes.first - len(view.seats))
            ballots = [self.favourites(voter) for voter in (*view.seats, *jurors)]
            self.votes["first"] = Counter(ballot[0] for ballot in ballots)
            self.votes["second"] = Counter(second for ballot in ballots for second in ballot[1:])
        stepper, asked = stepper_of(panel.row), (panel.tap or "").removeprefix(f"{seat}/")
        right = not stepper or asked == "size" or int(stepper.value) == self.votes[asked][seat]
        return self.hands.tap(seat) if right else self.hands.touch(f"{panel.tap}+")


def stepper_of(row: tuple[object, ...]) -> Stepper | None:
    return next((each for each in row if isinstance(each, Stepper)), None)
