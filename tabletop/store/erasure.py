"""Deleting a game or a name for good: from the records, and then from every byte of the folder."""

from collections.abc import Iterable

from tabletop.errors import BadInput
from tabletop.store.database import Database
from tabletop.store.games import GAME, LINES, ORIGIN
from tabletop.store.names import Eraser, mark_of
from tabletop.store.records import UNSCRUBBED, Record, grave
from tabletop.store.settings import SETTING, on_table, setting
from tabletop.store.trouble import say
from tabletop.text.messages import N_, _

ON_THE_TABLE = N_("That game is still on the table. Go back to the lobby first.")


def delete_game(db: Database, game_id: str) -> None:
    if on_table(db)[0] == game_id:
        raise BadInput(_(ON_THE_TABLE))
    parts = [db.get(GAME, game_id), db.get(ORIGIN, game_id), *db.scan(LINES, game_id)]
    erase(db, [grave(each.kind, each.key) for each in parts if each])


def forget_name(db: Database, name: str) -> None:
    if not name.strip():
        raise BadInput(_("Give the name that is to be forgotten."))
    eraser, playing = Eraser(name), on_table(db)[0]
    held = (record for kind in (GAME, LINES, SETTING) for record in db.scan(kind))
    changed = [new for old in held if (new := eraser.record(old)) != old]
    if playing and any(each.kind == LINES and each.parent == playing for each in changed):
        raise BadInput(_(ON_THE_TABLE))
    cards = list(db.scan("card"))
    changed += (new for old, new in zip(cards, eraser.cards(cards), strict=True) if new != old)
    erase(db, [*changed, mark_of(name)])


def erase(db: Database, records: Iterable[Record]) -> None:
    """Writes them, and has every trace of what they replace scrubbed from the folder."""
    db.flush()
    if db.trouble:
        raise BadInput(_("Nothing can be deleted while {cause}.", cause=say(db.trouble)))
    db.write(*records, setting(UNSCRUBBED, True))
    db.flush()
