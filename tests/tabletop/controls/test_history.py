import urllib.request

import pytest
from msgspec.structs import replace

from tabletop.config import Share
from tabletop.storybook.booklet import booklet
from tabletop.storybook.page import web_page
from tests.tabletop.pdfs import pages_of, words_on


@pytest.fixture
def table(open_table, tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.storybook.share.local_address", lambda: "127.0.0.1")
    table = open_table(folder=tmp_path)
    table.app.table.rename(1, "Wilhelmina")
    return table.start().to_the_end()


def to_history(table):
    table.hold(1)
    table.touch("History")


def test_history_shows_the_games_their_stories_and_tonight_s_wins(table):
    to_history(table)
    assert table.sheet.text == "Tonight's wins: Wilhelmina (1)"
    table.touch("Wilhelmina won", "Orange")
    assert table.sheet.title == "Orange's story"


def test_a_name_deleted_on_the_screen_is_in_no_file(table, tmp_path):
    to_history(table)
    table.touch("Delete a name", "Wilhelmina", "Delete it")
    assert table.sheet.items[0].label == "Someone won"
    table.touch("Back")
    table.app.table.rename(2, "Bo")
    assert table.panel(1).name == "Blue"
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"Wilhelmina" in file.read_bytes()]


def test_a_game_is_deleted_for_good(table):
    to_history(table)
    table.touch("Wilhelmina won", "Delete", "Delete it")
    assert (table.sheet.items, len(table.store.history.games())) == ((), 0)


def test_take_it_home_shows_the_code_of_a_book_that_a_phone_can_open(table):
    table.touch("Take it home")
    share = table.app.table.share
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(share.url, timeout=30) as page:
        assert "Wilhelmina" in page.read().decode()
    modules = share.qr
    table.wait(1.1)
    assert table.sheet.figure.modules == modules != ()
    table.touch("Close", "Take it home")
    assert table.app.table.share is share
    table.touch("Stop sharing")
    assert not share.running


def test_with_no_network_or_sharing_turned_off_it_names_the_command(table, monkeypatch):
    monkeypatch.setattr("tabletop.storybook.share.local_address", lambda: None)
    table.touch("Take it home")
    assert "not on a network. Run `tabletop storybook" in table.sheet.text
    table.app.table.config = replace(table.config, share=Share(enabled=False))
    table.touch("OK", "Take it home")
    assert "turned off" in table.sheet.text


@pytest.mark.parametrize("winner_only", [False, True])
def test_the_book_shows_no_more_of_the_result_than_the_table_does(table, winner_only):
    table.app.table.choose("winner_only", winner_only)
    table.touch("Take it home")
    book = table.app.table.shared
    for text in (web_page(book).decode(), " ".join(map(words_on, pages_of(booklet(book))))):
        assert ("the tally<" in text.lower() or "THE TALLY" in text, "Winner" in text) == (
            not winner_only,
            True,
        )
