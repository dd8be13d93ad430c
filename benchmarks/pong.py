"""PongOut on a bad link, and what a room of it costs. docs/performance.md gives the method."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import esper

from benchmarks import w1
from benchmarks.figure import Figure
from benchmarks.load import room_cpu_ms
from components.pong import Ball, Leg, Progress
from components.round import Phase
from game.catalog.pong import PONG
from game.testing import Match
from net.conditioner import Conditions
from systems.engine.server_world import ServerWorld
from systems.engine.tick import Tick
from systems.pong.court import BALL_RADIUS_PX, defender
from systems.pong.flight import Flight

BAD_LINK = Conditions(lag_ms=150, jitter_ms=20, loss_percent=2)
SAME_RETURN_TICKS = 2
CPU_RUNS, CPU_ROOMS, CPU_SECONDS = 2, 10, 4


class NotedFlight(Flight):
    """On the server it takes one tick at a time, and keeps the balls of each."""

    def open(self) -> None:
        self.world.balls_at = {}

    def process(self, tick: Tick) -> None:
        if not isinstance(self.world, ServerWorld):
            super().process(tick)
            return
        for now in range(self.world.one(Progress).tick + 1, int(tick.horizon) + 1):
            super().process(Tick(now, [], now))
            self.world.balls_at[now] = {ball.seat: replace(ball) for _, ball in esper.get_component(Ball)}


NOTED = replace(
    PONG,
    server=[NotedFlight if system is Flight else system for system in PONG.server],
    client=[NotedFlight if system is Flight else system for system in PONG.client],
)


@dataclass
class Findings:
    upheld: list[bool] = field(default_factory=list)
    """For each return that a player saw themselves make."""
    errors_px: list[float] = field(default_factory=list)
    """For each frame and each ball that was in the player's half, as drawn or on the server."""
    points: list[int] = field(default_factory=list)
    """In the order of the links."""


class Eyes:
    """Keeps what one player's frames showed, to compare with what the server settled later."""

    def __init__(self, client) -> None:
        self._client = client
        self._frames: list[tuple[float, Ball]] = []
        self._returns: list[tuple[int, int]] = []
        self._rallies = {0: 0, 1: 0}

    def look(self) -> None:
        scene = self._client.scene
        for seat in (0, 1):
            ball = scene.shown(scene.owned(seat, Ball), Ball)
            self._frames.append((scene.now, ball))
            if ball.rally > self._rallies[seat] and defender(ball.y) == scene.seat:
                self._returns.append((scene.simulated, seat))
            self._rallies[seat] = ball.rally

    def compare(self, balls_at: dict[int, dict[int, Ball]], findings: Findings) -> None:
        for tick, seat in self._returns:
            if tick + SAME_RETURN_TICKS in balls_at:
                before, after = (balls_at[tick + way * SAME_RETURN_TICKS][seat] for way in (-1, 1))
                findings.upheld.append(after.rally > before.rally)
        for now, drawn in self._frames:
            tick, share = int(now), now % 1
            if tick + 1 in balls_at:
                before, after = balls_at[tick][drawn.seat], balls_at[tick + 1][drawn.seat]
                true = before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share
                if any(b.leg is Leg.FLYING and defender(b.y) == self._client.seat for b in (drawn, before)):
                    findings.errors_px.append(math.dist((drawn.x, drawn.y), true))


def watch_round(links: list[Conditions], skill: float, **options) -> Findings:
    """Two equal bots play a round. Only those on a link with lag are watched."""
    with Match(NOTED, audit=False, **options) as match:
        bots = [match.bot(name, link=link, skill=skill) for name, link in zip("AB", links, strict=True)]
        watched = [Eyes(bot) for bot in bots if bot.link_conditions.lag_ms]
        for bot in bots:
            bot.clock_rate = 1.001  # Frames slide through every phase of the tick.
        match.start()
        while match.room.world.round.phase is Phase.PLAYING:
            match.step()
            for eyes in watched:
                eyes.look()
        findings = Findings()
        for eyes in watched:
            eyes.compare(match.world.balls_at, findings)
        scores = {player["name"]: player["score"] for player in match.results[0]["players"]}
        findings.points = [scores["A"], scores["B"]]
        return findings


def _seen(title: str, link: Conditions, rounds: int) -> Iterator[Figure]:
    found = [watch_round([link, link], (0.2, 0.55, 0.9)[seed % 3], seed=seed) for seed in range(rounds)]
    upheld = [each for findings in found for each in findings.upheld]
    errors = [each for findings in found for each in findings.errors_px]
    yield Figure(
        f"{title}: upheld, of {len(upheld)} returns seen", 100 * statistics.mean(upheld), "%", at_least=99
    )
    p99 = statistics.quantiles(errors, n=100)[-1]
    yield Figure(f"{title}: error of a ball in the own half, p99", p99 / BALL_RADIUS_PX, "radii", at_most=1)


def _share(rounds: int) -> Figure:
    far = near = 0
    for seed in range(rounds):
        order = -1 if seed % 2 else 1  # They change ends.
        points = watch_round([BAD_LINK, Conditions()][::order], 0.55, seed=seed).points[::order]
        far, near = far + points[0], near + points[1]
    name = f"PongOut: the bad link's share against a clean one, {rounds} rounds"
    return Figure(name, 100 * far / (far + near), "%", at_least=45, at_most=55)


def _cost() -> Iterator[Figure]:
    ours, theirs = [], []
    for _ in range(CPU_RUNS):
        ours.append(room_cpu_ms("--game", "pong", rooms=CPU_ROOMS, seats=2, seconds=CPU_SECONDS))
        theirs.append(w1.run(CPU_ROOMS, CPU_SECONDS, warmup=4)["cpu_ms_per_room_s"])
    yield Figure("PongOut: server CPU a room-second", statistics.mean(ours), "ms")
    yield Figure("PongOut: that over a W1 room's", sum(ours) / sum(theirs), "×", at_most=0.6)


def measure() -> Iterator[Figure]:
    yield from _seen("PongOut, 150 ms", BAD_LINK, rounds=6)
    yield from _seen("PongOut, 200 ms", replace(BAD_LINK, lag_ms=200), rounds=3)
    yield _share(rounds=12)
    yield from _cost()
