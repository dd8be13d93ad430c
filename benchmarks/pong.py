"""PongOut on a bad link, and what a room of it costs. docs/performance.md gives the method."""

import functools
import math
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress, pairwise

from benchmarks import w1
from benchmarks.figure import Figure
from benchmarks.load import room_cpu_ms
from components.pong import Ball, Leg, Power, Progress, Spare
from components.round import Phase
from game.catalog.pong import MATCH, PONG
from game.testing import Match
from net.conditioner import Conditions
from systems.engine.game import Game
from systems.engine.server_world import ServerWorld
from systems.engine.tick import Tick
from systems.pong.court import BALL_RADIUS_PX, defender
from systems.pong.flight import Flight
from systems.pong.match.rules import powers_of
from systems.pong.physics import is_hastened

BAD_LINK = Conditions(lag_ms=150, jitter_ms=20, loss_percent=2)
SAME_RETURN_TICKS = 2
ODDS_MATCHES = 300
"""Chance alone moves a share of so many wins by 3 points."""
CPU_RUNS, CPU_ROOMS, CPU_SECONDS = 2, 10, 4


def balls_of(world) -> dict[int, tuple[int, Ball]]:
    """By network id, each with its entity."""
    return {world.net_ids[e]: (e, ball) for kind in (Ball, Spare) for e, ball in world.every(kind)}


@functools.cache
def noted(game: Game) -> Game:
    """On the server its flight takes one tick at a time, and keeps the balls of each."""
    flight = next(system for system in game.server if issubclass(system, Flight))

    class NotedFlight(flight):
        def open(self) -> None:
            self.world.balls_at = {}

        def process(self, tick: Tick) -> None:
            if not isinstance(self.world, ServerWorld):
                super().process(tick)
                return
            for now in range(self.world.one(Progress).tick + 1, int(tick.horizon) + 1):
                super().process(Tick(now, [], now))
                self.world.balls_at[now] = {key: replace(b) for key, (_, b) in balls_of(self.world).items()}

    server, client = (
        [NotedFlight if s is flight else s for s in side] for side in (game.server, game.client)
    )
    return replace(game, server=server, client=client)


@dataclass
class Findings:
    upheld: list[bool] = field(default_factory=list)
    """For each return that a player saw themselves make."""
    errors_px: list[float] = field(default_factory=list)
    """For each frame and each ball that was in the player's half, as drawn or on the server."""
    powers: Counter[Power] = field(default_factory=Counter)
    """How many of those returns each power-up had a part in."""


class Eyes:
    """Keeps what one player's frames showed, to compare with what the server settled later."""

    def __init__(self, client) -> None:
        self._client = client
        self._frames: list[tuple[float, int, Ball]] = []
        self._returns: list[tuple[int, int, set[Power]]] = []
        self._rallies: dict[int, int] = {}

    def look(self) -> None:
        scene = self._client.scene
        for key, (entity, exact) in balls_of(scene).items():
            ball = scene.shown(entity, type(exact))
            self._frames.append((scene.now, key, ball))
            if ball.rally > self._rallies.get(key, 0) and defender(ball.y) == scene.seat:
                self._returns.append((scene.simulated, key, self._powers_in(exact)))
            self._rallies[key] = ball.rally

    def compare(self, balls_at: dict[int, dict[int, Ball]], findings: Findings) -> None:
        for tick, key, powers in self._returns:
            if tick + SAME_RETURN_TICKS in balls_at:
                near = range(tick - SAME_RETURN_TICKS, tick + SAME_RETURN_TICKS + 1)
                rallies = [balls_at[then][key].rally for then in near if key in balls_at[then]]
                findings.upheld.append(any(after > before for before, after in pairwise(rallies)))
                findings.powers.update(powers)
        for now, key, drawn in self._frames:
            tick, share = int(now), now % 1
            if key in balls_at.get(tick, ()) and key in balls_at.get(tick + 1, ()):
                before, after = balls_at[tick][key], balls_at[tick + 1][key]
                true = before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share
                if any(b.leg is Leg.FLYING and defender(b.y) == self._client.seat for b in (drawn, before)):
                    findings.errors_px.append(math.dist((drawn.x, drawn.y), true))

    def _powers_in(self, ball: Ball) -> set[Power]:
        own = powers_of(self._client.scene, self._client.seat)
        at_work = own.wide_ticks, isinstance(ball, Spare), is_hastened(ball), ball.leg is Leg.READY
        return set(compress((Power.WIDE, Power.MULTI, Power.FAST, Power.STICKY), at_work))


def watch_round(links: list[Conditions], skill: float, game: Game = PONG, **options) -> Findings:
    """Two equal bots play a round, and what they see is compared with the server's."""
    with Match(noted(game), audit=False, **options) as match:
        watched = [Eyes(bot) for bot in _seat(match, links, skill)]
        while match.room.world.round.phase is Phase.PLAYING:
            match.step()
            for eyes in watched:
                eyes.look()
        findings = Findings()
        for eyes in watched:
            eyes.compare(match.world.balls_at, findings)
        return findings


def _seat(match: Match, links: list[Conditions], skill: float) -> list:
    bots = [match.bot(name, link=link, skill=skill) for name, link in zip("AB", links, strict=True)]
    for bot in bots:
        bot.clock_rate = 1.001  # Frames slide through every phase of the tick.
    match.start()
    return bots


def _title(game: Game) -> str:
    return f"PongOut {game.mode}"


def _seen(game: Game, link: Conditions, rounds: int) -> Iterator[Figure]:
    title = f"{_title(game)}, {link.lag_ms:g} ms"
    found = [watch_round([link, link], (0.2, 0.55, 0.9)[seed % 3], game, seed=seed) for seed in range(rounds)]
    upheld = [each for findings in found for each in findings.upheld]
    errors = [each for findings in found for each in findings.errors_px]
    yield Figure(
        f"{title}: upheld, of {len(upheld)} returns seen", 100 * statistics.mean(upheld), "%", at_least=99
    )
    for power, count in sorted(sum((findings.powers for findings in found), Counter()).items()):
        yield Figure(f"{title}: of those, with {power.name.lower()}", count, "returns")
    p99 = statistics.quantiles(errors, n=100)[-1]
    yield Figure(f"{title}: error of a ball in the own half, p99", p99 / BALL_RADIUS_PX, "radii", at_most=1)


def _odds(game: Game, rounds: int) -> Iterator[Figure]:
    far, both = Counter(), Counter()
    for seed in range(rounds):
        order = -1 if seed % 2 else 1  # They change ends.
        with Match(game, audit=False, seed=seed) as match:
            _seat(match, [BAD_LINK, Conditions()][::order], 0.55)
            match.reach(Phase.OVER, seconds=300)
            for place, line in enumerate(match.results[0]["players"]):
                won = {"points": line["score"]}
                won |= {"walls": line["walls"], "matches": place == 0} if "walls" in line else {}
                both.update(won)
                far.update(won if line["name"] == "AB"[::order][0] else {})
    for what, total in both.items():
        name = f"{_title(game)}: the bad link's share of the {what} against a clean one, {rounds} rounds"
        yield Figure(name, 100 * far[what] / total, "%", at_least=45, at_most=55)


def _bytes_a_second(game: Game, rounds: int = 3) -> float:
    received = seconds = 0
    for seed in range(rounds):
        with Match(game, audit=False, seed=seed) as match:
            traffic = _seat(match, [BAD_LINK, BAD_LINK], 0.55)[0].traffic
            received, seconds = received - traffic.received_bytes, seconds - match.now
            match.reach(Phase.OVER, seconds=300)
            received, seconds = received + traffic.received_bytes, seconds + match.now
    return received / seconds


def _cost() -> Iterator[Figure]:
    ours, theirs = {PONG: 0.0, MATCH: 0.0}, 0.0
    for _ in range(CPU_RUNS):
        for game in ours:
            arguments = "--game", "pong", "--mode", game.mode
            ours[game] += room_cpu_ms(*arguments, rooms=CPU_ROOMS, seats=2, seconds=CPU_SECONDS)
        theirs += w1.run(CPU_ROOMS, CPU_SECONDS, warmup=4)["cpu_ms_per_room_s"]
    for game, ms in ours.items():
        yield Figure(f"{_title(game)}: server CPU a room-second", ms / CPU_RUNS, "ms")
        yield Figure(f"{_title(game)}: that over a W1 room's", ms / theirs, "×", at_most=0.6)


def measure() -> Iterator[Figure]:
    for game, rounds in ((PONG, 12), (MATCH, ODDS_MATCHES)):
        yield from _seen(game, BAD_LINK, rounds=6)
        yield from _seen(game, replace(BAD_LINK, lag_ms=200), rounds=3)
        yield from _odds(game, rounds)
    classic = _bytes_a_second(PONG)
    yield Figure(f"{_title(PONG)}: payload down to a player", classic, "B/s")
    yield Figure(f"{_title(MATCH)}: payload down to a player", _bytes_a_second(MATCH), "B/s", at_most=classic)
    yield from _cost()
