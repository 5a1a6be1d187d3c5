"""What can go wrong with a disk, and what to call it."""

import errno
import sqlite3

from tabletop.text.messages import N_, _


class Damaged(OSError):
    """The file is not a journal, or no longer a whole one."""


FULL, READ_ONLY, FORBIDDEN = (
    N_("the disk is full"),
    N_("the disk is read-only"),
    N_("this user may not use the folder"),
)
BUSY = N_("another command is using the journal")
NEWER = N_("the journal is from a newer release")
SYSTEM_CAUSES = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: FORBIDDEN,
    errno.EPERM: FORBIDDEN,
    errno.EEXIST: N_("the data folder is a file"),
    errno.EWOULDBLOCK: BUSY,
}
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: N_("the disk is full or failing"),
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: N_("the disk is read-only or out of reach"),
    sqlite3.SQLITE_PERM: FORBIDDEN,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_PROTOCOL: BUSY,
    sqlite3.SQLITE_CORRUPT: N_("the journal is damaged"),
    sqlite3.SQLITE_NOTADB: N_("the journal is damaged"),
}
TROUBLE = (OSError, sqlite3.DatabaseError)


def cause(error: Exception) -> str:
    """Why the disk failed, in a few words. An error that is no fault of the disk's is raised again."""
    if isinstance(error, OSError):
        return SYSTEM_CAUSES.get(error.errno or 0) or error.strerror or str(error)
    if sqlite_code(error) not in SQLITE_CAUSES:
        raise error
    return SQLITE_CAUSES[sqlite_code(error)]


def say(cause: str) -> str:
    """In the table's language, unless the words are the system's own."""
    return _(cause) if cause in (NEWER, *SYSTEM_CAUSES.values(), *SQLITE_CAUSES.values()) else cause


def is_damage(error: Exception) -> bool:
    return isinstance(error, Damaged) or sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
