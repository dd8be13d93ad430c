"""Fruit flies."""

from collections.abc import Mapping
from typing import Any

import esper

from components.fruit import Fruit, Power, Toss
from components.space import Position, Velocity
from net.limits import TICK_HZ
from systems.engine.system import System
from systems.engine.tick import Tick

TOP_SPEED_PX_A_TICK = 25.0
FROZEN_PACE = 0.3


def flown(toss: Toss, time: float) -> float:
    """The moment at which a fruit would have come as far as it has by `time`, had nothing frozen it."""
    frozen = 0.0
    for _, power in esper.get_component(Power):
        if power.kind is Fruit.FREEZE:
            frozen += max(0, min(time, power.ends_at) - max(toss.at, power.starts_at))
    return time - frozen * (1 - FROZEN_PACE)


def along(toss: Toss, velocity: Velocity, time: float) -> tuple[float, float]:
    """Where a fruit that nothing freezes is."""
    seconds = (time - toss.at) / TICK_HZ if time > toss.at else 0.0
    return toss.x + velocity.x * seconds, toss.y + (velocity.y - 0.5 * toss.gravity * seconds) * seconds


def place(fruit: Mapping[type, Any], time: float) -> tuple[float, float]:
    """Where a fruit is at any moment of the shared clock. That is all there is to rewinding it."""
    return along(fruit[Toss], fruit[Velocity], flown(fruit[Toss], time))


class Flight(System):
    """Carries each fruit along its arc, more slowly during a freeze in a mode that has them."""

    subject = Toss
    reads = (Toss, Velocity)
    writes = (Position,)
    needs_history = False

    def process(self, tick: Tick) -> None:
        now, powers = tick.number, Power in self.world.schema.index
        for fruit, (toss, velocity, position) in self.world.query(Toss, Velocity, Position):
            if now > toss.at:
                position.x, position.y = along(toss, velocity, flown(toss, now) if powers else now)
                self.changed(fruit, Position)
