"""Fruit that gets away."""

import esper

from components.fruit import EVERYONE, Cause, Leaves, Points, Sliced, Toss
from components.space import Velocity
from systems.fruit.flight import place
from systems.fruit.scoring import Scoring
from systems.system import Tick


class Misses(Scoring):
    """Charges everyone for a fruit that left unsliced, once no cut of it can still be on its way."""

    reads = (Leaves, Toss, Velocity, Sliced)

    def process(self, tick: Tick) -> None:
        world = self.world
        for fruit, leaves in esper.get_component(Leaves):
            if leaves.at <= tick.horizon and Sliced not in (parts := world.components[fruit]):
                if world.round.running(leaves.at):
                    x, y = place(parts, leaves.at)
                    self.award(Points(EVERYONE, -world.game.settings.miss_points, Cause.MISS, x, y))
                world.despawn(fruit)
