"""A workbook, read as its CSV would be. Run as a process, it prints each sheet's CSV.

A file of a few kilobytes can spell out a billion cells, and the library makes room for them all before it
gives any. So it runs apart, with a limit on its memory.
"""

import csv
import io
import resource
import sys
import zipfile
from contextlib import suppress
from subprocess import DEVNULL, TimeoutExpired

import msgspec

from tabletop.decks.cells import quoted
from tabletop.decks.csv_file import MAX_BYTES, DeckFile, NoHeader, read_text
from tabletop.errors import BadInput
from tabletop.workers.child import start_child

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED = 10 * MAX_BYTES  # of XML, which spends that much more on the same cells
MAX_MEMORY = 200 << 20
PATIENCE = 60  # seconds
TOO_LARGE = (
    f"This workbook holds more than a deck's {MAX_BYTES // 1_000_000} MB, or has cells far from the rest. "
    "Copy the cards into a new one."
)
UNREADABLE = "This workbook cannot be read. Save it as .xlsx, .ods or CSV, with no password."


def read_workbook(data: bytes, wanted: str | None = None) -> DeckFile:
    """The sheet that is named, or else the first that has a header. Hidden ones come last."""
    sheets, refusal = _sheets_of(data), NoHeader("There are no cards in this workbook.")
    names = [name for name in sheets if wanted is None or name.casefold() == wanted.casefold()]
    if wanted is not None and not names:
        raise BadInput(
            f"There is no sheet {quoted(wanted)} with anything on it, only {_listed(list(sheets))}."
        )
    for name in names:
        try:
            read = read_text(sheets[name])
        except NoHeader as error:
            refusal = error
            continue
        others = _listed([other for other in sheets if other != name])
        note = f"Read the sheet {quoted(name)}, and passed over {others}. --sheet chooses another."
        return DeckFile(read.rows, [note] * bool(others) + read.notes)
    raise refusal


def _listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:12]))


def _sheets_of(data: bytes) -> dict[str, str]:
    with start_child(__name__, stderr=DEVNULL) as child:
        try:
            answer = child.communicate(data, PATIENCE)[0]
        except TimeoutExpired:
            child.kill()
    if child.returncode:  # out of memory, Rust aborts
        raise BadInput(TOO_LARGE)
    sheets: dict[str, str] | str = msgspec.json.decode(answer)
    if isinstance(sheets, str):
        raise BadInput(sheets)
    return sheets


def _unpack(data: bytes) -> dict[str, str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(file := io.BytesIO(data)):
        parts = zipfile.ZipFile(file).infolist()
        if sum(each.file_size for each in parts if each.filename.endswith((".xml", ".bin"))) > MAX_UNPACKED:
            raise MemoryError
    book, sheets, room = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}, MAX_BYTES
    for sheet in sorted(book.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible):
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False):
            if (room := room - writer.writerow(map(_as_text, row))) < 0:
                raise MemoryError
        if text.getvalue().strip(',"\n '):
            sheets[sheet.name] = text.getvalue()
    return sheets


def _as_text(cell: object) -> str:
    """On one line, so that a line's number is its row's."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return " ".join(str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).split())


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    answer: dict[str, str] | str
    try:
        answer = _unpack(sys.stdin.buffer.read())
    except MemoryError:
        answer = TOO_LARGE
    except BaseException as error:  # a panic in Rust is no Exception
        answer = TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    main()
