"""Cars and turrets answer their players. The server and the owner's client run the very same steps."""

import math

from components.race import Aim, Car, Controls, Item, Kit, Motion, Pose, Turret
from components.wire import quantized
from net.limits import TICK_HZ
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.race.garage import spec_of
from systems.race.handling import BOOST_TICKS, SHIELD_TICKS, step
from systems.race.marshal import Marshal
from systems.race.scrutineering import is_possible

TURRET_RADIANS_A_SECOND = 2.6


class Driving(System):
    """One step of the car model for each command dated after the green light."""

    subject = Car
    writes = (Pose, Motion, Kit)
    reads_input = True
    follows = (Marshal,)

    def process(self, tick: Tick) -> None:
        world = self.world
        for command in tick.commands:
            entity = world.owned(command.seat, Car)
            if entity is None or command.tick <= world.round.starts_at:
                continue
            kit, motion = world.get(entity, Kit), world.get(entity, Motion)
            if (kit.item or kit.shield_ticks) and _use(kit, motion, command.input):
                self.changed(entity, Kit)
            spec = spec_of(world.get(entity, Car).model)
            raced = command.tick - world.round.starts_at
            step(world.get(entity, Pose), motion, command.input, spec, world.map, raced)
            self.changed(entity, Pose)
            self.changed(entity, Motion)

    def allow(self, entity: int, before: object, wanted: object, ticks: int) -> object:
        car = self.world.components[entity]
        return wanted if is_possible(car, wanted, ticks, self.world.map) else before


def _use(kit: Kit, motion: Motion, controls: Controls) -> bool:
    """Runs the kit's clocks, and uses the items that touch no other car. Tells whether the kit changed."""
    ticking = kit.shield_ticks > 0
    kit.shield_ticks -= ticking
    if kit.roulette_ticks:
        kit.roulette_ticks -= 1
    elif controls.fire and kit.item is Item.BOOST:
        kit.item, motion.boost_ticks = Item.NONE, BOOST_TICKS
    elif controls.fire and kit.item is Item.SHIELD:
        kit.item, kit.shield_ticks = Item.NONE, SHIELD_TICKS
    else:
        return ticking
    return True


class Aiming(System):
    """A gunner's steering turns the turret, and their reset key brings it back to the front."""

    subject = Turret
    writes = (Aim,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            entity, controls = self.world.owned(command.seat, Turret), command.input
            if entity is None or command.tick <= self.world.round.starts_at:
                continue
            if controls.steer or controls.reset:
                aim = self.world.components[entity][Aim]
                turn = math.copysign(min(abs(controls.steer), 1), controls.steer)
                turned = aim.angle + turn * TURRET_RADIANS_A_SECOND * tick.seconds
                aim.angle = 0.0 if controls.reset else quantized(Aim(turned)).angle
                self.changed(entity, Aim)

    def allow(self, entity: int, before: Aim, wanted: Aim, ticks: int) -> Aim:
        turn = abs(math.remainder(wanted.angle - before.angle, math.tau))
        return (
            wanted if not wanted.angle or turn <= 1.01 * TURRET_RADIANS_A_SECOND * ticks / TICK_HZ else before
        )
