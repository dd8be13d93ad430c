"""The ships: which is ours, which are flying, and which can be hurt."""

from collections.abc import Iterator

import esper

from components.astro import Course, Ship, Wreck
from net.limits import TICK_HZ
from systems.engine.world import World

SHIP_RADIUS = 20
SHIELD_TICKS = 3 * TICK_HZ


def own_ship(world: World) -> tuple[int, Ship, Course] | None:
    """None while this peer has no seat."""
    for entity, (ship, course) in esper.get_components(Ship, Course):
        if world.controls(entity):
            return entity, ship, course
    return None


def is_wrecked(ship: Ship) -> bool:
    """True from the moment of the hit, even before the ship's owner has heard of it."""
    return any(w.badge == ship.badge and w.life == ship.life for _, w in esper.get_component(Wreck))


def is_flying(ship: Ship, time: float) -> bool:
    return time >= ship.born and not is_wrecked(ship)


def is_exposed(ship: Ship, time: float) -> bool:
    return time >= ship.born + SHIELD_TICKS and not is_wrecked(ship)


def exposed_rivals(own: Ship, time: float) -> Iterator[tuple[Ship, Course]]:
    for _, (ship, course) in esper.get_components(Ship, Course):
        if ship is not own and is_exposed(ship, time):
            yield ship, course
