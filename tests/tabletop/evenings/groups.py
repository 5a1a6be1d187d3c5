"""What two groups do at a table."""

from engine import Begin, End, Finish, Skip
from tabletop.controls.presses import BOUNCE
from tests.tabletop.screen.tour import give

FIRST, SECOND = ("Wilhelmina", "Bartholomew", "Evangeline"), ("Al", "Bea", "Cyrus")
TITLE, WORDS, BOOK = "Quokka", "A zyzzyva sued.", "Marmalade"
FRIDAY = "2026-03-06"


def sit_down(table, names):
    for seat, name in enumerate(names, 1):
        table.people.rename(seat, name)
    table.wait(0.1)
    table.tap(*(seat for seat in (1, 2, 3) if seat not in table.people.joined))


def tell(table, names=()):
    """Plays a game as far as its vote, and returns its id."""
    sit_down(table, names)
    table.hold(1)
    return tell_the_stories(table)


def tell_the_stories(table):
    table.draw()
    give(table, *map(Finish, (1, 2, 3)))
    give(table, *(move(seat) for seat in (1, 2, 3) for move in (Begin, End)))
    return table.match.id


def finish(table):
    """Plays the rest of it, and goes back to the lobby."""
    while table.view.phase != "over":
        give(table, Skip(table.view.phase))
    table.wait(16)
    table.hold(1)
    assert table.match is None


def play(table, names=()):
    game = tell(table, names)
    finish(table)
    return game


def leave_a_story(table, game):
    table.stories.edit(game, 1, title=TITLE, words=WORDS)
    table.stories.replace_recording(game, 2, bytes(8000))
    table.books.set_title(table.evenings.present, BOOK)


def end_the_evening(table):
    table.touch("Menu", "End the evening")
    table.touch("No finale or book" if table.evenings.present else "End it")


def end_with_the_book(table):
    table.touch("Menu", "End the evening", "End it")
    table.wait(1)
    table.tap(1)


def let_phones_in(room):
    room.table.touch("Phones", "Turn it on", "Close")
    room.until(lambda: room.switch.server.up)


def is_asking(table):
    """The table looks once a second, and takes no answer in the question's first moment."""
    table.wait(1.1 + BOUNCE)
    return getattr(table.scene.centre, "title", "") == "Same people?"


def evenings(table):
    """Each evening's games, by its id."""
    history = table.store.history
    return {id: [game.id for game in history.evening(id)] for id in history.evenings()}


def of_the_first(*seen):
    """Whatever is the first group's in those."""
    text = repr(seen).casefold()
    return [each for each in (*FIRST, TITLE, "zyzzyva", BOOK) if each.casefold() in text]
