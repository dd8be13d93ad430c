"""Shots: firing them, and their end."""

import cmath

from components.astro import Course, Ship, Shot, Wreck
from systems.astro.chart import chart_of, flight_ticks
from systems.astro.fleet import SHIP_RADIUS, orders
from systems.astro.flight import pose_of, wrapped
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.engine.tick import Tick

SHOT_SPEED = 720
RELOAD_TICKS = 14


def shot_from(place: complex, velocity: complex, time: int, badge: int) -> Shot:
    muzzle = wrapped(place)
    return Shot(muzzle.real, muzzle.imag, velocity.real, velocity.imag, time, badge)


class Gun(System):
    """Fires for as long as the trigger is held. A shot keeps its ship's velocity on top of its own.

    A ship's last shot tells when it has reloaded, so there is no state for a client to get wrong.
    """

    reads = (Ship, Course, Wreck)
    creates = (Shot,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        world = self.world
        for command, helm, time, entity, ship in orders(world, tick):
            loaded = helm.fire and self._is_loaded(ship, time)
            if loaded and chart_of(world, tick.number).is_flying(ship, time):
                place, velocity, heading = pose_of(world.get(entity, Course), time)
                ahead = cmath.rect(1, heading)
                shot = shot_from(place + SHIP_RADIUS * ahead, velocity + SHOT_SPEED * ahead, time, ship.badge)
                world.spawn(shot, by=command)

    def _is_loaded(self, ship: Ship, time: int) -> bool:
        for _, shot in self.world.every(Shot):
            if shot.by == ship.badge and time - RELOAD_TICKS < shot.since < time:
                return False
        return True


class SpentShots(ServerSystem):
    """Removes anyone's shot when its time is up for everyone. Between peers that takes no message."""

    reads = (Shot,)

    def process(self, tick: Tick) -> None:
        for entity, shot in self.world.every(Shot):
            if abs(tick.horizon - shot.since) >= flight_ticks(shot):
                self.world.despawn(entity)
