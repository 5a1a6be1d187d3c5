"""`tabletop storybook`."""

from pathlib import Path

import click

from tabletop.cli.output import OUTPUT, paper_option, save
from tabletop.decks.library import Library
from tabletop.errors import BadInput
from tabletop.match.options import Preferences
from tabletop.paths import Paths
from tabletop.store import Saved, Store
from tabletop.storybook.book import make_book


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", required=True, help="A .html or .pdf file.")
@paper_option
@click.option("--tally/--no-tally", default=None, help="By default, as each game was set to show its result.")
@click.pass_obj
def storybook(paths: Paths, ids: tuple[str, ...], output: Path, paper: str, tally: bool | None) -> None:
    """Make a keepsake of the latest evening's stories.

    Or name the games: each ID is a game's, or an evening's date such as 2026-03-14.
    """
    suffix = output.suffix.lower()
    if suffix not in (".html", ".htm", ".pdf"):
        raise BadInput(f"{click.format_filename(output)}: the file's name must end in .html or .pdf")
    with Store(paths.data) as store:
        chosen = {game.id: game for each in ids for game in _games(store, each)}
        games, options = list(chosen.values()) or store.history.evening(), Preferences(store.settings).options
        book = make_book(games, Library(store.db), options.winner_only, tally)
    if suffix == ".pdf":
        from tabletop.storybook.booklet import booklet

        save(output, booklet(book, paper), book.text)
    else:
        from tabletop.storybook.page import web_page

        save(output, web_page(book))


def _games(store: Store, id_or_evening: str) -> list[Saved]:
    if id_or_evening.isprintable() and (evening := store.history.evening(id_or_evening)):
        return evening
    game = store.history.get(id_or_evening)
    if game.view is None:
        raise BadInput(f"The game {id_or_evening} was not played to its end, so it has no stories to keep.")
    return [game]
