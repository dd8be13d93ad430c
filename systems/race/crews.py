"""Who sits in which car."""

import esper

from components.players import Player
from components.race import Car, Turret
from systems.engine.world import World


def car_of(world: World, seat: int | None) -> int | None:
    """The car that the seat drives or rides in."""
    turret = world.owned(seat, Turret)
    return world.owned(seat if turret is None else world.components[turret][Turret].driver, Car)


def gunners() -> dict[int, int]:
    """By their driver's seat."""
    return {turret.driver: turret.seat for _, turret in esper.get_component(Turret)}


def crew_name(world: World, driver: int) -> str:
    crew = (driver, gunners().get(driver, -1))
    return " & ".join(world.of(seat, Player).name for seat in crew if seat in world.entrants)
