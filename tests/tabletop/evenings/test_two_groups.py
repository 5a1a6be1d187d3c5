"""Two groups in a row: the second sees and is sent nothing of the first's, however the evening ended."""

from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tabletop.controls.compose import Composer
from tests.tabletop.evenings.groups import (
    FIRST,
    FRIDAY,
    SECOND,
    end_the_evening,
    end_with_the_book,
    evenings,
    finish,
    is_asking,
    leave_a_story,
    let_phones_in,
    of_the_first,
    play,
    sit_down,
    tell,
)

# The controls that change something, or lead to the hardware, in place of showing more.
NOT_FOLLOWED = {"back", "book", "check-up", "confirm", "done", "key", "language", "sound", "stop", "switch"}
NOT_FOLLOWED |= {
    "suggestion",
    "watch",
    "finale",
    "options",
    "pitch",
    "start",
    "tag-cards",
    "same-people",
    "new-people",
    "answer",
}


def look_everywhere(table, path=(), seen=None):
    """Opens every dialog that can be reached from here."""
    controls, seen = table.controls, set() if seen is None else seen

    def follow(ids):
        controls.ui.dialogs.clear()
        controls.advance(table.clock.now())
        for id in ids:
            controls.composed.offers.callbacks.get(id, bool)()
            controls.advance(table.clock.now())
        table.wait(0.001)

    follow(path)
    shown = table.scene.cover or table.scene.centre
    if (place := (getattr(shown, "title", ""), path[-1:])) not in seen and (controls.ui.dialogs or not path):
        seen.add(place)
        for id in list(controls.composed.offers.callbacks):
            first, _slash, rest = id.partition("/")
            is_a_step = id.endswith(("+", "-"))
            if first not in NOT_FOLLOWED and not is_a_step and (rest == "name" or not first.isdigit()):
                look_everywhere(table, (*path, id), seen)
    follow(())
    return {title for title, _id in seen}


def on_the_screen(day):
    finish(day.table)
    end_the_evening(day.table)


def on_the_host_s_page(day):
    evening = day.host.field("do/host/end-evening", "evening")
    assert day.host.do("host/end-evening", evening=evening, quietly="true") == ""


def after_the_finale(day):
    finish(day.table)
    end_with_the_book(day.table)
    day.table.touch("Close")
    day.table.tap(1, 2)  # the next group sits down
    day.table.wait(1.1)
    day.table.tap(1, 2)


def beside_the_table(day):
    assert day.tabletop("evening", "end") == f"Ended the evening {FRIDAY}.\n"
    day.table.wait(3)


def with_no_table_running(day):
    day.table.app.close()
    day.table.store.close()
    day.capsys.readouterr()  # what the server's thread said as it was cut off
    day.tabletop("evening", "end")
    day.table.bench.restart()
    day.leaves()
    day.table.boot()


def shut_down(day):
    day.table.touch("Menu", "Shut down", "Shut down")
    assert day.table.offs == [1]
    switch_on(day)


def six_hours(day):
    finish(day.table)
    day.calendar.passes(hours=6)
    day.table.wait(1.1)


def a_new_boot_next_day(day):
    day.calendar.is_set()
    finish(day.table)
    day.calendar.reboots()
    day.calendar.is_set(hours=20)
    day.leaves()
    day.table.restart()


def a_new_boot_with_no_clock(day):
    finish(day.table)
    switch_on(day)
    new_people(day)


def a_new_boot_in_mid_game(day):
    switch_on(day)
    new_people(day)


def half_an_hour_in_the_lobby(day):
    finish(day.table)
    day.calendar.passes(minutes=25)
    day.table.touch("History", "Take tonight home")
    day.calendar.passes(minutes=5)
    day.table.wait(1.1)
    day.leaves()
    day.early += [day.room.phone(view) for view in ("", "room", "host")]
    assert day.early[0].do("claim", seat=1).startswith("The table has a question")
    new_people(day)


def a_resumed_game_abandoned(day):
    day.table.restart()
    day.table.touch("Menu", "End game", "End it")
    day.leaves()
    new_people(day)


def most_names_changed(day):
    finish(day.table)
    sit_down(day.table, SECOND[:2])
    day.leaves()
    new_people(day)
    assert (day.table.people.names, day.table.people.joined) == ({1: "Al", 2: "Bea"}, {1, 2})


def switch_on(day):
    day.calendar.reboots()
    day.leaves()
    day.table.restart()


def new_people(day):
    assert is_asking(day.table)
    look_everywhere(day.table)
    day.table.tap(1, 2, 3)
    day.table.touch("New people")


SLOW = (
    on_the_host_s_page,
    after_the_finale,
    a_new_boot_in_mid_game,
    on_the_screen,
    beside_the_table,
    with_no_table_running,
    shut_down,
    six_hours,
    a_new_boot_next_day,
    a_new_boot_with_no_clock,
    a_resumed_game_abandoned,
    most_names_changed,
)


@pytest.fixture
def day(room, calendar, tabletop, capsys, monkeypatch):
    """The first group is about to vote. It `leaves` at its evening's end, if not before."""
    table, scenes, compose = room.table, [], Composer.compose
    monkeypatch.setattr(Composer, "compose", lambda *args: scenes.append(compose(*args)) or scenes[-1])
    let_phones_in(room)
    host, owner, player = room.host(), room.owner(), room.seated(1, FIRST[0])
    game = tell(table, FIRST)
    leave_a_story(table, game)
    assert player.do("seat/story", words="The zyzzyva lost.") == ""
    table.preferences.choose("share_sound", True)
    host.sees("The zyzzyva lost.")
    own = {"host": host, "old": (host, owner, player), "pin": table.parts.pin.digits, "game": game}
    tools = {"table": table, "room": room, "calendar": calendar, "tabletop": tabletop, "capsys": capsys}
    left = []
    return SimpleNamespace(
        **own, **tools, scenes=scenes, early=[], left=left, leaves=lambda: left.append(len(scenes))
    )


@pytest.mark.parametrize(
    "ending", [half_an_hour_in_the_lobby, *(pytest.param(each, marks=pytest.mark.long) for each in SLOW)]
)
def test_the_second_group_gets_nothing_of_the_first_s(day, ending):
    table, room = day.table, day.room
    ending(day)
    day.leaves()
    assert not is_asking(table)
    assert (table.match, room.switch.on, table.parts.sharing.share) == (None, False, None)
    assert not table.preferences.options.share_sound
    look_everywhere(table)

    let_phones_in(room)
    for phone in day.old:
        phone.address = urlsplit(room.switch.url)._replace(path=phone.address.path)
        assert phone.request("host/stories")[0] == 404
        phone.address = urlsplit(room.switch.url)
        assert phone.request("host/stories")[0] == 302
    assert room.phone("host").do("pin", pin=day.pin) == "That is not the PIN."
    phones = [room.host(), room.phone("room"), room.phone(), room.seated(1, SECOND[0])]
    ask_for_everything(phones[0], day.game)
    game = play(table, SECOND)
    assert {"History", "Whose name should go?", "Take it home", "Al's story"} <= look_everywhere(table)
    ask_for_everything(phones[0], day.game)
    table.touch("History", "Take tonight home")
    books = [room.fetch(table.parts.sharing.share.url + name)[2] for name in ("", "stories.html")]
    books.append(phones[0].request(f"host/storybook?game={game}&as=stories.html&voices=true")[2])

    assert all(b"Cyrus" in each and b"<audio" not in each for each in books)
    assert of_the_first([each.on_glass for each in day.scenes[day.left[0] :]]) == []
    assert of_the_first(books, [each.received for each in (*phones, *day.early)]) == []
    assert "Cyrus" not in repr([each.received for each in day.old])
    assert sorted(evenings(table).values()) == sorted([[day.game], [game]])
    assert table.stories.seats_with_sound(day.game) == {2}


def ask_for_everything(host, earlier):
    assert [host.request(f"host/{page}")[0] for page in ("stories", "stories?from=1", "decks")] == [200] * 3
    assert b"That name is not here" in host.request("host/forget?name=zyzzyva")[2]
    host.received.pop()  # which only repeats the question
    for path in (f"sound?game={earlier}&seat=2", f"storybook?game={earlier}&as=stories.html"):
        assert host.request(f"host/{path}")[0] == 403
    assert host.request("host/backup")[0] == 409


@pytest.mark.long
def test_the_same_people_get_everything_back_after_a_power_cut(day):
    table, before = day.table, day.table.view
    switch_on(day)
    assert (is_asking(table), day.room.switch.on) == (True, False)
    table.hold(1)
    assert (table.view, table.dialog.title, table.panel(1).name) == (before, "Paused", FIRST[0])
    assert day.room.switch.url == day.host.address.geturl()
    assert b"The zyzzyva lost." in day.host.request("host/stories")[2]
    table.touch("Carry on")
    finish(table)
    assert not is_asking(table)
    assert (table.evenings.present, table.preferences.options.share_sound) == (FRIDAY, True)
