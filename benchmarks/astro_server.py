"""Astro-MultiX on a server, in virtual time: a far player's odds, the bots' levels, bytes and CPU."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

from benchmarks.figure import Figure
from components.astro import Helm
from game.catalog.astro import ASTEROIDS, MATCH
from game.screens.options import SKILLS
from game.testing import Conditions, Match, Phase
from net.limits import TICK_HZ
from systems.engine.game import Game
from systems.engine.scene import Scene
from systems.engine.tick import Tick

FAR_MS = 150
ROUNDS, SECONDS = 100, 20
LEVEL_ROUNDS, LEVEL_SECONDS = 6, 40
UDP_HEADER_BYTES = 28


class Spinner:
    """Holds Left and Space."""

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Helm]:
        return [Helm(turn=1, fire=True)]


def _scores(match: Match) -> dict[str, int]:
    match.reach(Phase.OVER)
    return {line["name"]: line["score"] for line in match.results[0]["players"]}


def duel(game: Game, seed: int) -> tuple[list[int], list[int]]:
    """The scores of two near bots and two equal far ones, who take the first seats in turn."""
    names = ["Near 1", "Far 1", "Near 2", "Far 2"][:: 1 if seed % 2 else -1]
    with Match(
        replace(game, countdown_seconds=2), audit=False, seed=seed, seconds=SECONDS, players=4
    ) as match:
        for name in names:
            match.bot(name, link=Conditions(lag_ms=FAR_MS * name.startswith("Far")))
        scores = _scores(match)
    return [scores["Near 1"], scores["Near 2"]], [scores["Far 1"], scores["Far 2"]]


def odds(game: Game, rounds: int = ROUNDS) -> Iterator[Figure]:
    """Each far bot is compared with each near one of its round."""
    duels = [duel(game, seed) for seed in range(rounds)]
    wins = [(far > near) + (far == near) / 2 for pair in duels for near, far in product(*pair)]
    near_points, far_points = (sum(sum(pair[side]) for pair in duels) for side in (0, 1))
    name = f"Astro {game.mode}: at {FAR_MS} ms, the far bot's"
    yield Figure(f"{name} wins", 100 * fmean(wins), "%", at_least=45, at_most=55)
    yield Figure(f"{name} share of points", 100 * far_points / (near_points + far_points), "%")


def levels(game: Game, rounds: int = LEVEL_ROUNDS) -> Iterator[Figure]:
    played = []
    for seed in range(rounds):
        with Match(game, audit=False, seed=seed, seconds=LEVEL_SECONDS, players=4) as match:
            for name, skill in SKILLS.items():
                match.bot(name, skill=skill)
            match.join("spinner").pilot = Spinner()
            played.append(_scores(match))
    for name in ("spinner", *SKILLS):
        yield Figure(f"Astro {game.mode}: {name}'s points", fmean(each[name] for each in played))


def load(game: Game, seconds: int = 30) -> Iterator[Figure]:
    """A full room. Each side sends a datagram whenever it may."""
    with Match(game, audit=False, players=game.seats) as match:
        bots = [match.bot(f"Bot {number}") for number in range(game.seats)]
        match.start().run(3)
        before = [(bot.traffic.sent_bytes, bot.traffic.received_bytes) for bot in bots]
        step, spent = match.server.step, 0.0

        def timed_step() -> None:
            nonlocal spent
            began = time.process_time()
            step()
            spent += time.process_time() - began

        match.server.step = timed_step  # type: ignore[method-assign]
        match.run(seconds)
        up = max(bot.traffic.sent_bytes - sent for bot, (sent, _) in zip(bots, before, strict=True))
        down = max(bot.traffic.received_bytes - got for bot, (_, got) in zip(bots, before, strict=True))
    name, headers = f"Astro {game.mode}, {game.seats} seats:", UDP_HEADER_BYTES * TICK_HZ
    yield Figure(f"{name} IP bytes from a player", (up / seconds + headers) / 1000, "kB/s", at_most=4)
    down_rate = (down / seconds + headers / game.snapshot_ticks) / 1000
    yield Figure(f"{name} IP bytes to a player", down_rate, "kB/s", at_most=4)
    yield Figure(
        f"{name} the server's CPU for a player", 1000 * spent / seconds / game.seats, "ms/s", at_most=10
    )


def measure() -> Iterator[Figure]:
    for game in (MATCH, ASTEROIDS):
        yield from load(game)
        yield from levels(game)
        yield from odds(game)
