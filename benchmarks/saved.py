"""Finished games, to fill a history with."""

import engine as e
from tabletop.decks.house import house_cards

PLAYERS = tuple(e.Player(seat, name) for seat, name in enumerate(("Al", "Bea", "Cyrus", "Dee"), 1))


def finished_game(number, cards=True):
    setup = e.Setup(edition="pitch", players=PLAYERS, id=f"game-{number}", evening=f"evening-{number // 4}")
    commands = [e.Finish(player.seat) for player in PLAYERS]
    for seat, _ in enumerate(PLAYERS, 1):
        story = [[card for card in house_cards() if card.kind == kind][seat] for kind in e.STORY_KINDS]
        commands += [e.Begin(seat), *(e.Play(seat, card) for card in story if cards), e.End(seat)]
    commands += [*(e.Ready(player.seat) for player in PLAYERS), e.Received(1, 3), e.Received(2, 1)]
    return e.read_game_file("\n".join(map(e.encode_line, [setup, *commands])))
