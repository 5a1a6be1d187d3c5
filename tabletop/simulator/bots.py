"""Computer players. They see the public scene and their own cards, and work the simulated parts."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct

from engine import STORY_KINDS, Card, Kind, View
from tabletop.scene import Counters, Stepper
from tabletop.simulator.hands import Gesture, Hands
from tabletop.simulator.tales import Tales

GLANCE = 0.3
READING = 3.5  # seconds for a sentence that nobody reads aloud
JURY_PATIENCE = 45
PATIENCE = 20  # seconds that a bot waits for the host to be ready with its story


class Tale(Struct):
    """A bot's story, made up before its ride so that the host can have it ready."""

    title: str
    sentences: dict[Card, str]  # in the order of telling
    said: list[str] = []


class Bots:
    def __init__(self, hands: Hands, rng: random.Random, is_bot: Callable[[str], bool]) -> None:
        self.hands, self.rng, self.is_bot = hands, rng, is_bot
        self.table, self.controls = hands.app.table, hands.app.controls
        self.reserved: set[Card] = set()  # in somebody else's hand
        self.used: set[Card] = set()
        self.votes: dict[str, Counter[int]] = {}
        self.game: str | None = None
        self.host, self.deck = hands.app.parts.host, self.controls.scans.loaned
        self.plans: dict[int, Tale] = {}

    @property
    def view(self) -> View:
        assert self.table.match
        return self.table.match.view

    @property
    def only_bots(self) -> bool:
        return all(self.is_bot(seat.name) for seat in self.view.seats.values())

    def play(self) -> Gesture:
        """Plays for ever. Each move is chosen afresh, so people may interrupt at any point."""
        while True:
            yield GLANCE
            match = self.table.match
            if not match or match.unsaved or self.interrupted():
                continue
            setup, phase = match.game.setup, match.view.phase
            if setup.id != self.game:
                self.game, self.used, self.votes, self.plans = setup.id, set(), {}, {}
            for seconds in self.next_move(setup.scan == "played", setup.ballots == "screen"):
                yield seconds
                if not self.hands.busy and (self.interrupted() or match.view.phase != phase):
                    break

    def interrupted(self) -> bool:
        return not self.table.match or self.table.match.paused or bool(self.controls.ui.dialogs)

    def next_move(self, played: bool, on_screen: bool) -> Gesture:
        view = self.view
        if view.phase == "judging" and self.hands.find("go-on"):
            return self.wait_for_the_jury()
        if view.phase == "judging" and self.only_bots:
            return self.choose([self.rng.choice(view.order)])
        if view.phase == "counting":
            return self.count()
        asked = [seat for seat in view.waiting_for if self.is_bot(view.seats[seat].name)]
        if view.phase == "telling":
            self.plan(played)
        if not asked:
            return iter(())
        if view.phase == "writing":
            return self.write(self.rng.choice(asked), played)
        if view.phase == "telling":
            return self.tell(asked[0])
        return self.vote(asked[0]) if view.phase == "voting" and on_screen else self.speak_up(asked[0])

    def wait_for_the_jury(self) -> Gesture:
        """Waits for the phones, then goes on without the slow, where no person has a seat."""
        for _moment in range(JURY_PATIENCE):
            yield 1
        if self.only_bots:
            yield from self.hands.touch_and_confirm("go-on")

    def write(self, seat: int, played: bool) -> Gesture:
        view, player = self.view, self.view.seats[seat]
        if self.controls.scene.panels[seat].look == "cue":
            return iter(())
        if played and view.draws and player.plays:
            return self.show(seat, self.pick(player.missing[0] if player.missing else "character"))
        if played:
            done = not player.missing and self.rng.random() < 0.7
        else:
            done = (player.hand is not None or view.draws > 3) and self.rng.random() < 0.4
        return self.hands.hold(seat) if done or view.final_turn else self.hands.tap(seat)

    def plan(self, played: bool) -> None:
        """Makes up each bot's story, unless its cards are still those that it has a plan for."""
        assert self.table.match
        # With a generator of its own, so that a seed plays the same game whatever is said.
        tales = Tales(random.Random(str(self.rng.getstate())), self.table.match.language)
        game = self.table.match.game
        for seat in [each for each in self.view.order if self.is_bot(self.view.seats[each].name)]:
            if seat in self.plans and {*game.story(seat)} <= self.plans[seat].sentences.keys():
                continue
            cards = [*game.story(seat), *map(self.pick, () if played else self.view.seats[seat].missing)]
            cards.sort(key=lambda card: STORY_KINDS.index(card.kind))
            sentences = {card: tales.sentence(card, card is cards[0]) for card in cards}
            self.plans[seat] = Tale(tales.title(cards[0]), sentences)
            self.host.stories = [line for plan in self.plans.values() for line in plan.sentences.values()]

    def tell(self, seat: int) -> Gesture:
        player, begun, plan = self.view.seats[seat], self.view.since is not None, self.plans[seat]
        pause = self.rng.uniform(1, 2) if begun else 3
        if begun:
            yield from self.narrate(seat, plan)
        for _second in range(0 if begun else PATIENCE):
            if not self.host.is_ready_for([*plan.sentences.values()]):
                yield 1
        yield pause
        if self.view.waiting_for != (seat,):
            return
        if not begun or any(card.face_down for card in player.cards):
            yield from self.hands.tap(seat)
        elif player.missing:
            kind = player.missing[0]
            planned = (card for card in plan.sentences if card.kind == kind and card not in self.laid())
            yield from self.show(seat, next(planned, None) or self.pick(kind))
        else:
            yield from self.hands.hold(seat)

    def narrate(self, seat: int, plan: Tale) -> Gesture:
        """Says a sentence for each face-up card that has had none."""
        face_up, app = {card.id for card in self.view.seats[seat].cards}, self.hands.app
        for card, sentence in plan.sentences.items():
            if self.view.waiting_for != (seat,) or self.view.since is None:
                return
            if card.id in face_up and sentence not in plan.said:
                title = None if plan.said else plan.title
                plan.said.append(sentence)
                self.controls.ui.subtitle = sentence
                self.controls.ui.stories.edit(self.game or "", seat, title, " ".join(plan.said))
                self.controls.advance(app.clock.now())
                aloud = self.host.say(sentence, app.clock.now())
                yield aloud + 0.3 if aloud else READING
                yield from self.laugh_at(sentence)

    def laugh_at(self, sentence: str) -> Gesture:
        """Each bot has its own sense of humour, which draws no lots."""
        for seat, player in self.view.seats.items():
            amused = zlib.crc32(f"{seat} {sentence}".encode()) % 4 == 0
            if (
                amused
                and self.is_bot(player.name)
                and self.controls.scene.panels[seat].tap == f"{seat}/laugh"
            ):
                yield from self.hands.tap(seat)

    def laid(self) -> set[Card]:
        match = self.table.match
        return {card for seat in self.view.seats for card in match.game.story(seat)} if match else set()

    def pick(self, kind: Kind) -> Card:
        laid, gone = self.laid(), self.used | self.reserved
        cards = [card for card in self.deck.values() if card.kind == kind and card not in laid]
        card = self.rng.choice([each for each in cards if each not in gone] or cards)
        self.used.add(card)
        return card

    def show(self, seat: int, card: Card) -> Gesture:
        uid = next(uid for uid, tagged in self.deck.items() if tagged == card)
        own_reader = any(reader.seat == seat for reader in self.hands.bench.wiring.readers)
        return self.hands.scan(uid, seat if own_reader else None)

    def speak_up(self, seat: int) -> Gesture:
        """Gives a recap, or a vote with cards or a hand."""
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

    def count(self) -> Gesture:
        """Enters the count, one touch at a time, and only where nobody but bots is playing."""
        view, panels = self.view, self.controls.scene.panels
        assert view.prizes
        if not self.only_bots:
            return iter(())
        if not self.votes:
            jurors = [None] * (view.prizes.first - len(view.seats))
            ballots = [self.favourites(voter) for voter in (*view.seats, *jurors)]
            self.votes["first"] = Counter(ballot[0] for ballot in ballots)
            self.votes["second"] = Counter(second for ballot in ballots for second in ballot[1:])
        if not panels[view.order[0]].row:
            return self.hands.touch("numbers")
        wanted = {f"{seat}/{prize}": got[seat] for prize, got in self.votes.items() for seat in view.order}
        due = (id for seat in view.order for id in corrections(panels[seat].row[0], wanted))
        return self.hands.touch(next(due, "counted"))


def corrections(control: object, wanted: dict[str, int]) -> Iterator[str]:
    """The touches that bring a control nearer to the count. After a restart, it may hold an earlier one."""
    if isinstance(control, Stepper):
        less, numbers = control.less, [(control.more, int(control.value))]
    else:
        assert isinstance(control, Counters)
        less, numbers = control.clear.id, [(counter.id, counter.value) for counter in control.counters]
    for more, value in numbers:
        if more and value != (goal := wanted.get(more.removesuffix("+"), value)):
            yield more if value < goal else less or ""
