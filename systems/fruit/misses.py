"""Fruit that gets away."""

from components.fruit import EVERYONE, Cause, Dealt, Leaves, Miss, Points, Rulings, Sliced, Toss
from components.space import Velocity
from systems.engine.tick import Tick
from systems.fruit.flight import along, flown
from systems.fruit.scoring import Scoring

_LOOK_TICKS = 4  # It happens off the field, where nobody can tell one tick from the next.


class Misses(Scoring):
    """Charges everyone for a fruit that left unsliced, once no cut of it can still be on its way."""

    reads = (Leaves, Toss, Velocity, Sliced)

    def process(self, tick: Tick) -> None:
        horizon = tick.horizon
        if tick.number % _LOOK_TICKS and horizon < self.world.round.ends_at:
            return
        for fruit, leaves in self.world.every(Leaves):
            if leaves.at <= horizon:
                self._see_off(fruit, leaves, horizon)

    def _see_off(self, fruit: int, leaves: Leaves, horizon: float) -> None:
        world, parts = self.world, self.world.components[fruit]
        overdue = flown(parts[Toss], horizon) - leaves.at
        if overdue < 0:
            return
        if leaves.owed and Sliced not in parts and world.round.running(horizon - overdue):
            x, y = along(parts[Toss], parts[Velocity], leaves.at)
            seat = parts[Dealt].seat if Dealt in parts else EVERYONE
            world.one(Rulings).misses.append(Miss(x, y, seat))
            if cost := world.game.settings.miss_points:
                self.award(Points(EVERYONE, -cost, Cause.MISS, x, y))
        world.despawn(fruit)
