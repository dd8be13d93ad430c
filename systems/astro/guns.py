"""Shots: firing them, and their end."""

import cmath

import esper

from components.astro import Course, Ship, Shot, Split, Wreck
from systems.astro.fleet import SHIP_RADIUS, is_flying, own_ship
from systems.astro.flight import pose_of, wrapped
from systems.astro.impacts import all_hits
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World

SHOT_SPEED = 720
SHOT_TICKS = 54
RELOAD_TICKS = 14


class Gun(System):
    """Fires for as long as the trigger is held. A shot keeps its ship's velocity on top of its own."""

    reads = (Ship, Course)
    creates = (Shot,)
    reads_input = True

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._loaded_at = 0

    def process(self, tick: Tick) -> None:
        if tick.number < self._loaded_at or not any(command.input.fire for command in tick.commands):
            return
        if (own := own_ship(self.world)) and is_flying(own[1], tick.number):
            _, ship, course = own
            pose = pose_of(course, tick.number)
            muzzle = wrapped(pose.place + cmath.rect(SHIP_RADIUS, pose.heading))
            velocity = pose.velocity + cmath.rect(SHOT_SPEED, pose.heading)
            self.world.spawn(
                Shot(muzzle.real, muzzle.imag, velocity.real, velocity.imag, tick.number, ship.badge)
            )
            self._loaded_at = tick.number + RELOAD_TICKS


class SpentShots(System):
    """Removes anyone's shot when its time is up, or when a fact says that it hit. Neither takes a message."""

    reads = (Shot, Split, Wreck)

    def process(self, tick: Tick) -> None:
        if shots := esper.get_component(Shot):
            spent = {(hit.by, hit.shot) for hit in all_hits()}
            for entity, shot in shots:
                if abs(tick.number - shot.since) >= SHOT_TICKS or (shot.by, shot.since) in spent:
                    self.world.despawn(entity)
