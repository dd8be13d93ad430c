"""High scores after a busy year's rounds, and after ten times as many."""

import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.figure import Figure
from game.services.boards import Board, Results, Terms
from game.services.scores import HighScores, store

MODES = ("ninjas", "arcade", "zen", "coop")
RUNS = 30


def a_round(rng: Random, names: int) -> Results:
    players = [{"name": f"Player {rng.randrange(names)}", "score": rng.randrange(3000)} for _ in range(5)]
    return {"game": "fruit", "mode": rng.choice(MODES), "room": "main", "players": players}


def median_ms(action: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        action()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def figures(scores: HighScores, rounds: int) -> Iterator[Figure]:
    next_round = partial(a_round, Random(1), names=rounds // 5)
    scores.prepare()
    with closing(sqlite3.connect(scores.path)) as database, database:  # In one commit, to fill it quickly.
        for when in range(rounds):
            store(database, results := next_round(), when, Terms().figures(results))
    for name, action in {
        "saving one more, off the tick": lambda: scores.record(next_round()),
        "checking the file, at start": scores.prepare,
        "listing the boards": scores.boards,
        "reading a top ten": lambda: scores.top(Board("fruit", "zen")),
    }.items():
        yield Figure(f"{rounds:,} rounds: {name}", median_ms(action), "ms")
    yield Figure(f"{rounds:,} rounds: the file", scores.path.stat().st_size / 2**20, "MiB")


def measure() -> Iterator[Figure]:
    for rounds in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            yield from figures(HighScores(Path(folder)), rounds)
