"""The bots, which see what a player's client sees and work the same controls."""

import math
from dataclasses import replace
from random import Random

import esper

from components.race import (
    Aim,
    Car,
    Controls,
    Crate,
    Kit,
    Mine,
    Missile,
    Motion,
    Pose,
    Standing,
    Station,
    Turret,
)
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.race.crews import car_of
from systems.race.driver import Driver, Sighting, Surroundings
from systems.race.garage import spec_of
from systems.race.reckoning import lag_seconds
from systems.race.track import Track

GLANCE_TICKS = 4
SIGHT_M = 120
WINNING_LAP_THROTTLE = 0.625
FORMS = (0.0, 1.0, -0.7, 0.4, -0.35, 0.7, -1.0, 0.15)
"""Dealt round the seats, so that even a few bots differ. Each track deals from another seat."""
SPREAD = 0.22
"""The part of the skill that it lacks by which a bot's form may raise or lower it."""


class Racer:
    """Races to win, or works the turret if that is its place. Once home, it cruises round."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._skill, self._rng = skill, rng
        self._station = rng.choice((Station.NITRO, Station.DUSK, Station.FUNK))
        self._driver: tuple[Scene, Driver] | None = None
        self._around = Surroundings()

    def inputs(self, scene: Scene, tick: Tick) -> list[Controls]:
        car, turret = car_of(scene, scene.seat), scene.owned(scene.seat, Turret)
        if car is None or tick.number <= scene.round.starts_at:
            controls = Controls()
        else:
            controls = self._drive(scene, car, tick) if turret is None else self._shoot(scene, car, turret)
        controls.station = self._station
        return [controls]

    def _drive(self, scene: Scene, entity: int, tick: Tick) -> Controls:
        car = scene.components[entity]
        if self._driver is None or self._driver[0] is not scene:
            form = FORMS[(car[Car].seat + scene.map.count) % min(len(scene.players), len(FORMS))]
            skill = self._skill + SPREAD * (1 - self._skill) * form
            self._driver = scene, Driver(scene.map, spec_of(car[Car].model), skill, self._rng)
        if tick.number % GLANCE_TICKS == 0:
            self._around = _look(scene, entity, car[Car], car[Pose], car[Motion])
        controls = self._driver[1].drive(car[Pose], car[Motion], car[Kit], self._around)
        if scene.of(car[Car].seat, Standing).time_ms:
            return replace(controls, throttle=min(controls.throttle, WINNING_LAP_THROTTLE), fire=False)
        return controls

    def _shoot(self, scene: Scene, car: int, turret: int) -> Controls:
        own = scene.components[car][Pose]
        rivals = [
            (math.hypot(pose.x - own.x, pose.y - own.y), math.atan2(pose.y - own.y, pose.x - own.x))
            for entity, (_, pose) in esper.get_components(Car, Pose)
            if entity != car and abs(pose.z - own.z) < 4
        ]
        distance, bearing = min(rivals, default=(math.inf, own.heading))
        off = math.remainder(bearing - own.heading - scene.components[turret][Aim].angle, math.tau)
        return Controls(
            steer=off * (2 + 6 * self._skill), fire=distance < 30 + 50 * self._skill and abs(off) < 0.2
        )


def _look(scene: Scene, own: int, car: Car, pose: Pose, motion: Motion) -> Surroundings:
    track: Track = scene.map
    lag = lag_seconds(scene)
    here = sum(track.find(pose.x, pose.y, motion.node)[:2])

    def sight(x: float, y: float, node: int, speed: float) -> list[Sighting]:
        if abs(track.lead(node, here)) * track.step_m > SIGHT_M:
            return []
        node, part, across, _ = track.find(x, y, node)
        return [Sighting(track.lead(node + part, here) * track.step_m + speed * lag, across, speed)]

    cars, mines = [], []
    for entity, (at, moving) in esper.get_components(Pose, Motion):
        if entity != own:
            cars += sight(at.x, at.y, moving.node, math.hypot(moving.vx, moving.vy))
    for _, mine in esper.get_component(Mine):
        mines += sight(mine.x, mine.y, mine.node, 0)
    crates = [
        Sighting(track.lead(c.node, here) * track.step_m, c.across, 0) for _, c in esper.get_component(Crate)
    ]
    return Surroundings(
        cars, mines, crates, any(m.target == car.seat for _, m in esper.get_component(Missile))
    )


class Joyrider:
    """Flails at every control."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._rng, self._controls = rng, Controls()

    def inputs(self, scene: Scene, tick: Tick) -> list[Controls]:
        if self._rng.random() < 0.05:
            steer, throttle = self._rng.uniform(-1, 1), self._rng.uniform(-0.5, 1.5)
            handbrake, fire, reset = (self._rng.random() < odds for odds in (0.2, 0.5, 0.03))
            self._controls = Controls(steer, throttle, handbrake, fire, reset)
        return [self._controls]
