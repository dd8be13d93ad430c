"""Minicraft's `rush`: a far player's odds, the bots' difficulties, and what a room costs.

Bots play whole rounds through the real server and clients, in virtual time.
"""

import statistics
import time
from collections.abc import Iterator, Sequence

from benchmarks.figure import Figure
from components.round import Phase
from game.catalog.minicraft import RUSH
from game.screens.options import SKILLS
from game.testing import Match
from net.conditioner import Conditions

ROUNDS = 240
FAR = Conditions(lag_ms=150)


def duel(
    seed: int, link: Conditions | None = None, skills: Sequence[float] = (0.75, 0.75)
) -> tuple[int, int]:
    """The gold of the one who has the link and the first skill, and the other's. They swap seats in turn."""
    with Match(RUSH, seed=seed, audit=False) as match:
        for number in (seed % 2, 1 - seed % 2):
            match.bot(str(number), link=None if number else link, skill=skills[number])
        match.reach(Phase.OVER)
        gold = {player["name"]: player["score"] for player in match.results[0]["players"]}
    return gold["0"], gold["1"]


def odds(name: str, duels: Sequence[tuple[int, int]], within: float | None = None) -> Iterator[Figure]:
    """A draw counts as half a win."""
    wins = [(own > other) + (own == other) / 2 for own, other in duels]
    shares = [own / (own + other) for own, other in duels]
    bounds = {"at_least": 50 - within, "at_most": 50 + within} if within else {}
    for what, values in (("rounds won", wins), ("gold", shares)):
        error = 100 * statistics.stdev(values) / len(values) ** 0.5
        caption = f"Rush, {name}: {what} ({len(values)}, s.e. {error:.1f})"
        yield Figure(caption, 100 * statistics.fmean(values), "%", **bounds)


def full_room() -> tuple[float, float]:
    """The server's CPU a second, without its sockets, and the bytes a second to one of eight hard bots."""
    with Match(RUSH, players=RUSH.seats, audit=False) as match:
        bot, *_ = [match.bot(f"Bot {seat}", skill=SKILLS["hard"]) for seat in range(RUSH.seats)]
        match.start()
        used, step, before = 0.0, match.server.step, bot.traffic.received_bytes

        def timed_step() -> None:
            nonlocal used
            began = time.thread_time()
            step()
            used += time.thread_time() - began

        match.server.step = timed_step
        match.run(60)
        return 1000 * used / 60, (bot.traffic.received_bytes - before) / 60


def measure() -> Iterator[Figure]:
    yield from odds("+150 ms", [duel(seed, FAR) for seed in range(ROUNDS)], within=5)
    for better, worse in (("hard", "normal"), ("normal", "easy")):
        skills = SKILLS[better], SKILLS[worse]
        yield from odds(f"{better} against {worse}", [duel(seed, skills=skills) for seed in range(10)])
    cpu_ms, sent = full_room()
    yield Figure("Rush: server CPU a second, 8 players", cpu_ms, "ms")
    yield Figure("Rush: payload to one of them", sent, "B/s")
