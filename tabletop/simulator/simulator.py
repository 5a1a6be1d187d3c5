"""The table in a window, with parts to click and cards to drag."""

import heapq
import math
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from engine import Card, Player, Ready
from hardware.sim import Bench
from tabletop.app import TOUCH_POLL, App
from tabletop.config import Config
from tabletop.scene import BOT, SEATS, Button, Do, Keyboard, do
from tabletop.screen.screen import Screen
from tabletop.screen.surround import Part, Station, Surround, Tray
from tabletop.screen.window import Event, Key, Pointer, Window
from tabletop.simulator.bots import Bots
from tabletop.simulator.hands import Gesture, Hands, tagged_deck
from tabletop.simulator.tray import Hand
from tabletop.store import Store

VISITOR = 1
BRIEFEST = 0.03  # a trackpad's click can be so short that it would pass for a spike on the wire
BOTS = (Player(3, f"Otis {BOT}"), Player(5, f"Ada {BOT}"))


class Simulator(App):
    def __init__(self, store: Store, bench: Bench, window: Window) -> None:
        self.bench, self.surround = bench, Surround(window)
        super().__init__(store, Config(bench.wiring), bench.rig, window, Screen(self.surround.device))
        table = self.table
        table.loaned = tagged_deck()
        table.invitation = Button("Play with two bots", do(self.invite_bots), style="primary")
        self.hand = Hand(list(table.loaned.values()), table.rng)
        self.bots = Bots(Hands(self, bench), table.rng, lambda name: name.endswith(BOT))
        self._worked: set[Part] = set()
        self._releases: dict[Part, float] = {}
        self._fingers: dict[int, Part | Card] = {}
        self._dragged: tuple[Card, tuple[int, int]] | None = None
        self._gestures: list[tuple[float, int, Gesture]] = []
        self._numbers = count()
        self._drawn: object = None
        self._schedule(self.bots.play(), -math.inf)

    def invite_bots(self) -> None:
        players = (Player(VISITOR, self.table.name(VISITOR)), *BOTS)
        self.table.start(
            players, replace(self.table.options, edition="classic", scan="played", ballots="screen", jury=0)
        )
        self.hand.redeal()
        self.controls.advance(self.rig.clock.now())
        for player in players:  # there are no real cards to lay out
            self.table.give(Ready(player.seat))

    def step(self, patience: float = TOUCH_POLL) -> None:
        now = self.rig.clock.now()
        while self._gestures[0][0] <= now:
            gesture = heapq.heappop(self._gestures)[2]
            if (seconds := next(gesture, None)) is not None:
                self._schedule(gesture, now + seconds)
        super().step(min(patience, self._gestures[0][0] - now))

    def handle(self, event: Event, now: float) -> None:
        match event:
            case Key(char="1" | "2" | "3" | "4" | "5" | "6") if not (
                event.down and isinstance(self.controls.scene.cover, Keyboard)
            ):
                self._work(Part("button", int(event.char)), event.down)
            case Pointer(does="down") if target := self.surround.regions.at(event.position):
                self._grab(event.finger, target)
            case Pointer() if event.finger in self._fingers:
                self._move(event)
            case _:
                super().handle(event, now)

    def flip(self) -> None:
        self.hand.follow(self.table.match.game if self.table.match else None)
        state = (
            [self.bench.lit(seat) for seat in SEATS],
            set(self._worked),
            self.hand.offered(),
            self._dragged,
        )
        if state != self._drawn:
            self._drawn = state
            self._show_parts()
            self.screen.regions.dirty = True
        if self._dragged and self.screen.regions.dirty:
            self.screen.regions.dirty = False
            self.surround.flip_with(*self._dragged)
        super().flip()

    def _show_parts(self) -> None:
        self.bots.reserved = set(self.hand.cards)
        stations = [
            Station(
                seat, self.bench.lit(seat), tuple(part.kind for part in self._worked if part.seat == seat)
            )
            for seat in SEATS
        ]
        cards = self.hand.offered()
        title = "Your hand" if cards[0] in self.hand.cards else "Take one of these"
        redeal = Button("Swap for new cards", do(self.hand.redeal))
        self.surround.show(stations, Tray(title, cards, redeal, Part("reader", None) in self._worked))

    def _schedule(self, gesture: Gesture, at: float) -> None:
        heapq.heappush(self._gestures, (at, next(self._numbers), gesture))

    def _grab(self, finger: int, target: object) -> None:
        if isinstance(target, Do):
            target()
        elif isinstance(target, Card):
            self._fingers[finger] = target
        elif isinstance(target, Part) and target.kind != "reader":
            self._fingers[finger] = target
            self._work(target, True)

    def _move(self, pointer: Pointer) -> None:
        held = self._fingers[pointer.finger]
        self._dragged = (
            (held, pointer.position) if isinstance(held, Card) and pointer.does == "move" else None
        )
        if pointer.does != "up":
            return
        del self._fingers[pointer.finger]
        under = self.surround.regions.at(pointer.position)
        if isinstance(held, Part):
            self._work(held, False)
        elif under == held:
            self._schedule(self._scan(held, self._own_reader()), -math.inf)
        elif isinstance(under, Part):
            self._schedule(self._scan(held, under.seat), -math.inf)

    def _own_reader(self) -> int | None:
        """A lone visitor has a reader of their own; friends share one."""
        seats = self.table.match.view.seats if self.table.match else {}
        people = [number for number, seat in seats.items() if not seat.name.endswith(BOT)]
        return people[0] if len(people) == 1 else None

    def _scan(self, card: Card, seat: int | None) -> Iterator[float]:
        uid = next(uid for uid, tagged in self.table.loaned.items() if tagged == card)
        self._worked.add(Part("reader", seat))
        self.bench.lay(uid, seat)
        yield 0.25
        self.bench.lift(seat)
        self._worked.discard(Part("reader", seat))

    def _work(self, part: Part, down: bool) -> None:
        if down:
            self._releases[part] = self.rig.clock.now() + BRIEFEST
            self._set(part, True)
        elif part in self._releases:
            self._schedule(self._let_go(part), self._releases.pop(part))

    def _let_go(self, part: Part) -> Gesture:
        if part not in self._releases:  # or it has been pressed again meanwhile
            self._set(part, False)
        yield 0

    def _set(self, part: Part, down: bool) -> None:
        assert part.seat
        self._worked = self._worked | {part} if down else self._worked - {part}
        (self.bench.button if part.kind == "button" else self.bench.pad)(part.seat, down)
