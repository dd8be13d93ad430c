"""Firing: a driver's missiles and mines, and a gunner's shots."""

import math

from components.race import (
    NOBODY,
    Aim,
    Bang,
    Car,
    Item,
    Kit,
    Mine,
    Missile,
    Motion,
    Noise,
    Pose,
    Standing,
    Turret,
)
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.contact import bang
from systems.race.crews import car_of
from systems.race.missiles import Flight, Laid, Mines, Missiles
from systems.race.track import Track

MINE_BEHIND_M = 4.5
MINE_SECONDS = 90
MISSILE_RANGE_M = 220
BOLT_RANGE_M = 90
BOLT_CONE_RADIANS = 0.3
"""A gunner sees other cars late, so a shot that is nearly on one is guided in."""
RELOAD_TICKS = 70


class Triggers(ServerSystem):
    """A gunner fires the car's missile if it has one, and otherwise a bolt."""

    reads = (Car, Pose, Motion, Turret, Aim, Standing)
    writes = (Kit,)
    creates = (Missile, Pose, Flight, Mine, Laid, Bang)
    reads_input = True
    needs = (Missiles, Mines)

    def open(self) -> None:
        self._loaded_at: dict[int, int] = {}

    def process(self, tick: Tick) -> None:
        world = self.world
        for command in tick.commands:
            if not command.input.fire or not world.round.running(command.start):
                continue
            car, turret = car_of(world, command.seat), world.owned(command.seat, Turret)
            if car is None or world.of(command.seat, Standing).time_ms:
                continue
            if turret is None:
                if self._take(car, Item.MISSILE):
                    self._launch(car, 0.0, bolt=False)
                elif self._take(car, Item.MINE):
                    self._lay(car)
            elif tick.number >= self._loaded_at.get(turret, 0):
                self._loaded_at[turret] = tick.number + RELOAD_TICKS
                self._launch(car, world.components[turret][Aim].angle, bolt=not self._take(car, Item.MISSILE))

    def _take(self, car: int, item: Item) -> bool:
        kit = self.world.components[car][Kit]
        if kit.item is not item or kit.roulette_ticks:
            return False
        kit.item = Item.NONE
        self.changed(car, Kit)
        return True

    def _lay(self, car: int) -> None:
        parts = self.world.components[car]
        pose, seat = parts[Pose], parts[Car].seat
        x, y = (
            pose.x - MINE_BEHIND_M * math.cos(pose.heading),
            pose.y - MINE_BEHIND_M * math.sin(pose.heading),
        )
        node, _, _, ground = self.world.map.find(x, y, parts[Motion].node)
        self.world.spawn(Mine(x, y, ground, node, seat), Laid(self.world.tick.number), seconds=MINE_SECONDS)
        bang(self.world, Noise.DROP, pose, seat)

    def _launch(self, car: int, angle: float, *, bolt: bool) -> None:
        parts = self.world.components[car]
        pose, node, seat = parts[Pose], parts[Motion].node, parts[Car].seat
        start = Pose(pose.x, pose.y, pose.z + 1, pose.heading + angle)
        self.world.spawn(Missile(seat, self._target(seat, start, node, bolt), bolt), start, Flight(node))
        bang(self.world, Noise.SHOT if bolt else Noise.LAUNCH, pose, seat)

    def _target(self, seat: int, start: Pose, node: int, bolt: bool) -> int:
        """The nearest car along the road in the direction of fire. For a bolt, only one in its sights."""
        track: Track = self.world.map
        way = track.way(node, start.heading)
        targets = []
        for _, (car, pose, motion) in self.world.query(Car, Pose, Motion):
            ahead_m = way * track.lead(motion.node, node) * track.step_m
            if bolt:
                off = math.remainder(math.atan2(pose.y - start.y, pose.x - start.x) - start.heading, math.tau)
                in_reach = abs(off) < BOLT_CONE_RADIANS and abs(ahead_m) < BOLT_RANGE_M
            else:
                in_reach = 0 < ahead_m < MISSILE_RANGE_M
            if in_reach and car.seat != seat:
                targets.append((abs(ahead_m), car.seat))
        return min(targets)[1] if targets else NOBODY
