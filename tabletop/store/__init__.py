"""Everything that the table keeps: games, decks and settings, as records in a journal and in its backup."""

from tabletop.store.games import Saved
from tabletop.store.store import Store

__all__ = ["Saved", "Store"]
