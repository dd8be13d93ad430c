"""Fruit flies."""

import esper

from components.fruit import Toss
from components.space import Position, Velocity
from net.limits import TICK_HZ
from systems.system import System, Tick

TOP_SPEED_PX_A_TICK = 25


def place(toss: Toss, velocity: Velocity, time: float) -> tuple[float, float]:
    """Where a fruit is at any moment of the shared clock. That is all there is to rewinding it."""
    seconds = (time - toss.at) / TICK_HZ if time > toss.at else 0.0
    return toss.x + velocity.x * seconds, toss.y + (velocity.y - toss.gravity * seconds / 2) * seconds


class Flight(System):
    """Carries each fruit along its arc."""

    subject = Toss
    reads = (Toss, Velocity)
    writes = (Position,)

    def process(self, tick: Tick) -> None:
        for fruit, (toss, velocity, position) in esper.get_components(Toss, Velocity, Position):
            if tick.number > toss.at:
                position.x, position.y = place(toss, velocity, tick.number)
                self.changed(fruit, Position)
