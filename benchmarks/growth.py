"""Whether time and memory grow faster than the job: each is done at its usual size, and at ten times that."""

import tempfile
import time
import tracemalloc
from pathlib import Path

import engine as e
from benchmarks.saved import finished_game
from tabletop.decks.csv_file import read_csv
from tabletop.decks.importing import import_rows
from tabletop.decks.library import Library
from tabletop.decks.printing import deck_pdf
from tabletop.store import Store
from tabletop.stories.shelf import Shelf
from tabletop.storybook.book import make_book
from tabletop.storybook.booklet import booklet
from tabletop.storybook.page import web_page

SETUP = e.Setup(edition="classic", players=tuple(e.Player(seat, "P") for seat in range(1, 7)))


def long_game(size, journal):
    game = journal.begin(SETUP)
    for command in [e.Ready(1, at=0), *[e.Ready(2, at=0), e.Unready(2, at=0)] * (size // 2)]:
        game = game.apply(command)
        journal.record(command, game)
    return game


def commands(store, times):
    return lambda: long_game(300 * times, store.journal)


def undo(store, times):
    """The worst undo: of the game's very first move."""
    game = long_game(300 * times, store.journal)
    return lambda: game.apply(e.Undo(1))


def deck(store, times):
    rows = "".join(
        f"setting,Room number {n},,04:00:00:00:00:{n // 256:02X}:{n % 256:02X}\n" for n in range(120 * times)
    )

    def job():
        library = Library(store.db)
        import_rows(library, "rooms", read_csv(f"kind,title,action,uid\n{rows}".encode()).rows)
        deck_pdf("rooms", [entry.card for entry in library.deck("rooms")])

    return job


def storybook(store, times):
    store.merge(finished_game(number) for number in range(4 * times))

    def job():
        book = make_book(store.history.games(), Shelf(store))
        return web_page(book), booklet(book, "a4")

    return job


def imports(store, times):
    """Games with no id, and all with one set-up."""
    files = [read(SETUP, e.Ready(1), e.Tick(at=n), e.Ready(2)) for n in range(100 * times)]
    return lambda: import_into_a_new_folder(files)


def extra_field(store, times):
    line = e.encode_line(SETUP)[:-1] + ',"extra":[' + ",".join(["{}"] * 30_000 * times) + "]}"
    return lambda: import_into_a_new_folder([e.read_game_file(line)])


def read(*lines):
    return e.read_game_file("\n".join(map(e.encode_line, lines)))


def import_into_a_new_folder(files):
    with tempfile.TemporaryDirectory() as data, Store(Path(data)) as store:
        store.merge(files)
        store.history.games()


def cost(prepare, times):
    with Store(None) as store:
        job, seconds = prepare(store, times), []
        for _ in range(3):
            started = time.process_time()
            job()
            seconds.append(time.process_time() - started)
        tracemalloc.start()
        job()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return min(seconds), peak


def growth():
    """Each figure is the cost for one unit of work at ten times the size, against that at the usual size."""
    ratios = {}
    for prepare in (commands, undo, deck, storybook, imports, extra_field):
        for name, usual, large in zip(("time", "memory"), cost(prepare, 1), cost(prepare, 10), strict=True):
            ratios[f"{prepare.__name__}_{name}"] = large / usual / 10
    return {"ours": max(ratios.values()) * 10, "baseline": 10, "ratio": max(ratios.values()), **ratios}
