import pygame
import pytest

from hardware.wiring import Reader, Wiring
from tabletop.config import Config
from tabletop.screen.window import Pointer
from tests.table import tags


def joined(table):
    table.wait(0.1)
    return [seat for seat, panel in table.scene.panels.items() if panel.look == "lit"]


def test_one_touch_that_arrives_as_a_finger_and_a_mouse_acts_once(table):
    position = table.find("panel", 1)
    for does, kind in (("down", pygame.MOUSEBUTTONDOWN), ("up", pygame.MOUSEBUTTONUP)):
        table.window.inject(Pointer(1, does, position))
        pygame.event.post(pygame.Event(kind, pos=position, button=1, touch=True))
    assert joined(table) == [1]
    table.touch("Options")
    position = table.find("Show only the winner")
    table.window.inject(Pointer(1, "down", position))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1, touch=True))
    table.wait(0.1)
    assert table.preferences.options.winner_only


def test_six_fingers_at_once_are_six_taps(table):
    for does in ("down", "up"):
        for seat in range(1, 7):
            table.finger(seat, does)
    assert joined(table) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("size", "rotation", "corners"),
    [  # what is at the glass's top left, top right, bottom right and bottom left
        ((800, 480), 0, ("A part is out", "History", "Menu", "?")),
        ((1280, 720), 180, ("Menu", "?", "A part is out", "History")),
        ((720, 1280), 90, ("?", "A part is out", "History", "Menu")),
        ((720, 1280), None, ("?", "A part is out", "History", "Menu")),
        ((720, 1280), 270, ("History", "Menu", "?", "A part is out")),
    ],
)
def test_all_four_corners_are_hit_at_every_rotation(open_table, size, rotation, corners):
    table = open_table(size=size, rotation=rotation)
    table.bench.unplug(1)
    table.wait(2)
    titles = {"?": "Tell the best tiny story", "A part is out": "Something needs a look"}
    near = min(size) / 9
    spots = [(near, near), (size[0] - near, near), (size[0] - near, size[1] - near), (near, size[1] - near)]
    for label, (x, y) in zip(corners, spots, strict=True):
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            pygame.event.post(pygame.Event(kind, touch_id=1, finger_id=0, x=x / size[0], y=y / size[1]))
        table.perform([0.4])
        assert table.dialog.title == titles.get(label, label)
        table.touch(table.dialog.footer[0].label)


def test_a_turned_screen_shows_the_same_picture_turned(open_table):
    upright = open_table(size=(1280, 720)).window.surface.copy()
    turned = open_table(size=(720, 1280), rotation=90).window.pixels()
    assert pygame.image.tobytes(pygame.transform.rotate(upright, -90), "RGB") == turned


def test_only_what_changed_is_drawn_and_a_waiting_table_draws_nothing(table, monkeypatch):
    flips = []
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    table.wait(60)
    assert not flips
    table.tap(1)
    patched = table.window.pixels()
    table.app.screen.regions.clear()
    table.app.screen.show(table.scene)
    assert table.window.pixels() == patched


def test_a_keyboard_reader_s_digits_are_a_scan_and_nothing_else(open_table):
    table = open_table(Config(Wiring(readers=(Reader("keyboard"),))))
    table.controls.scans.loaned["51E69621"] = table.controls.scans.loaned[tags("setting")[0]]

    def reader_types():
        for char in "0563537489\n":
            code = pygame.KSCAN_RETURN if char == "\n" else getattr(pygame, f"KSCAN_{char}")
            key = pygame.K_RETURN if char == "\n" else ord(char)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, scancode=code, unicode="é"))
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=char.strip()))
        table.wait(1)

    reader_types()
    assert joined(table) == []
    for seat in (1, 3, 5):
        table.press_panel(seat)
    table.touch("Name")
    reader_types()
    assert table.scene.cover.typed == ""
    table.touch("Cancel")
    for seat, seconds in ((1, 1.1), (1, 0.1), (3, 0.1), (5, 0.1), (1, 1.1), (3, 1.1), (5, 1.1)):
        table.press_panel(seat, seconds)
    reader_types()
    assert [card.kind for card in table.view.seats[1].cards] == ["setting"]


@pytest.mark.parametrize(("size", "rotation"), [((480, 800), 0), ((800, 480), 90)])
def test_a_screen_stood_on_end_is_upright_and_its_text_is_full_size(open_table, size, rotation):
    table = open_table(size=size, rotation=rotation)
    table.press_panel(3)
    assert (table.scene.upright, table.app.screen.regions.scale, table.panel(3).look) == (True, 1, "lit")
