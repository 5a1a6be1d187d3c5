"""When an evening ends or is doubted, what its end resets, and putting one right afterwards."""

import json
from http import HTTPStatus
from random import Random

import pytest

from engine import Player
from tabletop.appliance import hotspot
from tabletop.store.evening import mark_in
from tests.tabletop.evenings.groups import (
    BOOK,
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
    play,
    sit_down,
    tell,
)
from tests.tabletop.phones.loopback import eventually, is_listening
from tests.tabletop.stories.sounds import until


@pytest.mark.long
def test_a_date_s_evenings_are_numbered_and_an_empty_one_takes_no_number(table):
    first = play(table, FIRST)
    table.preferences.choose("record", True)
    table.preferences.choose("ride", 30)
    end_the_evening(table)
    assert (table.people.names, table.people.joined, table.preferences.recording) == ({}, set(), False)
    assert table.preferences.options.ride == 30
    end_the_evening(table)
    second = tell(table, SECOND)
    assert evenings(table) == {FRIDAY: [first], f"{FRIDAY}-2": [second]}


def test_a_game_begun_just_after_the_shell_ended_the_evening_is_not_the_next_group_s(table, tabletop):
    play(table, FIRST)
    sit_down(table, FIRST)
    table.store.db.flush()
    tabletop("evening", "end")
    assert eventually(lambda: mark_in(table.store.db).ends)  # but the loop has yet to hear of it
    setup = table.preferences.options.setup(
        tuple(Player(*each) for each in enumerate(FIRST, 1)), Random(1), False
    )
    table.app.table.begin(setup, 0.0, False)
    table.wait(3)
    second = tell(table, SECOND)
    assert [game.id for game in table.evenings.tonight()] == [second]


def test_the_latest_game_with_stories_is_tonight_s_and_got_past_the_writing(table):
    told = play(table, FIRST)
    sit_down(table, FIRST)
    table.hold(1)
    assert (table.view.phase, table.evenings.latest_told()) == ("writing", told)
    table.touch("Menu", "End game", "End it")
    end_the_evening(table)
    assert table.evenings.latest_told() == ""


def test_a_table_that_nobody_has_used_asks_nothing(table, calendar):
    calendar.passes(hours=1)
    calendar.reboots()
    table.restart()
    assert not is_asking(table)


@pytest.mark.long
def test_a_short_break_asks_nothing_even_over_a_boot_if_the_clock_is_set(table, calendar):
    calendar.is_set()
    play(table, FIRST)
    calendar.passes(minutes=25)
    calendar.reboots()
    calendar.is_set()
    table.restart()
    assert (is_asking(table), table.panel(1).name) == (False, FIRST[0])


def test_a_clock_that_is_set_late_ends_no_evening(table, calendar):
    sit_down(table, FIRST)
    calendar.is_set(hours=100)
    assert not is_asking(table)
    calendar.reboots()
    calendar.is_set()
    table.restart()
    assert is_asking(table)


@pytest.mark.long
def test_a_game_outlasts_a_power_cut_of_any_length(table, calendar):
    calendar.is_set()
    game = tell(table, FIRST)
    calendar.reboots()
    calendar.is_set(hours=20)
    table.restart()
    table.touch("Same people", "Carry on")
    finish(table)
    assert (is_asking(table), table.evenings.has(game)) == (False, True)


def test_the_question_outlasts_a_restart_and_a_hold_in_the_lobby_means_new_people(table, calendar):
    sit_down(table, FIRST)
    calendar.passes(minutes=30)
    assert is_asking(table)
    table.restart()
    assert is_asking(table)
    table.hold(4)
    assert (is_asking(table), table.people.names) == (False, {})


def test_a_finger_that_was_on_its_way_as_the_question_came_does_not_answer_it(table, calendar):
    sit_down(table, FIRST)
    calendar.passes(minutes=30)
    until(table, lambda: table.find("New people"))
    table.touch("New people")
    assert (is_asking(table), table.people.name(1)) == (True, FIRST[0])
    table.touch("New people")
    assert (is_asking(table), table.people.names) == (False, {})


def test_the_question_waits_for_somebody_who_is_typing(table, calendar):
    sit_down(table, FIRST)
    table.touch("Name", at=1)
    calendar.passes(minutes=30)
    table.wait(2)
    table.type("X")
    table.touch("Done")
    assert (is_asking(table), table.people.name(1)) == (True, "X")


def test_one_new_name_asks_nothing_and_the_same_people_are_asked_once(table):
    play(table, FIRST)
    sit_down(table, SECOND[:1])
    assert not is_asking(table)
    sit_down(table, SECOND[:2])
    table.touch("Same people")
    assert not is_asking(table)
    tell(table)
    assert list(evenings(table)) == [FRIDAY]


def test_new_names_that_wait_for_approval_ask_too_and_stay_out_of_sight(table):
    play(table, FIRST)
    sit_down(table, FIRST)
    table.preferences.choose("approve_first", True)
    for seat, name in enumerate(SECOND, 1):
        table.parts.moderation.submit(seat, "name", name)
    assert is_asking(table)
    table.touch("New people")
    assert table.people.names == {}


def test_new_people_keep_no_name_that_the_last_group_left_behind(table, calendar):
    play(table, FIRST)
    sit_down(table, ["Lambs"])
    calendar.passes(minutes=10)
    table.people.rename(2, "Owls")
    assert is_asking(table)
    table.touch("New people")
    assert table.people.names == {2: "Owls"}


def test_a_split_withdraws_the_book_that_both_groups_were_given(table):
    play(table, FIRST)
    second = play(table)
    table.touch("History", "Take tonight home")
    assert len(table.parts.sharing.share.games) == 2
    table.evenings.split(second)
    table.wait(0.2)
    assert table.parts.sharing.share is None


def test_ending_with_the_book_keeps_the_address_that_phones_have_and_a_way_back_to_it(table):
    table.parts.sharing.start(play(table, FIRST))
    url = table.parts.sharing.share.url
    end_with_the_book(table)
    table.touch("Close", "Menu", "Take it home")
    assert url in table.dialog.text


@pytest.fixture
def shared(table, room, monkeypatch):
    """An evening has ended with its book on offer, with voices, over the hotspot."""
    monkeypatch.setattr(hotspot, "installed", hotspot.Network.new)
    monkeypatch.setattr(hotspot, "switch", lambda on: setattr(table, "hotspot", on))
    table.restart()
    leave_a_story(table, play(table, FIRST))
    table.touch("Phones", "Turn it on", "Hotspot", "Raise it")
    until(table, lambda: room.switch.guests.roll.hotspot)
    table.touch("Close", "History", "Take tonight home", "Voices", "Close", "Back")
    table.wait(100)
    end_with_the_book(table)
    return table.parts.sharing.share.url


@pytest.mark.long
def test_the_book_and_the_hotspot_last_ten_minutes_more(table, room, shared):
    assert "Open for 10 more minutes." in table.dialog.text
    table.touch("Close")
    table.wait(590)
    book = room.fetch(shared)[2]
    assert (BOOK.encode() in book, b"<audio" in book) == (True, True)
    assert (table.hotspot, room.switch.on) == (True, False)
    table.wait(12)
    until(table, lambda: not table.hotspot)
    assert not is_listening(shared)


@pytest.mark.parametrize(
    "next_group", [lambda table: table.tap(1, 2), lambda table: table.touch("Phones", "Turn it on")]
)
@pytest.mark.long
def test_unless_the_next_evening_begins(table, shared, next_group):
    table.touch("Close")
    next_group(table)
    table.wait(6)
    until(table, lambda: not table.hotspot)
    assert (table.parts.sharing.share, table.books.title(FRIDAY)) == (None, BOOK)


@pytest.mark.long
def test_a_laptop_that_slept_with_a_book_on_offer_wakes_with_none(table, calendar):
    play(table, FIRST)
    table.touch("History", "Take tonight home")
    calendar.passes(hours=6)
    table.wait(1.1)
    assert (table.parts.sharing.share, table.scene.cover) == (None, None)


@pytest.mark.long
def test_the_server_outlasts_an_evening_only_to_say_that_its_code_has_ended(table, room):
    let_phones_in(room)
    url = room.switch.url
    end_the_evening(table)
    room.until(lambda: room.fetch(url)[0] == 404)
    table.wait(5)
    assert not is_listening(url)


@pytest.mark.parametrize(("answer", "recording"), [("Record them", True), ("Not tonight", False)])
def test_with_a_microphone_an_evening_s_first_game_asks_whether_to_record(table, answer, recording):
    table.parts.microphone.found = True
    assert table.start().match is None
    table.touch(answer)
    assert (table.view.phase, table.preferences.recording) == ("writing", recording)
    table.touch("Menu", "End game", "End it")
    table.hold(1)
    table.touch("Menu", "End game", "End it")
    end_the_evening(table)
    assert table.start().dialog.title == "Record the stories?"
    table.hold(1)
    assert (table.view.phase, table.preferences.recording) == ("writing", False)


@pytest.mark.long
def test_a_phone_that_starts_the_game_is_offered_both_answers(table, room):
    table.parts.microphone.found = True
    let_phones_in(room)
    phone = room.seated(1)
    table.tap(2, 3)
    phone.sees("Start the game").press("hold")
    phone.sees("Record them").sees("Not tonight")


def test_an_evening_is_split_dated_and_joined_on_the_screen(table, calendar):
    first = play(table, FIRST)
    table.books.set_title(FRIDAY, BOOK)
    calendar.passes(minutes=10)
    second = play(table)
    table.touch("History", "More", "Split this evening")
    table.touch(table.dialog.items[0].label)
    assert (evenings(table), len(table.dialog.items)) == ({FRIDAY: [first], f"{FRIDAY}-2": [second]}, 1)
    table.touch("More", "Change its date", "+", "Done")
    assert (table.evenings.present, evenings(table)["2027-03-06"]) == ("2027-03-06", [second])
    assert table.store.history.get(second).when == "2027-03-06 08:40"
    assert not table.find("Join it to the one before")
    table.touch("Back", "Earlier evenings")
    table.give_pin()
    table.touch("Tonight", "More", "Join it to the one before", "Join them")
    table.restart()
    assert (table.evenings.present, evenings(table)) == (FRIDAY, {FRIDAY: [first, second]})
    assert table.books.title(FRIDAY) == BOOK


@pytest.mark.long
def test_a_plain_demo_joins_the_present_evening_and_ends_none(table, tabletop, calendar):
    play(table, FIRST)
    table.app.close()
    table.store.close()
    calendar.reboots()
    tabletop("demo", "--headless", "--speed", 0, "--edition", "pitch", "--players", 3)
    table.bench.restart()
    table.boot()
    assert is_asking(table)
    table.touch("Same people")
    assert (len(list(table.evenings.tonight())), table.panel(1).name) == (2, FIRST[0])


@pytest.mark.long
def test_a_phone_keeps_a_vote_that_comes_while_the_table_asks(table, room, calendar):
    let_phones_in(room)
    phone = room.phone()
    vote = json.dumps({"story": "2", "game": table.start().to_voting().match.id})
    calendar.passes(minutes=31)
    assert is_asking(table)
    assert phone.request("do/verdict", vote)[0] == HTTPStatus.LOCKED  # which its page sends again
    table.touch("Same people")
    table.touch("Carry on")
    assert phone.request("do/verdict", vote)[0] == HTTPStatus.OK
