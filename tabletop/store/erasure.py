"""Deleting a game or a name for good: from the rows, then from every byte of the folder."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import msgspec

from engine import read_game_file, shortest_names
from tabletop.errors import BadInput
from tabletop.store.backup import back_up
from tabletop.store.database import Database
from tabletop.store.schema import Statement
from tabletop.store.settings import putting
from tabletop.store.trouble import BUSY, TROUBLE, cause, say
from tabletop.text.messages import N_, _

# A setting that is committed with the deletion, so that a power cut cannot leave the job half done.
UNSCRUBBED = "unscrubbed"
ON_THE_TABLE = N_("That game is still on the table. Go back to the lobby first.")
GAMES_AT_ONCE = 100
NOBODY = "Someone"
# These hold ids and the format's own words: a player called Ready must not take the commands with her.
STRUCTURE = {"do", "kind", "action", "card", "missing", "phase", "edition", "scan", "ballots"}
STRUCTURE |= {"id", "evening", "started"}


class Eraser:
    """Takes one name out of text, and out of the JSON that holds text."""

    def __init__(self, name: str) -> None:
        self._name = _normal(name.strip())
        self._as_json = _folded(msgspec.json.encode(self._name).decode()[1:-1])

    def may_be_in(self, json: str) -> bool:
        return self._as_json in _folded(json)

    def json(self, text: str) -> str:
        if not self.may_be_in(text):
            return text
        try:
            return msgspec.json.encode(self._walk(msgspec.json.decode(text))).decode()
        except ValueError:
            return self._words(text, re.IGNORECASE)

    def setup(self, text: str) -> str:
        """The shortest name starts in pitch, so that seat is written down before a name changes."""
        erased = self.json(text)
        try:
            setup = read_game_file(text).setup
        except ValueError:
            return erased
        if erased == text or setup.edition != "pitch" or setup.first:
            return erased
        return msgspec.json.encode(
            msgspec.json.decode(erased) | {"first": shortest_names(setup.players)[0]}
        ).decode()

    def seat_names(self, text: str) -> str:
        """The lobby's names by seat, less this one: its seat goes back to having none."""
        try:
            names = msgspec.json.decode(text, type=dict[str, str])
        except ValueError:
            return self.json(text)
        return msgspec.json.encode(
            {seat: name for seat, name in names.items() if not self._is(name)}
        ).decode()

    def card_text(self, text: str) -> str:
        """Only as the name is spelt: forgetting Will leaves "A forged will" alone."""
        return self._words(text, re.NOFLAG)

    def _is(self, name: str) -> bool:
        return _folded(name.strip()) == _folded(self._name)

    def _walk(self, value: Any, key: str = "", in_card: bool = False) -> Any:
        if isinstance(value, dict):
            return {each: self._walk(value[each], each, "kind" in value) for each in value}
        if isinstance(value, list):
            return [self._walk(each, key) for each in value]
        if not isinstance(value, str) or key in STRUCTURE:
            return value
        if key == "name":  # Ana Maria is not Ana
            return NOBODY if self._is(value) else value
        return self.card_text(value) if in_card else self._words(value, re.IGNORECASE)

    def _words(self, text: str, flags: re.RegexFlag) -> str:
        normal = _normal(text)

        def replacement(match: re.Match[str]) -> str:
            start, end = match.span()
            before, after = normal[max(start - 1, 0) : start], normal[end : end + 1]
            return match[0] if _joined(before, match[0][0]) or _joined(match[0][-1], after) else NOBODY

        erased = re.sub(re.escape(self._name), replacement, normal, flags=flags)
        return text if erased == normal else erased


def _joined(left: str, right: str) -> bool:
    """Whether two characters are surely of one word. Scripts with no case may put no space between words."""
    return all(each.isdigit() or each.lower() != each.upper() for each in (left, right))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _folded(text: str) -> str:
    return _normal(text).casefold()


def delete_game(db: Database, game_id: str) -> None:
    if db.read("SELECT 1 FROM on_table WHERE game = ?", (game_id,)):
        raise BadInput(_(ON_THE_TABLE))
    _require_sound(db)
    db.write(
        ("DELETE FROM commands WHERE game = (SELECT seq FROM games WHERE id = ?)", (game_id,)),
        ("DELETE FROM games WHERE id = ?", (game_id,)),
        putting(UNSCRUBBED, True),
    )
    scrub(db)


def forget_name(db: Database, name: str) -> None:
    if not name.strip():
        raise BadInput(_("Give the name that is to be forgotten."))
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
        raise BadInput(
            _("Deleted, but traces stay until the next start: {cause}.", cause=say(cause(error)))
        ) from None
    finally:
        back_up(db)


def _require_sound(db: Database) -> None:
    """Mending comes first, as afterwards it would bring back from the backup what was deleted."""
    db.verify()
    if db.trouble:
        raise BadInput(_("Nothing can be deleted while {cause}.", cause=say(db.trouble)))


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
                raise BadInput(_(ON_THE_TABLE))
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
