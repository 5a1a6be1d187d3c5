"""Every screen, at its worst: the longest names and titles, and the longest stories."""

import re
from itertools import product
from typing import get_args

import msgspec
import pytest
from pygame import FRect

import engine as e
from hardware.inputs import Unread
from hardware.sim import LAPTOP
from tabletop.appliance import hotspot
from tabletop.config import Config, ScreenConfig
from tabletop.controls.compose import Composer
from tabletop.decks.house import house_cards
from tabletop.loop.app import App
from tabletop.phones.wire import Asked
from tabletop.scene import SEATS, Banner, Button, Centre, Keyboard
from tabletop.screen import widgets
from tabletop.screen.canvas import Canvas
from tabletop.screen.theme import BRASS, IVORY, PANEL
from tabletop.simulator.demo import SEATING
from tabletop.store.database import Database
from tabletop.store.stories import StoryCard
from tabletop.text.languages import ENGLISH, catalogue, language, languages, speaking
from tabletop.text.messages import again
from tests.table import tags
from tests.tabletop.screen.audit import Audit, assert_plain
from tests.tabletop.stories.sounds import until

SIZES = [(800, 480), (1280, 720), (720, 1280)]
SCREENS = [*((size, "flat") for size in SIZES), ((800, 480), "upright"), ((480, 800), "upright")]
LONG_NAMES = [
    "W" * 20,
    "Wilhelmina Mackenzie",
    "Щедрый Жужжащий Шмел",
    "Ψυχή Μεγαλόπρεπη Ωμή",
    "M" * 20,
    "gjy ÅÉ " * 2,
]
LONG_TITLE = ("Wide words, and supercalifragilisticexpialidocious ones " * 4)[:200]
ASKING = ("Undo", "No story", "Leave", "Skip", "End game", "Name my story", "My cards", "Sound and screen")
OUT = ("Back", "Cancel", "Close", "OK", "Done", "Stop")


@pytest.fixture
def audit(monkeypatch):
    return Audit(monkeypatch)


def give(table, *commands):
    for command in commands:
        assert table.match.give(command) is None
        table.controls.advance(table.clock.now())
    table.wait(1)


def leave(table):
    while table.controls.ui.dialogs:
        table.touch(next(label for label in OUT if table.find(label)))


def tour(table):
    """Opens the rule, the menu, and the menus of a seat at the bottom and of one at the side."""
    table.wait(2.1)
    table.touch("?", "OK")
    for opener, region in (
        ("Menu", None),
        ("more", 1),
        ("more", next(n for n in (2, 5, 3) if n in table.view.seats)),
    ):
        table.touch(opener, at=region)
        for label in [each for each in ASKING if table.find(each, "centre" if region else "cover")]:
            table.touch(label, at="centre" if region else "cover")
            table.touch(next(each for each in OUT if table.find(each)))
        leave(table)


def story(seat, size, title):
    kinds = ["character"] * (size - 3) + ["setting", "problem", "resolution"]
    return [e.Card(f"{seat}-{index}", kind, title) for index, kind in enumerate(kinds)]


def write(table, title):
    tour(table)
    seats, setup = list(table.view.seats), table.game.setup
    for latecomer in [seat for seat in SEATS if seat not in seats][:1]:
        table.tap(latecomer)
        table.wait(4)
        table.touch("Not playing")
    table.touch("Menu", "Away", table.view.seats[1].name)
    give(table, *map(e.Away, seats[1:]))
    table.touch("No story", "Back", at="centre")
    table.tap(*seats)
    if setup.free_turns:
        table.wait(60)
    elif setup.edition == "pitch":
        early = next(seat for seat in seats if seat not in table.view.waiting_for)
        table.tap(early, early)
        table.hold(early)
        table.wait(13)
    else:
        give(table, *map(e.Ready, seats))
    for turn in range(12 if table.game.setup.scan == "played" else 0):
        give(
            table,
            *(e.Play(seat, story(seat, 12, title)[turn], turn == 11) for seat in seats),
            *map(e.Ready, seats),
        )
        if turn == 0:
            table.wait(2)
            table.hold(*seats[:2])
    while table.view.phase == "writing":
        if table.view.final_turn or len(table.view.order) == 1:
            tour(table)
        table.hold(table.view.waiting_for[0])


def tell(table, title):
    table.touch("Tell mine later")
    table.tap(table.view.order[0])
    for seat in table.view.order:
        give(table, e.Title(seat, title), e.Begin(seat))
        if table.game.setup.scan == "told":
            give(
                table,
                *(
                    e.Play(seat, card)
                    for card in story(
                        seat, table.view.seats[seat].hand or (12, 4, 5, 8, 6, 7)[seat - 1], title
                    )
                ),
            )
        table.touch(title, at="centre")
        leave(table)
        if seat == table.view.order[0]:
            tour(table)
            table.touch("Pause", "Carry on")
            table.wait(62)
        if seat == table.view.order[1]:
            table.wait(71)
            table.tap(seat)
        else:
            table.hold(seat)
        table.wait(3)
    while table.view.phase == "recap":
        table.tap(*table.view.waiting_for)


def vote(table):
    view, on_screen = table.view, table.game.setup.ballots == "screen"
    tour(table)
    table.touch("Add listeners", *["+"] * 4, "Done", at="centre")
    for _side in range(4 * bool(table.find("Turn"))):
        table.touch("Turn", view.seats[1].name, "Back")
    for seat in view.seats:
        table.tap(seat)
        if on_screen:
            table.touch(*[each.author for each in table.dialog.items[:2]], "Confirm", at="centre")
    if table.view.phase == "judging":
        table.touch("One at a time", view.seats[1].name, "Confirm", "Show of hands")
        table.touch("+", at=1)
        table.touch("All counted", "Go on anyway")
    if table.view.phase == "counting" and table.game.setup.edition == "pitch":
        table.wait(4)
        table.tap(*view.order[:3])
        table.wait(12)
        table.touch("Menu", "Undo", "Undo it", "Enter numbers")
        table.count_hands(dict.fromkeys(view.order[:2], 11))
    elif table.view.phase == "counting":
        table.count(1, 11, 1)
    if table.view.phase == "counting":
        table.touch("All counted", "Go on anyway")
    table.wait(20)
    tour(table)


def lobby(table):
    view = table.view
    table.hold(1)
    for path in (
        ("Options",),
        ("Menu", languages()[language()]),
        ("History", view.seats[view.winner].name + " won", view.seats[1].name),
        ("History", "Delete a name", "Q", "Done"),
        ("Menu", "Tag cards", "The printable deck"),
        ("Menu", "Tag cards", "A published deck", "Action", "Brainstorm"),
        ("Menu", "Tag cards", "Give titles"),
        ("Menu", "Check-up", "Nothing happens", "Stop"),
        ("Menu", "Sound and screen", "Loudspeaker"),
        ("A part is out",),
    ):
        table.touch(*path)
        leave(table)


def play(table, players, options, names, title):
    for seat, name in zip(SEATING[players], names, strict=False):
        table.preferences.rename(seat, name.strip())
    table.start(seats=SEATING[players], **options)
    write(table, title)
    table.bench.unplug(1)
    tell(table, title)
    vote(table)
    lobby(table)


CLASSICS = {3: ("told", "screen"), 4: ("played", "cards"), 5: ("told", "cards"), 6: ("played", "screen")}


def options(edition, players):
    scan, ballots = CLASSICS[players]
    chosen = {
        "edition": edition,
        "scan": scan,
        "ballots": ballots,
        "turns": "free" if players == 3 else "kept",
    }
    return chosen | {"pitch_ballots": "screen" if players == 3 else "cards"}


QUICK = {
    ("classic", 3, SCREENS[0]),
    ("classic", 4, SCREENS[0]),
    ("pitch", 6, SCREENS[2]),
    ("classic", 5, SCREENS[4]),
}
TABLES = [
    pytest.param(*each, marks=() if each in QUICK else pytest.mark.long, id=str(each))
    for each in product(("classic", "pitch"), (3, 4, 5, 6), SCREENS)
]


def open_screen(open_table, screen, **more):
    size, layout = screen
    return open_table(Config(LAPTOP, ScreenConfig(layout=layout)), size=size, frame=0.6, **more)


@pytest.mark.parametrize(("edition", "players", "screen"), TABLES)
def test_nothing_is_cut_off_overlapping_faint_or_hard_to_hit(open_table, audit, edition, players, screen):
    play(open_screen(open_table, screen), players, options(edition, players), LONG_NAMES, LONG_TITLE)
    assert audit.complaints == set()
    assert len(audit.lines) > 150


@pytest.mark.parametrize("screen", [SCREENS[0], pytest.param(SCREENS[4], marks=pytest.mark.long)], ids=str)
def test_a_long_name_shrinks_or_wraps_and_is_never_cut(open_table, audit, screen):
    names = [
        f"{first} Mackenzie"
        for first in ("Wilhelmina", "Maximilian", "Bartholomy", "Evangeline", "Montgomery")
    ]
    play(open_screen(open_table, screen), 5, options("classic", 5), names, "A goose")
    named = {line for line in audit.lines for name in names if name[:6] in line}
    assert {line for line in named if line.endswith("…") and "Mackenzie" not in line} == set()
    assert {*names} <= named


@pytest.mark.parametrize(("edition", "players"), [("classic", 5), ("classic", 6), ("pitch", 4)])
def test_with_ordinary_names_none_of_our_own_words_needs_an_ellipsis(open_table, audit, edition, players):
    play(open_table(frame=0.6), players, options(edition, players), [], "A goose")
    assert {line for line in audit.lines if line.endswith("…")} <= {
        "And the winner is…",
        "is…",
        "1…",
        "2…",
        "3…",
    }


def mend_stories(table, names, title):
    table.touch("Record stories", "Turn it on", "Done")
    for seat, name in enumerate(names, 1):
        table.preferences.rename(seat, name.strip())
    table.start(seats=SEATING[6]).to_voting()
    for seat in table.view.seats:
        cards = tuple(StoryCard(card.kind, card.title) for card in story(seat, 9, title))
        table.controls.shelf.mend(table.game.setup.id, seat, title=title, words=title * 9, cards=cards)
        table.controls.shelf.give_sound(table.game.setup.id, seat, bytes(32_000))
    table.to_the_end().hold(1)
    game = ("History", table.store.history.games()[0].winner + " won")
    for path in (("Words",), ("Cards", "Add a card", "Setting", "A", "Done"), ("Listen", "Delete")):
        table.touch(*game, names[0], *path)
        leave(table)
    table.touch(*game, "Delete the evening's sound")
    leave(table)
    table.touch("Menu", "Check-up")
    while table.find("Nothing happens"):
        table.controls.take(Unread(1, title, False, table.clock.now()))
        table.wait(0.1)
        table.touch("Nothing happens")
    leave(table)
    table.touch("Menu", "Sound and screen", "Microphone")
    until(table, lambda: table.dialog.items)


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_recording_and_mending_stories_fit_too(open_table, audit, tmp_path, screen):
    mend_stories(open_screen(open_table, screen, folder=tmp_path), LONG_NAMES, LONG_TITLE)
    assert audit.complaints == set()


def use_phones(table, names, monkeypatch):
    monkeypatch.setattr(hotspot, "installed", hotspot.Network.new)
    monkeypatch.setattr(hotspot, "switch", lambda on: None)
    table.touch("Phones", "Turn it on")
    phones = table.controls.online.phones

    def ask(phone, does, **fields):
        assert phones.desk.answer(Asked(0, str(phone), does, fields)) == ""
        table.controls.advance(table.clock.now())
        table.wait(1)

    until(table, lambda: phones.server.up and table.dialog.figure.modules)
    table.wait(41)
    table.touch("Hotspot", "Raise it")
    until(table, lambda: table.dialog.figure.caption and phones.guests.roll.hotspot)
    for phone in range(30):
        ask(phone, "hello")
    table.touch("For the host", "Back", "Who is in", "Lock the jury", "Back", "Close")
    for seat in (1, 2, 3):
        ask(seat, "claim", seat=str(seat), name=names[seat])
        table.tap(seat)
    ask(1, "pin", pin=phones.desk.pin.digits)
    ask(1, "host/ask-backup")
    table.touch("Allow it")
    table.hold(1)
    table.to_voting().touch("Menu")
    leave(table)
    for seat in (1, 2, 3):
        ask(seat, "seat/ballot", first=str(seat % 3 + 1), second=str((seat + 1) % 3 + 1))
    table.touch("Go on")
    assert table.view.phase == "over"


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_the_phones_dialogs_fit_too(open_table, audit, monkeypatch, screen):
    use_phones(open_screen(open_table, screen), LONG_NAMES, monkeypatch)
    assert audit.complaints == set()


NOT_OURS = {"Deutsch", "host", "room", "System", "audio", "capture", "device"}  # addresses, and SDL's names
TOURS = [("classic", 3), ("classic", 5), ("classic", 6), ("pitch", 4)]


def in_languages(*quick):
    return [
        pytest.param(
            language,
            *tour,
            screen,
            marks=() if (language, *tour) in quick and screen is SCREENS[0] else pytest.mark.long,
            id=str((language, *tour, screen)),
        )
        for language, tour, screen in product(
            sorted(languages().keys() - {ENGLISH}), TOURS, (SCREENS[0], SCREENS[3])
        )
        if screen is SCREENS[0] or tour == TOURS[1]
    ]


@pytest.mark.parametrize(("language", "edition", "players", "screen"), in_languages(("de", "classic", 5)))
def test_in_each_language_everything_fits_with_no_ellipsis(
    open_table, audit, language, edition, players, screen
):
    play(open_screen(open_table, screen, language=language), players, options(edition, players), [], "Ja")
    whole = [*catalogue(language)._catalog.values(), "1…", "2…", "3…"]
    cut = {
        line for line in audit.lines if line.endswith("…") and not any(each.endswith(line) for each in whole)
    }
    assert (audit.complaints, cut) == (set(), set())


def texts_in(part):
    if isinstance(part, msgspec.Struct):
        part = msgspec.structs.astuple(part)
    if isinstance(part, dict | tuple | list):
        return [
            text for each in (part.values() if isinstance(part, dict) else part) for text in texts_in(each)
        ]
    return [part] if isinstance(part, str) else []


@pytest.fixture
def unbracketed(monkeypatch):
    """The words that were painted without going through the catalogue."""
    bare, text = set(), Canvas.text

    def watched(canvas, words, *args, **how):
        rest, found = words, 1
        while found:
            rest, found = re.subn(r"\[[^\[\]]*\]", "", rest)
        bare.update(re.findall(r"[A-Za-z]{2,}", rest))
        return text(canvas, words, *args, **how)

    monkeypatch.setattr(Canvas, "text", watched)
    return bare


@pytest.mark.parametrize(("edition", "players"), TOURS)
def test_a_language_40_percent_longer_fits_and_no_word_bypasses_its_catalogue(
    open_table, audit, pseudo, unbracketed, monkeypatch, edition, players
):
    table, fixed, present = open_table(frame=0.6, language=pseudo), set(), App.present

    def watched(app):
        """A phone may be shown these in another language, so each must still be a message."""
        scene = app.controls.scene
        with speaking(ENGLISH):
            fixed.update(each for each in map(again, texts_in((scene.panels, scene.centre))) if "[" in each)
        present(app)

    for seat in SEATS:
        table.preferences.rename(seat, str(seat))
    table.controls.advance(table.clock.now())
    monkeypatch.setattr(App, "present", watched)
    play(table, players, options(edition, players), [], "7")
    assert (audit.complaints, len(audit.lines) > 150) == (set(), True)
    assert unbracketed == {"NANOFICTIONARY", "Deutsch", "English"}
    assert fixed <= {card.title for card in house_cards(pseudo)}


@pytest.mark.parametrize("made_up", [False, True])
@pytest.mark.parametrize("visit", ["recording", "phones"])
def test_so_do_the_other_dialogs(
    open_table, audit, unbracketed, monkeypatch, tmp_path, request, visit, made_up
):
    table = open_screen(
        open_table,
        SCREENS[0],
        folder=tmp_path / "data",
        language=request.getfixturevalue("pseudo") if made_up else "de",
    )
    names = [str(number) * 2 for number in SEATS]
    mend_stories(table, names, "7 ") if visit == "recording" else use_phones(table, names, monkeypatch)
    assert audit.complaints == set()
    assert not made_up or {each for each in unbracketed if not each.isupper()} <= NOT_OURS


@pytest.mark.parametrize(("edition", "players"), [("classic", 3), ("classic", 4), ("pitch", 5)])
def test_on_every_screen_the_scene_is_plain_data_and_composing_it_does_nothing(
    open_table, monkeypatch, edition, players
):
    table, seen, compose = open_table(frame=0.6), set(), Composer.compose

    def state():
        controls = table.controls
        parts = (
            controls.staging.stage,
            controls.ui.timers,
            controls.ui.notes,
            controls.ui.dialogs,
            controls._presses,
        )
        return repr([*map(vars, parts), controls.ui.offers, controls.ui.titles])

    def watched(composer, stage):
        before, queries = state(), []
        with monkeypatch.context() as patch:
            patch.setattr(Database, "in_slot", lambda *args: queries.append(args))
            patch.setattr(Database, "scan", lambda *args, **more: queries.append(args))
            patch.setattr(Database, "write", lambda *args: queries.append(args))
            composed = compose(composer, stage)
        assert (state(), queries) == (before, [])
        assert_plain(composed)
        seen.add(type(composed.scene.cover or composed.scene.centre))
        return composed

    monkeypatch.setattr(Composer, "compose", watched)
    play(table, players, options(edition, players), [], "A goose")
    uncalled = {Banner} if players == 3 else set()  # that table keeps its own turns
    assert seen == {*get_args(Centre), Keyboard} - uncalled


def test_the_longest_refusal_fits_on_a_panel(table, audit):
    table.start(scan="played").draw()
    table.scan(tags("complication")[0], 1)
    table.hold(1, 2)
    assert table.panel(1).note.startswith(
        "Your story needs a Character, a Setting, a Problem and a Resolution"
    )
    assert not [line for line in audit.lines if line.endswith("…")]


def test_the_audit_notices_each_kind_of_fault(table, audit):
    def badly(canvas, _):
        canvas.box(canvas.area, PANEL)
        canvas.text("edge", FRect(-9, 0, 99, 30), 20, IVORY)
        canvas.text("dim", FRect(100, 0, 99, 30), 20, "#445577")
        canvas.text("one", FRect(0, 40, 99, 30), 20, IVORY)
        canvas.text("two", FRect(9, 40, 99, 30), 20, IVORY)
        canvas.text("hidden", FRect(0, 80, 99, 30), 20, IVORY)
        canvas.disc((20, 95), 9, BRASS)
        widgets.button(canvas, FRect(100, 80, 99, 40), Button("tiny", "tiny"))

    table.app.screen.regions.paint("bad", FRect(0, 0, 300, 200), 0, badly, None)
    wanted = {
        "cut off: edge",
        "faint: dim",
        "overlap: one / two",
        "painted over: hidden",
        "small target: tiny",
    }
    assert audit.complaints >= wanted
