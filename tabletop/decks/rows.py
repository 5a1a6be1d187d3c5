"""From the rows below a spreadsheet's header to cards, with a note of whatever is passed over or assumed."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine import Card, Kind
from hardware.tags import is_phone
from tabletop.decks import cells
from tabletop.decks.cells import quoted
from tabletop.decks.columns import Columns, holds_tags, plain
from tabletop.decks.library import MAX_CARDS, Entry, clean_title, new_id
from tabletop.errors import BadInput

EXAMPLES = 3
TOO_MANY = f"A deck can have {MAX_CARDS:,} cards."
NOTES = {
    "no copies": "Left out, with 0 copies: {}.",
    "carried": "With no kind of their own, these took the one above: {}.",
    "decimal": "Read as hex: {}. If that is the decimal number printed on a fob, scan the fob instead.",
    "phone": "A phone's ids begin 08 too, and change every time: {}. A fob's does not.",
}

Row = tuple[int, list[str]]  # the line on which it begins, and its cells


class CardRow(Struct, frozen=True):
    line: int
    entry: Entry


class Reading:
    def __init__(self, columns: Columns, rows: Sequence[Row]) -> None:
        self.cards: list[CardRow] = []
        self.faults: list[str] = []
        self._columns, self._rows = columns, rows
        self._noted: dict[str, list[tuple[int, str]]] = {what: [] for what in NOTES}
        self._tagged: dict[str, int] = {}
        self._kind: Kind | None = None
        self._others = self._other_columns()
        self._tags = [
            at
            for at, filled in self._others.items()
            if not columns.grid
            and self._heading(at)
            and holds_tags(self._heading(at), [cell for _, cell in filled])
        ]
        for (line, values), following in zip(rows, [*rows[1:], (0, [])], strict=False):
            try:
                self._read(line, values, following[1])
            except BadInput as error:
                self.faults.append(f"line {line}: {error}")
                if str(error) == TOO_MANY:
                    break

    def notes(self) -> Iterator[str]:
        for at, filled in self._others.items():
            column = f"the column {quoted(self._heading(at))}" if self._heading(at) else f"column {at + 1}"
            if at in self._tags:
                yield from [f"Took tag ids from {column}."] * (plain(self._heading(at)) != "uid")
            elif at - 1 == self._columns.places.get("title"):
                yield f'Passed over {column}: {some(filled)}. If a comma cut a title, put it in "quotes".'
            else:
                yield f"Passed over {column}: {some(filled)}."
        yield from (NOTES[what].format(some(noted)) for what, noted in self._noted.items() if noted)

    def _other_columns(self) -> dict[int, list[tuple[int, str]]]:
        """The filled cells of each column whose heading does not say what it is."""
        known, others = (
            {*self._columns.places.values(), *self._columns.grid},
            dict[int, list[tuple[int, str]]](),
        )
        for line, values in self._rows:
            for at, cell in enumerate(values):
                if cell and at not in known:
                    others.setdefault(at, []).append((line, cell))
        return dict(sorted(others.items()))

    def _heading(self, at: int) -> str:
        return "".join(self._columns.headings[at : at + 1])

    def _cell(self, values: list[str], column: str) -> str:
        at = self._columns.places.get(column, len(values))
        return "".join(values[at : at + 1])

    def _read(self, line: int, values: list[str], following: list[str]) -> None:
        # To the left of the first heading there may be row numbers, but no title's end.
        first = next(at for at, heading in enumerate(self._columns.headings) if heading)
        if stray := next(
            (cell for at, cell in enumerate(values) if cell and at > first and not self._heading(at)), None
        ):
            raise BadInput(
                f"There are more cells than columns: {quoted(stray)} has no heading. "
                'Put a title that has commas in "quotes".'
            )
        for at, kind in self._columns.grid.items():
            if title := "".join(values[at : at + 1]):
                self._add(line, kind, title)
        if not self._columns.grid:
            self._read_card(line, values, following)

    def _read_card(self, line: int, values: list[str], following: list[str]) -> None:
        kind, title, action, copies = (
            self._cell(values, each) for each in ("kind", "title", "action", "copies")
        )
        if kind or not (title and self._kind):
            self._kind = cells.read_kind(kind)
        else:
            self._noted["carried"].append((line, title))
        if kind == "".join(values) and self._cell(following, "title") and not self._cell(following, "kind"):
            return  # it only heads the rows below it
        written = [values[at] for at in self._tags if at < len(values)]
        uids, count = (
            tuple(dict.fromkeys(uid for cell in written for uid in cells.read_uids(cell))),
            cells.read_copies(copies),
        )
        if 1 < count < len(uids):
            raise BadInput(f"There are {len(uids)} tags for {count} copies. Give each copy a row of its own.")
        self._noted["no copies"] += [(line, title or kind)] * (not count)
        self._noted["decimal"] += [(line, uid) for uid in uids if uid.isdigit() and uid in "".join(written)]
        self._noted["phone"] += [(line, cells.spell_uid(uid)) for uid in uids if is_phone(uid)]
        self._check_room(count)
        for copy in range(count):
            self._add(line, self._kind, title, action, uids if count == 1 else uids[copy : copy + 1])

    def _check_room(self, count: int) -> None:
        if len(self.cards) + count > MAX_CARDS:
            raise BadInput(TOO_MANY)

    def _add(self, line: int, kind: Kind, written: str, action: str = "", uids: tuple[str, ...] = ()) -> None:
        self._check_room(1)
        title = clean_title(cells.unguard(written))
        if action and kind != "action":
            raise BadInput(
                f"Only an Action has an action, but this {kind} has {quoted(action)}. "
                'If that is part of the title, put the title in "quotes".'
            )
        does = cells.read_action(action or title or "") if kind == "action" else None
        for uid in uids:
            if self._tagged.setdefault(uid, line) != line:
                raise BadInput(f"The tag {cells.spell_uid(uid)} is also on line {self._tagged[uid]}.")
        self.cards.append(CardRow(line, Entry(Card(new_id(), kind, title, does), uids)))


def some(filled: Sequence[tuple[int, str]]) -> str:
    examples = [f"{quoted(cell)} on line {line}" for line, cell in filled[:EXAMPLES]]
    return ", ".join(examples + [f"and {len(filled) - EXAMPLES:,} more"] * (len(filled) > EXAMPLES))
