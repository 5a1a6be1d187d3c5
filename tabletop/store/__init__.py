"""Everything that the table keeps: games, decks and settings, in one SQLite file."""

from tabletop.store.history import Saved
from tabletop.store.store import Store

__all__ = ["Saved", "Store"]
