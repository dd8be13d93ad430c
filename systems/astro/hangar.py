"""A ship's first life, and each one after it."""

import math

import esper

from components.astro import Course, Design, Field, Rock, Ship, Wreck
from net.limits import TICK_HZ
from systems.astro.fleet import SHIELD_TICKS, is_wrecked, own_ship
from systems.astro.flight import HEIGHT, WIDTH, gap, place_of, pose_of
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World

RESPAWN_TICKS = 2 * TICK_HZ
_BERTHS = 12
_MARGIN = 150


class Hangar(System):
    """Launches this peer's ship, where there is most room, and again after each wreck."""

    reads = (Wreck, Rock, Field)
    writes = (Ship, Course)
    creates = (Ship, Course, Design)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._last_tick, self._last_field = math.inf, 0

    def process(self, tick: Tick) -> None:
        world, surprised = self.world, self._is_surprised(tick.number)
        if own := own_ship(world):
            entity, ship, _ = own
            if is_wrecked(ship):
                self._launch(entity, Ship(ship.badge, (ship.life + 1) % 2**16, tick.number + RESPAWN_TICKS))
            elif surprised:
                ship.born = max(ship.born, tick.number)
                self.changed(entity, Ship)
        else:
            for entity in filter(world.controls, world.players.values()):
                world.add(entity, world.options["outfit"])
                self._launch(entity, Ship(world.rng.getrandbits(32), 0, tick.number))

    def _is_surprised(self, now: int) -> bool:
        """After a stall, or a merge into another group's field, rocks are where the pilot never saw them."""
        surprised, self._last_tick = now - self._last_tick > TICK_HZ, now
        for entity, field in esper.get_component(Field):
            surprised |= entity != self._last_field and field.start < now
            self._last_field = entity
        return surprised

    def _launch(self, entity: int, ship: Ship) -> None:
        rng, times = self.world.rng, (ship.born, ship.born + SHIELD_TICKS)
        dangers = [place_of(rock, time) for _, rock in esper.get_component(Rock) for time in times]
        dangers += [pose_of(course, ship.born).place for _, course in esper.get_component(Course)]
        berths = (
            complex(rng.uniform(_MARGIN, WIDTH - _MARGIN), rng.uniform(_MARGIN, HEIGHT - _MARGIN))
            for _ in range(_BERTHS)
        )
        place = max(berths, key=lambda berth: min((abs(gap(berth, each)) for each in dangers), default=0))
        self.world.add(entity, ship)
        self.world.add(entity, Course(place.real, place.imag, 0, 0, math.tau / 4, 0, False, ship.born))
