"""`tabletop deck`: list, import, export, print and remove."""

from collections import Counter
from pathlib import Path

import click

from tabletop.cli.output import OUTPUT, counted, paper_option, save
from tabletop.decks import seating
from tabletop.decks.cells import quoted
from tabletop.decks.csv_file import CODE_PAGES, MAX_BYTES, DeckFile, read_csv, write_csv
from tabletop.decks.importing import Imported, import_rows
from tabletop.decks.library import Entry, Library, one_line
from tabletop.errors import BadInput, printable
from tabletop.paths import Paths
from tabletop.store import Store
from tabletop.text.fonts import font_advice
from tabletop.text.messages import listed


@click.group(invoke_without_command=True)
@click.pass_context
def deck(ctx: click.Context) -> None:
    """List, import, export and print decks."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


@deck.command("list")
@click.pass_obj
def list_decks(paths: Paths) -> None:
    """List the decks, and how many of their cards have tags."""
    with Store(paths.data) as store:
        decks = Library(store.db).decks()
    longest = max(len(each.name) for each in decks)
    for each in decks:
        click.echo(f"{each.name:{longest}}  {counted(each.cards, 'card'):>11}, {each.tagged} tagged")


@deck.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", metavar="NAME", help="The deck to make or update. By default, the file's name.")
@click.option(
    "--replace", is_flag=True, help="Make the deck exactly the file, even if tags are lost or moved."
)
@click.option("--encoding", metavar="NAME", help="For a file that is not Unicode, such as cp1251.")
@click.option("--sheet", metavar="NAME", help="Of a workbook. By default, the first that has cards.")
@click.pass_obj
def import_deck(
    paths: Paths, file: Path, name: str | None, replace: bool, encoding: str | None, sheet: str | None
) -> None:
    """Make or update a deck from a CSV file or a workbook.

    Its columns are kind,title and, if you like, action,uid,qty. Or it has a column for each kind.
    """
    try:
        read = _read(file, encoding, sheet)
        rows = read.rows
        with Store(paths.data) as store, store.db.exclusive():
            library = Library(store.db)
            name = one_line(file.stem if name is None else name)
            name = _known_as(library, name) or name
            outcome = import_rows(library, name, rows, replace)
            counts = Counter(entry.card.kind for entry in library.deck(name))
    except BadInput as error:
        raise BadInput(*(f"{click.format_filename(file)}: {line}" for line in error.lines)) from None
    click.echo(_report(name, len(rows), outcome))
    click.echo(f"It has {seating.by_kind(counts)}.")
    titles = [row.entry.card.title or "" for row in rows]
    if read.guessed:
        example = next((f", which gives {quoted(title)}" for title in titles if not title.isascii()), "")
        click.echo(
            f"It was read as {CODE_PAGES[read.guessed]} text ({read.guessed}), a guess{example}. "
            "If that is wrong, import it again with --encoding, such as cp1252, cp1251 or mac_roman."
        )
    for note in filter(None, [*read.notes, seating.advice(counts), font_advice(" ".join(titles))]):
        click.echo(f"tabletop: {printable(note)}", err=True)


def _read(file: Path, encoding: str | None, sheet: str | None) -> DeckFile:
    from tabletop.decks.workbook import SIGNATURES, read_workbook

    with file.open("rb") as opened:
        data = opened.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"A deck's file can be {MAX_BYTES // 1_000_000} MB at most.")
    if data.startswith(SIGNATURES):
        return read_workbook(data, sheet)
    if sheet is not None:
        raise BadInput("--sheet is for a workbook, and this is text.")
    return read_csv(data, encoding)


@deck.command("export")
@click.argument("name")
@click.option("-o", "--output", type=OUTPUT, metavar="FILE", help="Write a file, marked as UTF-8 for Excel.")
@click.pass_obj
def export_deck(paths: Paths, name: str, output: Path | None) -> None:
    """Print a deck as CSV."""
    with Store(paths.data) as store:
        library = Library(store.db)
        sheet = write_csv(library.deck(_existing(library, name)))
    if output:
        save(output, sheet.encode("utf-8-sig"))
    else:
        click.echo(sheet.encode(), nl=False)


@deck.command("print")
@click.argument("name")
@click.option("-o", "--output", type=OUTPUT, metavar="FILE.pdf", required=True)
@paper_option
@click.option("--backs/--no-backs", default=True, help="Leave the backs out to print on one side.")
@click.option("--tag-circle/--no-tag-circle", default=True, help="Leave it out if the cards get no stickers.")
@click.pass_obj
def print_deck(paths: Paths, name: str, output: Path, paper: str, backs: bool, tag_circle: bool) -> None:
    """Make a print-and-play PDF, with all the extra cards."""
    from tabletop.decks.printing import deck_pdf

    if output.suffix.lower() != ".pdf":
        raise BadInput(f"{click.format_filename(output)}: the file's name must end in .pdf")
    with Store(paths.data) as store:
        library = Library(store.db)
        name = _existing(library, name)
        entries = library.deck(name)
    save(
        output, deck_pdf(name, [entry.card for entry in entries], paper, backs, tag_circle), _titles(entries)
    )


@deck.command("remove")
@click.argument("name")
@click.confirmation_option(prompt="Forget this deck and its tags?")
@click.pass_obj
def remove_deck(paths: Paths, name: str) -> None:
    """Forget a deck and its tags. The stories told with it stay."""
    with Store(paths.data) as store:
        library = Library(store.db)
        library.replace(_existing(library, name), [])


def _known_as(library: Library, name: str) -> str | None:
    wanted = one_line(name).casefold()
    return next((each.name for each in library.decks() if each.name.casefold() == wanted), None)


def _existing(library: Library, name: str) -> str:
    if known := _known_as(library, name):
        return known
    names = listed(f'"{each.name}"' for each in library.decks())
    raise BadInput(f'There is no deck called "{one_line(name)}", only {names}.')


def _titles(entries: list[Entry]) -> str:
    return " ".join(entry.card.title or "" for entry in entries)


def _report(name: str, cards: int, outcome: Imported) -> str:
    changes = {"new": outcome.added, "changed": outcome.changed, "removed": outcome.removed}
    summary = ", ".join(f"{number} {what}" for what, number in changes.items() if number)
    report = f'Imported {counted(cards, "card")} into "{name}": {summary or "nothing changed"}.'
    if outcome.moved_tags:
        report += f" Moved {counted(outcome.moved_tags, 'tag')} from another deck."
    if outcome.kept:
        report += (
            f" Kept {counted(outcome.kept, 'tagged card')} that the file lacks; --replace removes those."
        )
    return report
