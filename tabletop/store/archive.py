"""The file that `tabletop backup` writes: a zip of every record, one to a line, and a word on its format."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from engine import Card, read_game_file
from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.games import GAME, LINES, ORIGIN, lines_in, saved_in
from tabletop.store.names import FORGOTTEN
from tabletop.store.records import GRAVE, Record
from tabletop.store.settings import SETTING

FORMAT = 1
ABOUT, RECORDS = "nanofictionary-backup.json", "records.jsonl"
KINDS = (GAME, LINES, ORIGIN, "card", "tag", SETTING, FORGOTTEN, GRAVE)
MAX_BYTES = 250_000_000  # unpacked: about 30,000 games
UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    KeyError,
    OverflowError,
)


class About(Struct):
    format: int


class Archive(Struct):
    """A backup file's records by kind, and each game's lines by its id."""

    records: dict[str, list[Record]]
    lines: dict[str, list[Record]]


def write_archive(db: Database, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(ABOUT, msgspec.json.encode(About(FORMAT)))
        with archive.open(RECORDS, "w") as member:
            member.writelines(
                msgspec.json.encode(record) + b"\n" for kind in KINDS for record in db.scan(kind)
            )


def read_archive(path: Path) -> Archive:
    """All of it, checked, or BadInput. Nothing in it is ever used as a path."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as opened:
                return _checked(_records(opened))
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        except UNREADABLE:
            file.seek(0)
            ours = ABOUT.encode() in file.read(100)
            cause = (
                "this backup is torn or damaged; try another copy"
                if ours
                else "this is not a file that `tabletop backup` made"
            )
            raise BadInput(f"{path}: {cause}") from None


def _records(opened: zipfile.ZipFile) -> Iterator[Record]:
    if sum(member.file_size for member in opened.infolist()) > MAX_BYTES:
        raise BadInput(f"a backup holds at most {MAX_BYTES // 1_000_000} MB")
    if msgspec.json.decode(opened.read(ABOUT), type=About).format > FORMAT:
        raise BadInput("this backup is from a newer release; upgrade this program")
    if sorted(opened.namelist()) != [ABOUT, RECORDS]:
        raise BadInput("this backup holds files that `tabletop backup` never writes")
    with opened.open(RECORDS) as member:
        yield from (msgspec.json.decode(line, type=Record) for line in member)


def _checked(records: Iterator[Record]) -> Archive:
    archive = Archive({kind: [] for kind in KINDS}, {})
    for record in records:
        (
            record.slot.to_bytes(8, signed=True),
            record.position.to_bytes(4, signed=True),
        )  # or SQLite has no room
        archive.records[record.kind].append(record)
    for record in archive.records[LINES]:
        archive.lines.setdefault(record.parent, []).append(record)
    for record in archive.records[GAME]:
        if saved_in(record).id != record.key:
            raise ValueError("a game under another's id")
        read_game_file("\n".join(lines_in(archive.lines[record.key])))
    for record in archive.records["card"]:
        msgspec.json.decode(record.body, type=Card)
    for record in archive.records[SETTING]:
        msgspec.json.decode(record.body, type=dict[str, str] if record.key == "names" else object)
    return archive
