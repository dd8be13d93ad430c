"""Cars that touch push each other apart, and all that hits something is heard."""

import math
from itertools import product

from components.race import Bang, Car, Mine, Motion, Noise, Pose
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.race.garage import CAR_LENGTH_M, CAR_WIDTH_M, spec_of
from systems.race.handling import SOFTEST_KNOCK, quantize

BANG_SECONDS = 0.6


def bang(world: World, noise: Noise, at: Pose | Mine, car: int, force: float = 20) -> None:
    """It lasts long enough to outlive lost snapshots."""
    world.spawn(Bang(noise, at.x, at.y, at.z, min(round(force), 255), car), seconds=BANG_SECONDS)


BOUNCE = 0.35
CAR_HEIGHT_M = 1.5
_AXLE_M = (CAR_LENGTH_M - CAR_WIDTH_M) / 2

_Racer = tuple[int, tuple[Car, Pose, Motion]]


class Contact(ServerSystem):
    """Each car is a disc over each axle. One that has just been put back on the road touches nothing."""

    subject = Car
    writes = (Pose, Motion)
    creates = (Bang,)

    def process(self, tick: Tick) -> None:
        racers = self.world.query(Car, Pose, Motion)
        poses = [pose for _, (_, pose, _) in racers]
        for one, a in enumerate(poses):
            for other in range(one + 1, len(poses)):
                b = poses[other]
                if abs(a.x - b.x) < CAR_LENGTH_M > abs(a.y - b.y) and abs(a.z - b.z) < CAR_HEIGHT_M:
                    self._meet(racers[one], racers[other])

    def _meet(self, one: _Racer, other: _Racer) -> None:
        (car, pose, motion), (other_car, other_pose, other_motion) = one[1], other[1]
        gap = min((b - a for a, b in product(_discs(pose), _discs(other_pose))), key=abs)
        depth = CAR_WIDTH_M - abs(gap)
        if depth <= 0 or motion.tow_ticks or other_motion.tow_ticks:
            return
        away = gap / abs(gap) if gap else 1
        impact = max(
            0.0, (motion.vx - other_motion.vx) * away.real + (motion.vy - other_motion.vy) * away.imag
        )
        mass, other_mass = spec_of(car.model).mass_kg, spec_of(other_car.model).mass_kg
        self._shove(one, -away * other_mass / (mass + other_mass), depth, impact)
        self._shove(other, away * mass / (mass + other_mass), depth, impact)
        if impact >= SOFTEST_KNOCK:
            between = Pose((pose.x + other_pose.x) / 2, (pose.y + other_pose.y) / 2, pose.z, 0)
            bang(self.world, Noise.CRASH, between, car.seat, impact)

    def _shove(self, racer: _Racer, share: complex, depth: float, impact: float) -> None:
        entity, (_, pose, motion) = racer
        pose.x += share.real * depth
        pose.y += share.imag * depth
        motion.vx += share.real * impact * (1 + BOUNCE)
        motion.vy += share.imag * impact * (1 + BOUNCE)
        quantize(pose, motion)
        self.changed(entity, Pose)
        self.changed(entity, Motion)


def _discs(pose: Pose) -> tuple[complex, complex]:
    middle = complex(pose.x, pose.y)
    axle = complex(math.cos(pose.heading), math.sin(pose.heading)) * _AXLE_M
    return middle + axle, middle - axle


class Knocks(ServerSystem):
    """Tells everyone when a car hits a wall. The car model, which also runs on clients, only notes it."""

    reads = (Car, Pose, Motion)
    creates = (Bang,)

    def open(self) -> None:
        self._knocks: dict[int, int] = {}

    def process(self, tick: Tick) -> None:
        for entity, (car, pose, motion) in self.world.query(Car, Pose, Motion):
            if motion.knock > self._knocks.get(entity, 0) + 1:
                bang(self.world, Noise.WALL, pose, car.seat, motion.knock)
            self._knocks[entity] = motion.knock
