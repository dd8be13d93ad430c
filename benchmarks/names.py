"""Signing in on a server that has 100,000 owned names."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.scores import median_ms
from game import catalog
from game.server.core import Server
from game.server.names import Claim, NameRequest
from game.server.options import Options
from game.services.name_database import NameDatabase
from game.services.name_saver import NameSaver
from net.address import LOOPBACK

NAMES = 100_000


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        database = NameDatabase(Path(folder))
        with database.claims(time.time()) as claims:
            for number in range(NAMES):
                claims.keep(Claim(f"Player {number}" if number else "Player", number.to_bytes(32)), LOOPBACK)
        server, began = Server(Options(game=catalog.find()), [NameSaver(Path(folder))]), time.perf_counter()
        server.start()
        yield Figure("checking and reading the file, at start", (time.perf_counter() - began) * 1000, "ms")
        new = itertools.count(NAMES)

        def sign_in(name: str, account: int) -> None:
            server.names.request(NameRequest(name, frozenset(), account.to_bytes(32), LOOPBACK)).result()

        for title, action in {
            "an owner comes back, off the tick": lambda: sign_in("Player 7", 7),
            "a new name is claimed and synced, off the tick": lambda: sign_in(f"Ann {next(new)}", next(new)),
            "a newcomer asks for the name that all have, off the tick": lambda: sign_in("Player", next(new)),
        }.items():
            yield Figure(title, median_ms(action), "ms", at_most=50)
        server.stop()
        yield Figure("the file", database.path.stat().st_size / 2**20, "MiB")
