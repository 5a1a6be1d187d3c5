"""A deck as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from engine import Card
from tabletop.decks import cells
from tabletop.decks.decoding import decode
from tabletop.decks.library import MAX_CARDS, Entry, clean_title, new_id, one_line
from tabletop.errors import BadInput

COLUMNS = ("kind", "title", "action", "uid")
MAX_BYTES = 5_000_000
HEADER_WITHIN = 50


class CardRow(Struct, frozen=True):
    line: int
    entry: Entry


def write_csv(entries: Iterable[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    for entry in entries:
        card = entry.card
        uids = " ".join(map(cells.spell_uid, entry.uids))
        writer.writerow((card.kind, cells.guard(card.title or ""), card.action, uids))
    return text.getvalue()


def read_csv(data: bytes, encoding: str | None = None) -> list[CardRow]:
    """Every card of the file, each with a fresh id, or the first thing wrong with it."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"A deck's file can be {MAX_BYTES // 1_000_000} MB at most.")
    lines = io.StringIO(decode(data, encoding))
    header_line, delimiter, header = _find_header(lines)
    rows: list[CardRow] = []
    for line, values in _records(lines, delimiter, header_line):
        if len(rows) == MAX_CARDS:
            raise BadInput(f"line {line}: A deck can have {MAX_CARDS:,} cards.")
        try:
            if _column_names(values) != header:
                rows.append(CardRow(line, _entry(_by_column(header, values))))
        except BadInput as error:
            raise BadInput(f"line {line}: {error}") from None
    if not rows:
        raise BadInput("There are no cards below the header.")
    _check_tags_differ(rows)
    return rows


def _find_header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The header also settles the delimiter, which titles full of commas would hide from a sniffer."""
    for line, text in enumerate(islice(lines, HEADER_WITHIN), 1):
        for delimiter in ",;\t|":
            header = _column_names(next(csv.reader([text[:100_000]], delimiter=delimiter), []))
            if "kind" in header and "title" in header:
                for column in COLUMNS:
                    if header.count(column) > 1:
                        raise BadInput(f"line {line}: There are two {column} columns.")
                return line, delimiter, header
    raise BadInput(f"line 1: There is no header with kind and title. Begin the file with {','.join(COLUMNS)}")


def _column_names(values: list[str]) -> list[str]:
    names = [value.strip().strip("\"'#").strip().lower() for value in values]
    return [name[:-1] if name.endswith("s") and name[:-1] in COLUMNS else name for name in names]


def _records(lines: Iterable[str], delimiter: str, offset: int) -> Iterator[tuple[int, list[str]]]:
    """Rows that hold something, each with the line on which it begins."""
    # Strictness catches a quote left open, which would swallow the cards after it, but it also
    # objects to spaces after a closing quote.
    padding = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    trimmed = (padding.sub("", text) for text in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = offset + 1
    try:
        for values in reader:
            if "".join(values).strip() and not _is_remark(values):
                yield line, values
            line = offset + reader.line_num + 1
    except csv.Error as error:
        cause = "A cell is far too long" if "limit" in str(error) else "A quotation mark is out of place"
        raise BadInput(
            f'line {line}: {cause}. Put the whole cell in "quotes", and double any inside it.'
        ) from None


def _is_remark(values: list[str]) -> bool:
    """A title such as "#1 fan" may come first in its row, but then a kind follows it."""
    return values[0].startswith(("#", "```")) and not any(cells.named(value, cells.KINDS) for value in values)


def _by_column(header: list[str], values: list[str]) -> dict[str, str]:
    if "".join(values[len(header) :]).strip():
        raise BadInput('There are more cells than columns. Put a title that has commas in "quotes".')
    found = {name: one_line(value) for name, value in zip(header, values, strict=False) if name in COLUMNS}
    return dict.fromkeys(COLUMNS, "") | found


def _entry(row: dict[str, str]) -> Entry:
    kind = cells.read_kind(row["kind"])
    title = clean_title(cells.unguard(row["title"]))
    if row["action"] and kind != "action":
        raise BadInput(
            f"Only an Action has an action, but this {kind} has {cells.quoted(row['action'])}. "
            'If that is part of the title, put the title in "quotes".'
        )
    action = cells.read_action(row["action"] or title or "") if kind == "action" else None
    return Entry(Card(id=new_id(), kind=kind, title=title, action=action), cells.read_uids(row["uid"]))


def _check_tags_differ(rows: list[CardRow]) -> None:
    seen: dict[str, int] = {}
    for row in rows:
        for uid in row.entry.uids:
            if seen.setdefault(uid, row.line) != row.line:
                raise BadInput(
                    f"line {row.line}: The tag {cells.spell_uid(uid)} is also on line {seen[uid]}."
                )
