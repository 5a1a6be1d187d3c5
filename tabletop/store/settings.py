"""Small things that the table remembers, as JSON."""

from typing import TypeVar

import msgspec

from tabletop.store.database import Database
from tabletop.store.schema import Statement

T = TypeVar("T")


class Settings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, key: str, type: type[T], default: T) -> T:
        rows = self._db.read("SELECT value FROM settings WHERE key = ?", (key,))
        try:
            return msgspec.json.decode(rows[0][0], type=type) if rows else default
        except ValueError:
            return default

    def put(self, key: str, value: object) -> None:
        self._db.write(putting(key, value))


def putting(key: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, msgspec.json.encode(value).decode())
