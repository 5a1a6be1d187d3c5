"""Deleting a game or a name for good: from the rows, then from every byte of the folder."""

from collections.abc import Iterator

from tabletop.errors import BadInput
from tabletop.store.backup import back_up
from tabletop.store.database import Database
from tabletop.store.eraser import Eraser
from tabletop.store.schema import Statement
from tabletop.store.settings import putting
from tabletop.store.trouble import BUSY, TROUBLE, cause

# A setting that is committed with the deletion, so that a power cut cannot leave the job half done.
UNSCRUBBED = "unscrubbed"
ON_THE_TABLE = "That game is still on the table. Go back to the lobby first."
GAMES_AT_ONCE = 100


def delete_game(db: Database, game_id: str) -> None:
    if db.read("SELECT 1 FROM on_table WHERE game = ?", (game_id,)):
        raise BadInput(ON_THE_TABLE)
    _require_sound(db)
    db.write(
        ("DELETE FROM commands WHERE game = (SELECT seq FROM games WHERE id = ?)", (game_id,)),
        ("DELETE FROM games WHERE id = ?", (game_id,)),
        putting(UNSCRUBBED, True),
    )
    scrub(db)


def forget_name(db: Database, name: str) -> None:
    if not name.strip():
        raise BadInput("Give the name that is to be forgotten.")
    _require_sound(db)
    eraser = Eraser(name)
    db.write(*_games(db, eraser), *_settings(db, eraser), *_cards(db, eraser), putting(UNSCRUBBED, True))
    scrub(db)


def scrub(db: Database) -> None:
    """Finishes a deletion, if one is due. Free pages, the WAL and the copies still hold what was deleted."""
    if db.in_memory_only or not db.read("SELECT 1 FROM settings WHERE key = ?", (UNSCRUBBED,)):
        return
    try:
        with db.on_disk() as disk:
            disk.folder.remove_copies()  # a damaged file cannot be edited, so it goes too
            journal = disk.open()
            journal.execute("VACUUM")
            if journal.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise OSError(BUSY)
            journal.execute("DELETE FROM settings WHERE key = ?", (UNSCRUBBED,))
    except TROUBLE as error:
        raise BadInput(f"Deleted, but traces stay until the next start: {cause(error)}.") from None
    finally:
        back_up(db)


def _require_sound(db: Database) -> None:
    """Mending comes first, as afterwards it would bring back from the backup what was deleted."""
    db.verify()
    if db.trouble:
        raise BadInput(f"Nothing can be deleted while {db.trouble}.")


def _games(db: Database, eraser: Eraser) -> Iterator[Statement]:
    sql = """SELECT seq, id IN (SELECT game FROM on_table), setup, view,
                    (SELECT group_concat(line) FROM commands WHERE game = seq)
             FROM games WHERE seq > ? ORDER BY seq LIMIT ?"""
    seq = 0
    while page := db.read(sql, (seq, GAMES_AT_ONCE)):
        for seq, on_table, setup, view, commands in page:
            if not eraser.may_be_in(f"{setup}{view}{commands}"):
                continue
            changes = list(_game(db, eraser, seq, setup, view))
            if changes and on_table:
                raise BadInput(ON_THE_TABLE)
            yield from changes


def _game(db: Database, eraser: Eraser, seq: int, setup: str, view: str | None) -> Iterator[Statement]:
    erased = eraser.setup(setup), view and eraser.json(view)
    if erased != (setup, view):
        yield "UPDATE games SET setup = ?, view = ? WHERE seq = ?", (*erased, seq)
    for number, line in db.read("SELECT number, line FROM commands WHERE game = ?", (seq,)):
        if (new := eraser.json(line)) != line:
            yield "UPDATE commands SET line = ? WHERE game = ? AND number = ?", (new, seq, number)


def _settings(db: Database, eraser: Eraser) -> Iterator[Statement]:
    for key, value in db.read("SELECT key, value FROM settings WHERE key != 'evening'"):
        erased = eraser.seat_names(value) if key == "names" else eraser.json(value)
        yield "UPDATE settings SET value = ? WHERE key = ?", (erased, key)


def _cards(db: Database, eraser: Eraser) -> Iterator[Statement]:
    for card, deck, title in db.read("SELECT id, deck, title FROM cards"):
        erased = eraser.card_text(deck), title and eraser.card_text(title)
        if erased != (deck, title):
            yield "UPDATE cards SET deck = ?, title = ? WHERE id = ?", (*erased, card)
