"""Whether a far player wins as much fruit as an equal one beside the server. See docs/performance.md.

Equal `aim` bots play whole rounds of `ninjas` through the real server and clients, in virtual time.
"""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.figure import Figure
from components.round import Phase
from game.catalog.fruit import NINJAS
from game.testing import Match
from net.conditioner import Conditions
from systems.engine.game import Game
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick

ROUNDS = 40
FAR = Conditions(lag_ms=200)
FAR_AND_BAD = Conditions(lag_ms=200, jitter_ms=30, loss_percent=5)


class DateByArrival(ServerSystem):
    """Turns lag compensation off: a swipe meets the fruit as it is when the packet comes."""

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            command.start, command.end = tick.number - 1, tick.number
        tick.horizon = tick.number


UNCOMPENSATED = replace(NINJAS, server=[NINJAS.server[0], DateByArrival, *NINJAS.server[1:]])


def slices(game: Game, link: Conditions, near: int, seed: int) -> tuple[int, int]:
    """Of one round: the far bot's, and everyone's. It takes each seat in turn."""
    with Match(game, players=near + 1, seed=seed, audit=False) as match:
        for seat in range(near + 1):
            far = seat == seed % (near + 1)
            match.bot("Far" if far else f"Near {seat}", link=link if far else None)
        match.reach(Phase.OVER)
        sliced = {player["name"]: player["sliced"] for player in match.results[0]["players"]}
    return sliced["Far"], sum(sliced.values())


def share(name: str, rounds: Sequence[tuple[int, int]], within: float | None = None) -> Figure:
    won, total = map(sum, zip(*rounds, strict=True))
    error = 100 * statistics.stdev(own / all for own, all in rounds) / len(rounds) ** 0.5
    bounds = {"at_least": 50 - within, "at_most": 50 + within} if within else {}
    return Figure(f"{name} ({total} slices, s.e. {error:.1f})", 100 * won / total, "% to far", **bounds)


def measure() -> Iterator[Figure]:
    for name, link, within in (("+200 ms", FAR, 3), ("+200 ms, jitter, loss", FAR_AND_BAD, 5)):
        yield share(name, [slices(NINJAS, link, 1, seed) for seed in range(ROUNDS)], within)
        rounds = [slices(UNCOMPENSATED, link, 1, seed) for seed in range(ROUNDS // 2)]
        yield share(f"{name}, compensation off", rounds)
    yield share("+200 ms against two near bots", [slices(NINJAS, FAR, 2, seed) for seed in range(ROUNDS)])
