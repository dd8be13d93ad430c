"""Plays a seeded match of each game, and prints a digest of all the records that its server sent.

`make test-compiled` compares what the sources print with what the compiled wheel prints.
"""

import hashlib

from game import catalog
from game.testing import Conditions, Match
from net.limits import TICK_HZ

SECONDS = 20


def transcript(game):
    digest, size = hashlib.sha256(), 0
    with Match(game, audit=False) as match:
        for _ in range(max(3, game.fewest_players) if game.seats > 2 else 2):
            match.bot(link=Conditions(lag_ms=80, jitter_ms=20, loss_percent=5))
        match.start()
        for _ in range(SECONDS * TICK_HZ):
            match.step()
            for seat in match.world.audiences:
                records = match.world.snapshot(seat, match.world.tick.number - 1)
                digest.update(records)
                size += len(records)
    return f"{game.key}: {size} bytes, {digest.hexdigest()}"


if __name__ == "__main__":
    for name in catalog.names():
        for game in catalog.modes(name):
            if not game.peers:
                print(transcript(game))
