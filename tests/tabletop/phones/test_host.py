"""The host's page."""

import io
import json
import re
import zipfile

import pytest

from tabletop.services import Services
from tabletop.store import Store
from tests.tabletop.pdfs import pages_of, words_on

DECK = "\ufeffKind;Title\r\nCharacter;A <b>bold</b> goose\r\nSetting;A lift\r\n".encode()


def test_nothing_of_it_opens_without_the_pin(room):
    phone = room.phone("host")
    assert "What was typed" not in phone.text
    assert phone.do("host/option", option="edition", value=1) == "That is for the host. Give the PIN first."
    assert room.table.preferences.options.edition == "classic"
    assert {phone.request(f"host/{what}")[0] for what in ("decks", "stories", "backup", "sound")} == {302}
    assert phone.upload(DECK)[0] == 403
    assert phone.request("do/host/edit", '{"game": "any", "seat": "1"}')[0] == 403


def test_the_table_shows_its_pin_on_request_but_never_one_from_the_config(open_room):
    for room, shown in ((open_room(), True), (open_room(host_pin="424242"), False)):
        pin, wall = room.table.parts.pin.digits, room.phone("room")
        room.table.touch("Phones", "For the host")
        assert (pin in room.table.dialog.text, pin in "".join(wall.open("room").received)) == (shown, False)


def test_options_names_pause_and_undo(room):
    table, host = room.table, room.host()
    assert host.do("host/option", option="ride", value=0) == host.do("host/name", seat=2, name="Bo") == ""
    table.start().draw()
    assert (table.game.setup.ride, table.view.seats[2].name) == (30, "Bo")
    assert (host.do("host/pause", paused="true"), table.match.paused) == ("", True)
    host.do("host/pause", paused="false")
    table.hold(1)
    mark = host.open("host").field("do/host/undo", "mark")
    assert (host.do("host/undo", mark=mark), table.view.order) == ("", ())
    assert "moved on" in host.do("host/undo", mark=mark)


def test_for_a_class_what_is_typed_waits_for_the_host(open_room):
    room = open_room(host_pin="424242")
    table, host, wall, pupil = room.table, room.host(), room.phone("room"), room.seated(1, "Rude")
    pupil.sees("The host will look")
    assert host.do("host/strike", id=host.sees("Rude").field("do/host/strike", "id")) == ""
    pupil.do("seat/name", name="Polite")
    assert table.panel(1).name == "Blue"
    row = host.sees("Polite").field("do/host/approve", "id")
    host.do("host/approve", id=row)
    wall.sees("Polite")
    host.do("host/strike", id=row)
    assert (table.panel(1).name, "Rude" in "".join(wall.received)) == ("Blue", False)


def test_a_deck_is_uploaded_edited_and_printed(room):
    host = room.host()
    assert "Class 4" in host.upload(DECK, "Class 4.csv")[1]
    page = host.request("host/deck?name=Class+4")[2].decode()
    assert "A &lt;b&gt;bold" in page
    goose, lift = dict.fromkeys(re.findall('name="card" value="(.*?)"', page))
    host.do("host/retitle", card=goose, title="A shy goose")
    host.do("host/remove-card", card=lift)
    host.do("host/add-card", name="Class 4", kind="problem", title="Hiccups")
    assert [each.card.title for each in room.table.decks.deck("Class 4")] == ["A shy goose", "Hiccups"]
    pdf = host.request("host/deck-file?name=Class+4&as=a4")[2]
    assert "Hiccups" in " ".join(map(words_on, pages_of(pdf)))
    for text, how, cause in ((b"villain,X", "add", "villain"), (b"setting,X", "replace", "would go")):
        status, refusal = host.upload(b"kind,title\n" + text, "Class 4.csv", how)
        assert (status, cause in refusal, len(room.table.decks.deck("Class 4"))) == (409, True, 2)


def test_stories_are_read_heard_edited_downloaded_and_deleted(room):
    table, host = room.table, room.host()
    game, stories = table.start().to_voting().game.setup.id, table.stories
    stories.replace_recording(game, 1, bytes(32_000))
    table.touch("Menu", "Skip", "Skip it")
    assert host.do("host/edit", game=game, seat=1, title="Up", words="It rose.") == "Saved."
    assert b"It rose." in host.request("host/stories")[2]
    assert host.request(f"host/sound?game={game}&seat=1", Range="bytes=0-1")[0] == 206
    for voices in ("", "&voices=true"):
        book = host.request(f"host/storybook?game={game}&as=stories.html{voices}")[2]
        assert (b"It rose." in book, b"<audio" in book) == (True, bool(voices))
    assert host.do("host/delete-story", game=game, seat=1) == "Deleted."
    assert b"It rose." not in host.request("host/stories")[2]
    assert host.request(f"host/sound?game={game}&seat=1")[0] == 404


def test_a_backup_needs_a_yes_at_the_table_once_and_no_game(room):
    table, host, other = room.table, room.owner(), room.owner()
    assert host.request("host/backup")[0] == 409
    host.do("host/ask-backup")
    table.touch("Allow it")
    assert other.request("host/backup")[0] == 409
    archive = zipfile.ZipFile(io.BytesIO(host.request("host/backup")[2]))
    assert (archive.testzip(), bool(archive.namelist()), host.request("host/backup")[0]) == (None, True, 409)
    host.do("host/ask-backup")
    table.touch("Allow it")
    table.start()
    assert (host.request("host/backup")[0], host.do("host/ask-backup")[:17]) == (409, "Not during a game")


def test_a_name_struck_in_a_game_is_out_of_sight_for_the_rest_of_it(room):
    table, host, _pupil = room.table, room.host(), room.seated(1, "Rude")
    table.tap(2, 3)
    table.hold(2)
    host.do("host/strike", id=host.sees("Rude").field("do/host/strike", "id"))
    room.restart()
    table.tap(2)
    assert "Rude" not in repr(table.scene)
    table.to_voting()
    assert ("Rude" in repr(table.scene) + room.phone("room").page, table.panel(1).name) == (False, "Blue")
    table.touch("Menu", "Skip", "Skip it")
    table.wait(16)
    table.touch("Take it home")
    assert "Rude" not in repr(table.parts.sharing.share.book)


def test_a_struck_name_stays_out_of_sight_after_a_restart_with_phones_off(room):
    table, host, _pupil = room.table, room.host(), room.seated(1, "Rude")
    table.tap(2, 3)
    table.hold(2)
    host.do("host/strike", id=host.sees("Rude").field("do/host/strike", "id"))
    table.touch("Menu", "Phones", "Turn it off")
    table.restart(listen=None)
    assert ("Rude" in repr(table.scene), table.panel(1).name) == (False, "Blue")


def told_by(room, name):
    return room.play_with(name), room.table.to_voting().game.setup.id


def test_neither_a_title_nor_a_late_strike_erases_words_that_were_saved_meanwhile(room):
    host, (pupil, game), stories = room.host(), told_by(room, "Ana"), room.table.stories
    pupil.do("seat/story", words="A rude bit.")
    row = host.sees("A rude bit.").field("do/host/strike", "id")
    host.do("host/edit", game=game, seat=1, title="Up")
    room.table.wait(2)
    assert stories.record(game, 1).words == "A rude bit."
    host.do("host/edit", game=game, seat=1, words="A polite bit.")
    room.table.wait(2)
    host.do("host/strike", id=row)
    assert stories.record(game, 1).words == "A polite bit."
    pupil.sees("The host has struck")


@pytest.mark.long
def test_a_story_can_still_be_saved_and_taken_home_when_somebody_has_ended_the_game(room):
    table, (phone, game) = room.table, told_by(room, "Ana")
    table.touch("Menu", "Skip", "Skip it")
    table.wait(16)
    table.touch("Take it home", "Close")
    table.hold(2)
    phone.sees("Your story in game 1")
    assert phone.do("seat/story", game=game, title="Up", words="It rose.") == ""
    kept = table.stories.record(game, 1)
    assert (kept.title, kept.words, table.parts.sharing.share.url in phone.page) == (
        "Up",
        "It rose.",
        True,
    )
    assert room.seated(2).do("seat/story", game=game, words="Mine.") == ""
    assert (table.stories.record(game, 1).words, table.stories.record(game, 2).words) == ("It rose.", "Mine.")
    room.seated(1).sees("It rose.")
    assert phone.do("seat/story", words="Still mine.") == "That is not on offer now."


def to_the_lobby(table):
    table.touch("Menu", "Skip", "Skip it")
    table.wait(16)
    table.hold(2)
    assert table.match is None


@pytest.mark.long
def test_a_deleted_game_leaves_the_host_s_pages_and_takes_no_more_words(room, tmp_path):
    table, host, (phone, game) = room.table, room.host(), told_by(room, "Ana")
    assert phone.do("seat/story", game=game, words="It rose.") == ""
    to_the_lobby(table)
    phone.sees("Your story in game 1")
    host.sees("It rose.")
    assert b"It rose." in host.request("host/stories")[2]
    with Store(tmp_path / "here") as elsewhere:
        Services(elsewhere).stories.delete_game(game)
    table.wait(2)
    room.until(lambda: "It rose." not in host.text + phone.text)
    assert ("Your story in game 1" in phone.text, game.encode() in host.request("host/stories")[2]) == (
        False,
        False,
    )
    assert (
        phone.do("seat/story", game=game, title="Zyzzyva", words="Zyzzyva.") == "That story has been deleted."
    )
    assert host.do("host/edit", game=game, seat=1, words="Zyzzyva.") == "That story has been deleted."
    assert host.do("host/delete-story", game=game, seat=1) == "That story has been deleted."
    assert (table.stories.record(game, 1).words, "Zyzzyva" in host.open("host").text) == (None, False)
    assert not [name for name, content in files_in(tmp_path / "here").items() if b"Zyzzyva" in content]


def files_in(folder):
    """Every file but SQLite's index of its log, in which a reader marks its place."""
    files = (each for each in folder.rglob("*") if each.is_file() and not each.name.endswith("-shm"))
    return {each.relative_to(folder): each.read_bytes() for each in files}


@pytest.mark.long
def test_the_web_process_only_reads_and_the_backup_that_it_streams_restores(
    own_process, room, tabletop, tmp_path, capsys
):
    table, host, (_phone, game) = room.table, room.owner(), told_by(room, "Ana")
    table.stories.replace_recording(game, 1, bytes(32_000))
    host.do("host/edit", game=game, seat=1, words="It rose.")
    host.do("host/add-card", name="Geese", kind="character", title="A goose")
    to_the_lobby(table)
    table.parts.sharing.start(game)
    host.do("host/ask-backup")
    table.touch("Allow it")
    table.wait(10)
    before = files_in(tmp_path / "here")
    pages = (
        "decks",
        "deck?name=Geese",
        "deck-file?name=Geese&as=csv",
        "stories",
        f"sound?game={game}&seat=1",
    )
    for path in (*pages, f"storybook?game={game}&as=stories.html"):
        assert host.request(f"host/{path}")[0] == 200
    assert b"It rose." in room.fetch(table.parts.sharing.share.url)[2]
    (tmp_path / "table.zip").write_bytes(host.request("host/backup")[2])
    assert files_in(tmp_path / "here") == before
    capsys.readouterr()
    tabletop("restore", tmp_path / "table.zip", data="there")
    ana = next(
        each for each in json.loads(tabletop("stories", "list", "--json", data="there")) if each["seat"] == 1
    )
    assert (ana["author"], ana["words"], bool(ana["audio"])) == ("Ana", "It rose.", True)
    assert "A goose" in tabletop("deck", "export", "Geese", data="there")


def test_a_juror_who_was_removed_is_told_so_and_can_be_let_back_in(room):
    host, juror = room.host(), room.phone()
    host.do("host/remove", phone=(phone := host.sees("1 listener").field("do/host/remove", "phone")))
    juror.sees("taken out of the vote")
    assert host.sees("removed").do("host/let-in", phones=phone) == ""
    assert room.table.parts.jury.standings(None) == {phone: "juror"}


def test_deleting_a_name_that_is_nowhere_says_so(room):
    host = room.host()
    assert b"That name is not here" in host.request("host/forget?name=Zyzzyva")[2]
    assert host.do("host/forget-name", name="Zyzzyva") == "Nothing was chosen, so nothing was deleted."
