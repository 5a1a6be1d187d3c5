"""The rules of both editions: a frozen game and a command give a new game or a refusal."""

from engine.cards import ACTIONS, STORY_KINDS, ActionName, Card, Kind
from engine.commands import (
    Begin,
    Command,
    Count,
    Drop,
    End,
    Finish,
    Jury,
    Leave,
    Play,
    Ready,
    Received,
    Skip,
    Tick,
    Title,
    Undo,
    Unready,
    Verdict,
    Vote,
    Withdraw,
)
from engine.errors import Malformed, Refusal
from engine.game import RULES, Game
from engine.gamefile import GameFile, encode_line, read_game_file
from engine.scoring import Score
from engine.setup import Player, Setup, shortest_names
from engine.view import CardView, SeatView, View

__all__ = [
    "ACTIONS",
    "RULES",
    "STORY_KINDS",
    "ActionName",
    "Begin",
    "Card",
    "CardView",
    "Command",
    "Count",
    "Drop",
    "End",
    "Finish",
    "Game",
    "GameFile",
    "Jury",
    "Kind",
    "Leave",
    "Malformed",
    "Play",
    "Player",
    "Ready",
    "Received",
    "Refusal",
    "Score",
    "SeatView",
    "Setup",
    "Skip",
    "Tick",
    "Title",
    "Undo",
    "Unready",
    "Verdict",
    "View",
    "Vote",
    "Withdraw",
    "encode_line",
    "read_game_file",
    "shortest_names",
]
