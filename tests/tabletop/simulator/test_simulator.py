"""The simulator's window, worked with a mouse and keys."""

import random

import pygame
import pytest

from engine import STORY_KINDS, Card
from hardware.sim import LAPTOP, Bench, FakeClock
from tabletop.loop.parts import Run
from tabletop.screen.surround import WINDOW, SimPart
from tabletop.screen.window import Window
from tabletop.simulator.bots import Bots
from tabletop.simulator.camera import Camera
from tabletop.simulator.demo import Demo, Script
from tabletop.simulator.simulator import Simulator
from tabletop.store import Store
from tests.table import find, tags


class Visitor:
    def __init__(self, store, bench):
        self.app = Simulator(store, bench, Window(WINDOW), Run(frame=0.5))
        self.app.controls.staging.lots.seed(1)
        self.wait(0.5)

    @property
    def view(self):
        return self.app.table.match.view

    def wait(self, seconds):
        until = self.app.rig.clock.now() + seconds
        while self.app.rig.clock.now() < until:
            self.app.step(0.05)

    def mouse(self, kind, position):
        pygame.event.post(pygame.Event(kind, pos=position, button=1, touch=False))
        self.wait(0.1)

    def drag(self, start, end):
        self.mouse(pygame.MOUSEBUTTONDOWN, start)
        self.mouse(pygame.MOUSEMOTION, (400, 300))
        self.mouse(pygame.MOUSEBUTTONUP, end)
        self.wait(0.4)

    def click(self, *labels):
        for label in labels:
            self.drag(*[find(self.app, label)] * 2)

    def key(self, digit, seconds=0.1):
        for kind, pause in ((pygame.KEYDOWN, seconds), (pygame.KEYUP, 0.4)):
            pygame.event.post(pygame.Event(kind, key=ord(str(digit)), unicode=str(digit)))
            self.wait(pause)

    def place(self, wanted):
        return next(each.rect.center for _, each in self.app.surround.regions.targets() if wanted(each.value))

    def card(self, kind):
        return self.place(lambda value: isinstance(value, Card) and value.kind == kind)


@pytest.fixture
def visitor():
    bench = Bench(LAPTOP, FakeClock())
    with Store(None) as store:
        visitor = Visitor(store, bench)
        yield visitor
        visitor.app.close()
    bench.close()


def test_keys_and_drawn_buttons_are_the_seat_buttons(visitor):
    visitor.key(2)
    visitor.drag(*[visitor.place(lambda value: value == SimPart("button", 5))] * 2)
    assert [seat for seat in range(1, 7) if visitor.app.bench.lit(seat)] == [2, 5]


@pytest.mark.parametrize("scan", ["played", "told"])
def test_the_hand_has_the_five_cards_that_the_table_asks_for(visitor, scan):
    visitor.app.parts.services.preferences.choose("scan", scan)
    for seat in (1, 2, 3):
        visitor.key(seat)
    visitor.click("Start")
    kinds = [card.kind for card in visitor.app.hand.offered()]
    assert visitor.app.table.match.game.setup.scan == scan
    assert (len(kinds), {*kinds} - {"action"}, "action" in kinds) == (5, {*STORY_KINDS}, scan == "played")


def test_the_bots_are_not_on_offer_once_friends_have_sat_down(visitor):
    for seat in (1, 2, 3):
        visitor.key(seat)
    assert not find(visitor.app, "Play with two bots")
    visitor.click("Start", "?")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
    visitor.wait(0.1)
    assert (list(visitor.view.seats), visitor.app.controls.scene.cover) == ([1, 2, 3], None)


def test_a_digit_typed_into_a_name_presses_no_button(visitor):
    visitor.key(1)
    visitor.click("Name")
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="Team 3"))
    visitor.key(3)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
    visitor.wait(0.1)
    panels = visitor.app.controls.scene.panels
    assert (panels[1].name, panels[3].look) == ("Team 3", "quiet")


def test_a_dragged_card_leaves_no_trail(visitor):
    before = visitor.app.window.pixels()
    visitor.drag(visitor.card("setting"), (400, 300))
    assert visitor.app.window.pixels() == before


@pytest.mark.long
def test_a_lone_visitor_plays_two_bots_to_a_winner(visitor):
    visitor.click("Play with two bots")
    for _ in range(400):
        view, me = visitor.view, visitor.view.seats[1]
        if view.phase == "over":
            break
        if 1 not in view.waiting_for or visitor.app.controls.scene.panels[1].look == "cue":
            visitor.wait(1)
        elif view.phase == "writing" and view.draws and me.missing and me.plays:
            visitor.drag(
                visitor.card(me.missing[0]), visitor.place(lambda value: value == SimPart("reader", 1))
            )
        elif view.phase == "voting":
            visitor.key(1)
            if visitor.app.controls.scene.panels[1].prompt == "Choose in the middle":
                visitor.click(*(view.seats[seat].name for seat in view.order if seat != 1), "Confirm")
        else:
            done = (view.phase == "writing" and not me.missing) or (view.phase == "telling" and view.since)
            visitor.key(1, 1.1 if done else 0.1)
    assert visitor.view.winner
    assert len(visitor.view.seats[1].cards) == 4
    visitor.wait(12)
    visitor.key(1, 1.1)
    assert [seat for seat, panel in visitor.app.controls.scene.panels.items() if panel.look == "lit"] == [1]


def test_the_bots_respect_a_pause(visitor):
    visitor.click("Play with two bots")
    for turn in range(12):
        visitor.key(1)
        visitor.wait(turn / 10)
        visitor.app.table.match.pause()
        visitor.wait(6)
        assert visitor.app.table.match.paused
        visitor.key(1)


def test_a_click_that_takes_no_time_at_all_still_counts(visitor):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=ord("4"), unicode="4"))
    visitor.wait(0.2)
    assert visitor.app.controls.scene.panels[4].look == "lit"


def test_a_lone_visitor_sees_their_own_face_down_ending_but_friends_do_not(visitor):
    def on_show():
        return {each.label for _, each in visitor.app.surround.regions.targets()}

    visitor.click("Play with two bots")
    visitor.wait(2)
    visitor.drag(*[visitor.card("resolution")] * 2)
    (ending,) = visitor.app.table.match.game.story(1)
    assert (ending.title in on_show(), ending.title in repr(visitor.app.controls.scene)) == (True, False)
    visitor.key(2)
    assert ending.title not in on_show()


def test_the_simulator_is_upright_until_it_is_laid_flat(visitor):
    def is_wide():
        panel = next(each.rect for _, each in visitor.app.screen.regions.targets() if each.value == 2)
        return panel.w > panel.h

    assert is_wide()
    visitor.click("Menu", "Sound and screen", "Upright screen", "Back", "Close")
    assert not is_wide()


@pytest.mark.parametrize("edition", ["classic", "pitch"])
def test_the_bots_put_right_a_count_that_was_begun_before_them(table, edition):
    table.start(edition).to_counting()
    if edition == "classic":
        table.count(1, grand=4, runner_up=4)
    else:
        table.touch("Enter numbers")
        table.count_hands({1: 4})
    bots = Bots(table.hands, random.Random(1), lambda _name: True).play()
    for _ in range(100):
        table.perform([next(bots)] * (table.view.phase != "over"))
    assert table.view.phase == "over"


def test_a_hand_s_second_touch_is_no_bounce_however_late_its_first_was_felt(table):
    table.start().touch("Menu")
    for seconds in table.hands.touch_at(table.find("End game")):
        table.app.step(seconds)
    table.hands.click(table.find("End it"))
    table.app.step(0.001)
    assert not table.match


@pytest.mark.parametrize("seed", range(8))
def test_a_bot_has_a_story_however_quick_the_others_are(table, seed):
    table.start(scan="played").draw()
    bot = table.view.seats[3].name
    bots = Bots(table.hands, random.Random(seed), lambda name: name == bot).play()
    for kind in STORY_KINDS:
        for seat in (1, 2):
            table.scan(tags(kind)[seat], seat)
            table.perform((table.hands.hold if kind == STORY_KINDS[-1] else table.hands.tap)(seat))
        draws = table.view.draws
        while table.hands.busy or (table.view.phase, table.view.draws) == ("writing", draws):
            table.perform([next(bots)])
        table.wait(2.1)
    assert not table.view.seats[3].missing


def test_the_camera_catches_the_winner_and_the_standings_of_the_hastiest_demo(table, tmp_path):
    demo = Demo(table.app, table.bench, Camera(table.app, tmp_path / "pictures").watch)
    demo.play(script := Script(players=3, seed=1, haste=0))
    demo.end_the_evening(script)
    assert {"over-winner", "lobby-standings"} <= {each.stem[3:] for each in tmp_path.glob("pictures/*")}
