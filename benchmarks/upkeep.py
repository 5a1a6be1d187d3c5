"""How long a move waits to be saved, while the real command restores a backup and deletes a story.

Run as `python -m benchmarks.upkeep BACKUP SPAWNED DATA`. It prints one line of JSON.
"""

import json
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

import engine as e
from benchmarks.saved import PLAYERS
from tabletop.store import Store

APART = 0.4  # seconds between moves


def waits(store):
    """Makes one move after another, and gives the milliseconds until each is on the disk."""
    game = store.journal.begin(e.Setup(edition="classic", players=PLAYERS))
    for seat in cycle(player.seat for player in PLAYERS):
        time.sleep(APART)
        began, game = time.monotonic(), game.apply(move := e.Ready(seat))
        store.journal.record(move, game)
        store.db.flush()
        if store.warning:
            raise SystemExit(f"a move was not saved: {store.warning}")
        yield 1000 * (time.monotonic() - began)


def command(data, *args):
    return [sys.executable, "-m", "tabletop", "--data", data, *args]


def longest_beside(moves, data, *args):
    with subprocess.Popen(command(data, *args), stdout=subprocess.DEVNULL) as other:
        longest = 0
        while other.poll() is None:
            longest = max(longest, next(moves))
    if other.returncode:
        raise SystemExit(f"{args[0]} failed")
    return longest


def main(backup, _spawned, data):
    with Store.for_table(Path(data)) as store:
        moves = waits(store)
        alone = max(next(moves) for _ in range(20))
        found = {
            "restore": longest_beside(moves, data, "restore", backup),
            "deletion": longest_beside(moves, data, "stories", "delete", "game-0", "1", "--yes"),
        }
    print(json.dumps({"value": max(found.values()), "baseline": alone, **found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
