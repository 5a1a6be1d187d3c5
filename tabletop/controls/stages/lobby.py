"""Who sits where, and which game they will play."""

from engine import Player
from hardware.lights import Light
from tabletop.controls.dialogs import history, keyboard, settings
from tabletop.controls.stages.stage import Stage
from tabletop.controls.table import Table
from tabletop.results import counted
from tabletop.scene import SEATS, Button, Panel, Welcome, do

FEWEST = 3
EDITIONS = {"classic": "Everyone plays at once", "pitch": "Take turns, then point"}


class Lobby(Stage):
    def __init__(self, table: Table, players: tuple[Player, ...] = ()) -> None:
        super().__init__(table)
        # The simulator's bots have no seat of their own, and do not stay on.
        self.joined = {player.seat for player in players if player.name == table.name(player.seat)}

    def panels(self) -> dict[int, Panel]:
        return {seat: self.panel(seat) for seat in SEATS}

    def panel(self, seat: int) -> Panel:
        name, tap = self.table.name(seat), do(self.toggle, seat)
        if seat not in self.joined:
            return Panel(seat, name, "Tap to join", "Your button, or this panel", tap)
        enough = len(self.joined) >= FEWEST
        return Panel(
            seat,
            name,
            "Hold to start" if enough else f"You're in. {FEWEST - len(self.joined)} more to go",
            "Tap to sit out",
            tap,
            do(self.start) if enough else None,
            turn=1,
            light=Light.READY,
            look="lit",
            row=(Button("Name", do(keyboard.ask_name, self.table, seat)),),
        )

    def centre(self) -> Welcome:
        table, players = self.table, len(self.joined)
        editions = tuple(
            Button(
                edition.title(),
                do(table.choose, "edition", edition),
                detail,
                "chosen" if edition == table.options.edition else "plain",
            )
            for edition, detail in EDITIONS.items()
        )
        status = f"{counted(players, 'player')}. When all are in, hold your button"
        options = Button("Options", do(table.dialogs.open, settings.game_options, table))
        buttons = [options]
        if players >= FEWEST:
            buttons.append(Button("Start", do(self.start), style="primary"))
        elif table.invitation and players <= 1:
            buttons.append(table.invitation)
        return Welcome(
            status if players >= FEWEST else "3 to 6 players: tap to join", editions, tuple(buttons)
        )

    def corner(self) -> Button:
        return Button("History", do(history.open_history, self.table))

    def rule(self) -> tuple[str, str]:
        return "Tell the best tiny story", (
            "Collect a Character, a Setting, a Problem and a Resolution from real cards. Tell them as a "
            "story that lasts one elevator ride. Then everybody votes.\n"
            "Your panel always says what to do next. Tap your button, or the panel, for the obvious step. "
            "Hold it until the ring fills for a big one.\n"
            "Classic has one pile, Actions and prize cards. Pitch has four piles and a show of hands."
        )

    def toggle(self, seat: int) -> None:
        self.joined ^= {seat}

    def start(self) -> None:
        players = tuple(Player(seat, self.table.name(seat)) for seat in sorted(self.joined))
        self.table.start(players, self.table.options)
