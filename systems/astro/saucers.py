"""The large saucer, which fires anywhere, and the small one, which aims."""

import cmath
import math

from components.astro import Course, Field, Foe, Saucer, Ship, Shot, Wreck
from net.limits import TICK_HZ
from systems.astro.chart import FOES, Chart, chart_of
from systems.astro.fleet import SHIP_RADIUS, Order
from systems.astro.flight import HEIGHT, WIDTH, gap, intercept, pose_of, saucer_pose
from systems.astro.guns import shot_from
from systems.astro.impacts import Impacts, strikes
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick
from systems.engine.world import World

SAUCER_RADIUS = {Foe.LARGE_SAUCER: 36, Foe.SMALL_SAUCER: 20}
ENTRY_TICKS = 45
"""A saucer takes this long to appear, and neither fires nor harms meanwhile."""
_SPEED = {Foe.LARGE_SAUCER: 150, Foe.SMALL_SAUCER: 200}
_RELOAD_TICKS = {Foe.LARGE_SAUCER: 55, Foe.SMALL_SAUCER: 70}
_SHOT_SPEED = 400
_FIRST_PAUSE_SECONDS, _LEAST_PAUSE_SECONDS = 11, 3
_MENACE_SECONDS = 300
"""After this long the saucers are all small, come soonest and aim best."""
_WORST_AIM_RADIANS, _BEST_AIM_RADIANS = 0.3, 0.03


def leaves_at(saucer: Saucer) -> float:
    return saucer.since + TICK_HZ * WIDTH / max(1.0, abs(saucer.vx))


def flying_saucers(world: World, chart: Chart, time: float) -> list[Saucer]:
    return [s for _, s in world.every(Saucer) if s.since <= time <= min(leaves_at(s), chart.wrecked_at(s))]


class Saucers(ServerSystem):
    """Sends one saucer at a time, and fires its gun. Their menace grows with the time that was played."""

    reads = (Ship, Course, Field, Wreck)
    creates = (Saucer, Shot)

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._played_ticks = self._paused_ticks = self._sent = 0

    def process(self, tick: Tick) -> None:
        world, now = self.world, tick.number
        if not world.round.running(now):
            return
        chart = chart_of(world, now)
        prey = [course for _, (ship, course) in world.query(Ship, Course) if chart.is_exposed(ship, now)]
        self._played_ticks += bool(prey)
        for entity, saucer in world.every(Saucer):
            gone_at, age = min(leaves_at(saucer), chart.wrecked_at(saucer)), now - saucer.since
            if tick.horizon > gone_at:
                world.despawn(entity)
            elif prey and now < gone_at and age > ENTRY_TICKS and age % _RELOAD_TICKS[saucer.badge] == 0:
                self._fire(saucer, prey, now)
        if prey and not world.every(Saucer):
            self._paused_ticks += 1
            if self._paused_ticks > TICK_HZ * self._between(_FIRST_PAUSE_SECONDS, _LEAST_PAUSE_SECONDS):
                self._send(now)

    def _between(self, mildest: float, worst: float) -> float:
        return mildest + (worst - mildest) * min(1.0, self._played_ticks / TICK_HZ / _MENACE_SECONDS)

    def _send(self, now: int) -> None:
        rng, self._paused_ticks, self._sent = self.world.rng, 0, self._sent + 1
        small = self._sent > 1 and rng.random() < self._between(0.35, 1)
        kind = Foe.SMALL_SAUCER if small else Foe.LARGE_SAUCER
        motion = 0, HEIGHT * rng.uniform(0.2, 0.8), rng.choice((-1, 1)) * _SPEED[kind], rng.uniform(-25, 25)
        self.world.spawn(Saucer(kind, self._sent % 2**16, *motion, now))

    def _fire(self, saucer: Saucer, prey: list[Course], now: int) -> None:
        rng, place = self.world.rng, saucer_pose(saucer, now).place
        heading = rng.uniform(0, math.tau)
        if saucer.badge is Foe.SMALL_SAUCER:
            target = min((pose_of(each, now) for each in prey), key=lambda pose: abs(gap(place, pose.place)))
            lead = intercept(gap(place, target.place), target.velocity, _SHOT_SPEED)
            heading = rng.gauss(cmath.phase(lead), self._between(_WORST_AIM_RADIANS, _BEST_AIM_RADIANS))
        self.world.spawn(shot_from(place, cmath.rect(_SHOT_SPEED, heading), now, int(saucer.badge)))


class Dogfights(Impacts):
    """Ships and saucers shoot and ram each other. A saucer's shot is judged as the ship's pilot saw it."""

    reads = (Ship, Course, Shot, Saucer)

    def judge(self, order: Order, chart: Chart, tick: Tick) -> None:
        ship, time = order.ship, order.time
        own = self.pose(order) if chart.is_exposed(ship, time) else None
        for saucer in flying_saucers(self.world, chart, time):
            (place, velocity, _), radius = saucer_pose(saucer, time), SAUCER_RADIUS[saucer.badge]
            for shot in self.shots(ship.badge, time, chart):
                if strikes(shot, time, place, velocity, radius):
                    self.wreck(order, saucer, place, ship.badge, shot.since)
                    return
            solid = time > saucer.since + ENTRY_TICKS
            if own and solid and abs(gap(own.place, place)) < radius + SHIP_RADIUS:
                self.wreck(order, saucer, place, ship.badge)
                self.wreck(order, ship, own.place, saucer.badge)
                return
        for badge in FOES:
            for shot in self.shots(badge, time, chart):
                if own and strikes(shot, time, own.place, own.velocity, SHIP_RADIUS):
                    self.wreck(order, ship, own.place, badge, shot.since)
                    return
