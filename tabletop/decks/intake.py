"""A file becomes a deck, for the shell and the host's page alike."""

from collections import Counter

from tabletop.decks import seating
from tabletop.decks.cells import quoted
from tabletop.decks.csv_file import CODE_PAGES, MAX_BYTES, DeckFile, read_csv
from tabletop.decks.importing import Imported, import_rows
from tabletop.decks.library import Library, one_line
from tabletop.decks.workbook import SIGNATURES, read_workbook
from tabletop.errors import BadInput
from tabletop.store import Store
from tabletop.text.fonts import font_advice
from tabletop.text.messages import counted


def import_file(
    store: Store,
    data: bytes,
    name: str,
    replace: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
) -> tuple[list[str], list[str]]:
    """Returns what it made, and its notes."""
    read, library = _read(data, encoding, sheet), Library(store.db)
    with store.db.exclusive():
        name = library.known_as(name) or one_line(name)
        outcome = import_rows(library, name, read.rows, replace)
        counts = Counter(entry.card.kind for entry in library.deck(name))
    said = [_report(name, len(read.rows), outcome), f"It has {seating.by_kind(counts)}."]
    titles = [row.entry.card.title or "" for row in read.rows]
    if read.guessed:
        example = next((f", which gives {quoted(title)}" for title in titles if not title.isascii()), "")
        others = ", ".join(each for each in (*CODE_PAGES, "cp1251") if each != read.guessed)
        said.append(
            f"It was read as {CODE_PAGES[read.guessed]} text ({read.guessed}), a guess{example}. If that is "
            f"wrong, save it as CSV UTF-8, or give --encoding: {others} or mac_roman."
        )
    return said, list(filter(None, [*read.notes, seating.advice(counts), font_advice(" ".join(titles))]))


def _read(data: bytes, encoding: str | None, sheet: str | None) -> DeckFile:
    if len(data) > MAX_BYTES:
        raise BadInput(f"A deck's file can be {MAX_BYTES // 1_000_000} MB at most.")
    if data.startswith(SIGNATURES):
        return read_workbook(data, sheet)
    if sheet is not None:
        raise BadInput("--sheet is for a workbook, and this is text.")
    return read_csv(data, encoding)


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
