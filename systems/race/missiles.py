"""Missiles and mines, and what they do to a car."""

import math
from dataclasses import dataclass

from components.race import Bang, Car, Kit, Mine, Missile, Motion, Noise, Pose
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.contact import bang
from systems.race.handling import DAZE_TICKS, quantize
from systems.race.hindsight import had_seen
from systems.race.track import Track

MISSILE_SPEED = 82.0
BOLT_SPEED = 115.0
TURN_RADIANS_A_TICK = 0.11
HOMING_NODES = 9
FLYING_HEIGHT_M = 1.0
MISSILE_TICKS = 330
BOLT_TICKS = 80
HIT_M = 2.4
MINE_HIT_M = 1.9
BLAST_PACE, BOLT_PACE = 0.5, 0.8
"""The part of its speed that a car keeps."""
BLAST_HOP = 6.0


@dataclass(slots=True)
class Flight:
    """What only the server need know of a missile."""

    node: int
    ticks: int = 0


@dataclass(slots=True)
class Laid:
    """What only the server need know of a mine."""

    tick: int


class _Weapon(ServerSystem):
    writes = (Pose, Motion, Kit)
    creates = (Bang,)

    def _strike(self, entity: int, *, bolt: bool = False) -> None:
        """A shield stops any number of bolts, but only one blast."""
        car = self.world.components[entity]
        pose, motion, kit, seat = car[Pose], car[Motion], car[Kit], car[Car].seat
        if kit.shield_ticks:
            kit.shield_ticks *= bolt
            self.changed(entity, Kit)
            bang(self.world, Noise.BLOCKED, pose, seat)
            return
        motion.vx *= BOLT_PACE if bolt else BLAST_PACE
        motion.vy *= BOLT_PACE if bolt else BLAST_PACE
        if not bolt:
            motion.vz, motion.daze_ticks = BLAST_HOP, motion.daze_ticks or DAZE_TICKS
        quantize(pose, motion)
        self.changed(entity, Motion)
        bang(self.world, Noise.ZAP if bolt else Noise.BLAST, pose, seat)


class Missiles(_Weapon):
    """A missile follows the road until its target is near, and then goes straight for it."""

    reads = (Missile, Flight, Car)

    def process(self, tick: Tick) -> None:
        track: Track = self.world.map
        for entity, (missile, pose, flight) in self.world.query(Missile, Pose, Flight):
            self._steer(missile, pose, flight)
            reach = (BOLT_SPEED if missile.bolt else MISSILE_SPEED) * tick.seconds
            pose.x += reach * math.cos(pose.heading)
            pose.y += reach * math.sin(pose.heading)
            road = track.road_under(pose.x, pose.y, flight.node)
            flight.node, _, across, ground = road.locate(pose.x, pose.y, flight.node)
            pose.z = ground + FLYING_HEIGHT_M
            flight.ticks += 1
            self.changed(entity, Pose)
            victim = self._victim(missile, pose)
            if victim is not None:
                self._strike(victim, bolt=missile.bolt)
            spent = flight.ticks > (BOLT_TICKS if missile.bolt else MISSILE_TICKS)
            if victim is not None or spent or abs(across) > road.wall_m:
                self.world.despawn(entity)

    def _steer(self, missile: Missile, pose: Pose, flight: Flight) -> None:
        track: Track = self.world.map
        target = self.world.owned(missile.target, Car)
        car = None if target is None else self.world.components[target]
        if car and (missile.bolt or abs(track.lead(car[Motion].node, flight.node)) < HOMING_NODES):
            goal = car[Pose]
        elif missile.bolt:
            return
        else:
            road = track.road_under(pose.x, pose.y, flight.node)
            goal = road.spot(road.onward(flight.node, 5 * track.step_m * road.way(flight.node, pose.heading)))
        off = math.remainder(math.atan2(goal.y - pose.y, goal.x - pose.x) - pose.heading, math.tau)
        pose.heading += max(-TURN_RADIANS_A_TICK, min(TURN_RADIANS_A_TICK, off))

    def _victim(self, missile: Missile, at: Pose) -> int | None:
        for entity, (car, pose) in self.world.query(Car, Pose):
            if (
                car.seat != missile.fired_by
                and math.dist((at.x, at.y, at.z - 0.5), (pose.x, pose.y, pose.z)) < HIT_M
            ):
                return entity
        return None


class Mines(_Weapon):
    """A mine goes off under any car, even the one that laid it. A car in the air flies over.

    It spares a driver on whose screen it has not appeared yet.
    """

    reads = (Mine, Laid, Car)

    def process(self, tick: Tick) -> None:
        mines = self.world.every(Mine)
        if not mines:
            return
        near = {motion.node + offset for _, motion in self.world.every(Motion) for offset in (-1, 0, 1)}
        for entity, mine in mines:
            for victim, (car, pose) in self.world.query(Car, Pose) if mine.node in near else ():
                over = math.dist((mine.x, mine.y, mine.z), (pose.x, pose.y, pose.z)) < MINE_HIT_M
                if over and had_seen(self.world, car.seat, self.world.get(entity, Laid).tick):
                    self._strike(victim)
                    self.world.despawn(entity)
                    break
