"""Workload W1's game: Fruit Ninjas with all its rules and checks, and four fruit a second for ever.

`python -m benchmarks.w1_game server` serves it.
"""

from collections.abc import Iterator
from dataclasses import replace

from components.fruit import Fruit, Toss
from components.space import FIELD_WIDTH_PX, Velocity
from game.catalog.fruit import NINJAS
from game.cli import main
from net.limits import TICK_HZ
from systems.fruit.grocer import Grocer, Throw
from systems.fruit.settings import Wave

FRUIT_A_SECOND = 4
_GRAVITY_PX = 600


class SteadyGrocer(Grocer):
    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        rng = self.world.rng
        for index in range(int(self.world.game.settings.wave_seconds * FRUIT_A_SECOND)):
            at = begins + index * TICK_HZ // FRUIT_A_SECOND
            toss = Toss(rng.uniform(200, FIELD_WIDTH_PX - 200), -70, at, _GRAVITY_PX)
            velocity = Velocity(rng.uniform(-150, 150), rng.uniform(700, 900))
            yield Throw(rng.choice((Fruit.PEAR, Fruit.GRAPES, Fruit.APPLE)), toss, velocity, seconds=3)


W1 = replace(
    NINJAS,
    name="w1",
    server=[SteadyGrocer if system is Grocer else system for system in NINJAS.server],
    seconds=3600,
    countdown_seconds=1,
)

if __name__ == "__main__":
    main(W1)
