"""NetRace on a bad link, in virtual time, and what a full room costs a real server."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import replace

from benchmarks import w1
from benchmarks.figure import Figure
from benchmarks.load import room_cpu_ms
from components.race import Car, Controls, Motion, Pose, Standing
from game import catalog
from game.catalog.race import RACE
from game.testing import Match
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.engine.game import Game
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.race.garage import CAR_LENGTH_M
from systems.race.settings import MOST_CARS
from systems.race.tracks import SHIPPED
from systems.replication.input import SendInput

BAD_LINK = Conditions(lag_ms=150, jitter_ms=20, loss_percent=2)
UDP_HEADER_BYTES = 28
CPU_RUNS, CPU_ROOMS = 2, 3


class Jumps(System):
    """Stands just after the snapshots are applied, and notes how far they moved the client's own car."""

    def __init__(self, world) -> None:
        super().__init__(world)
        self.left_at: tuple[float, float] | None = None
        self.metres: list[float] = []

    def place(self) -> tuple[float, float] | None:
        car = self.world.owned(self.world.seat, Car)
        pose = car and self.world.components[car][Pose]
        return pose and (pose.x, pose.y)

    def process(self, tick: Tick) -> None:
        if self.left_at and self.world.round.running(tick.number):
            self.metres.append(math.dist(self.left_at, self.place()))


class Landings(System):
    """Stands last, and tells `Jumps` where the tick left the car."""

    def process(self, tick: Tick) -> None:
        jumps = jumps_of(self.world)
        jumps.left_at = jumps.place()


def jumps_of(scene) -> Jumps:
    return next(system for system in scene.systems if isinstance(system, Jumps))


def watched(game: Game) -> Game:
    at = game.client.index(SendInput)
    return replace(game, client=[*game.client[:at], Jumps, *game.client[at:], Landings])


def lone_race(track: str, link: Conditions) -> tuple[int, list[float]]:
    """A bot's time for a whole time trial, and each tick's correction."""
    with Match(watched(catalog.find("race", "trial")), audit=False, players=1, map=track) as match:
        bot = match.bot(link=link, skill=1)
        match.until(lambda: bot.scene.of(bot.seat, Standing).time_ms, seconds=300)
        return bot.scene.of(bot.seat, Standing).time_ms, jumps_of(bot.scene).metres


def pack_corrections(seconds: float = 30) -> list[float]:
    """Each tick's correction for eight cars that bump and shoot each other."""
    with Match(watched(RACE), audit=False, players=MOST_CARS, map="meadow") as match:
        bots = [match.bot(f"Bot {number}", link=BAD_LINK) for number in range(MOST_CARS)]
        match.start().run(seconds)
        return [jump for bot in bots for jump in jumps_of(bot.scene).metres]


def frames_to_answer() -> int:
    """From a key going down to the frame whose car has its wheels turned and is moving."""
    with Match(RACE, audit=False, players=1) as match:
        ann = match.join(link=BAD_LINK)
        match.start().run(1)
        for frame in range(1, TICK_HZ):
            ann.press(Controls(steer=1, throttle=1))
            match.step()
            if ann.own(Motion).wheel and math.hypot(ann.own(Motion).vx, ann.own(Motion).vy):
                return frame
    return TICK_HZ


def kilobytes_down(mode: str, track: str = "meadow", seconds: float = 30) -> float:
    """To the worst-off client of a full room, all on the bad link."""
    game = catalog.find("race", mode)
    with Match(game, audit=False, players=game.seats, map=track) as match:
        bots = [match.bot(f"Bot {number}", link=BAD_LINK) for number in range(game.seats)]
        match.start()
        before = [bot.traffic.received_bytes for bot in bots]
        match.run(seconds)
        payload = max(bot.traffic.received_bytes - had for bot, had in zip(bots, before, strict=True))
    sent = payload / seconds / (1 - BAD_LINK.loss_percent / 100)
    return (sent + UDP_HEADER_BYTES * TICK_HZ / game.snapshot_ticks) / 1000


def measure() -> Iterator[Figure]:
    yield Figure("Bad link: frames until the own car answers", frames_to_answer(), "frames", at_most=1)
    corrections, losses = [], []
    for track in SHIPPED:
        (clean_ms, _), (lossy_ms, metres) = lone_race(track, Conditions()), lone_race(track, BAD_LINK)
        corrections += [100 * jump / CAR_LENGTH_M for jump in metres]
        losses.append(100 * abs(lossy_ms - clean_ms) / clean_ms)
    p99 = statistics.quantiles(corrections, n=100)[-1]
    yield Figure(f"Bad link: correction over {len(corrections):,} ticks, p99", p99, "% of car", at_most=5)
    yield Figure("Bad link: the largest correction", max(corrections), "% of car")
    crowded = 100 * statistics.quantiles(pack_corrections(), n=100)[-1] / CAR_LENGTH_M
    yield Figure("Bad link: correction in a pack, with contact and weapons, p99", crowded, "% of car")
    yield Figure("Bad link: a bot's time against a clean link, worst track", max(losses), "%", at_most=1)
    yield Figure("8 cars: IP bytes down to a client", kilobytes_down("race"), "kB/s", at_most=10)
    hilly = max(kilobytes_down("race", track) for track in SHIPPED[3:])
    yield Figure("8 cars: the same on the worst of the hilly tracks", hilly, "kB/s", at_most=10)
    yield Figure(
        "8 cars with gunners: IP bytes down to a client", kilobytes_down("crews"), "kB/s", at_most=10
    )

    races, w1_rooms = [], []
    for _ in range(CPU_RUNS):
        warmup = RACE.countdown_seconds + 2
        races.append(room_cpu_ms("--game", "race", rooms=CPU_ROOMS, seats=MOST_CARS, warmup=warmup))
        w1_rooms.append(w1.run(CPU_ROOMS, seconds=6, warmup=4)["cpu_ms_per_room_s"])
    yield Figure("8 cars: the server's CPU for a room", statistics.mean(races), "ms/s")
    yield Figure("8 cars: the same in W1 rooms", sum(races) / sum(w1_rooms), "×", at_most=4)
