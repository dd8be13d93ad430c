"""The bots that take no notice of the fruit."""

import math
from random import Random

from components.fruit import Pointer
from systems.engine.scene import Scene
from systems.engine.tick import Tick


class Sweep:
    """Follows a Lissajous curve at about 900 pixels a second, whatever flies."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._index = rng.randrange(1000)

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        time = tick.number * tick.seconds
        x, y = math.sin(1.8 * time + 2.4 * self._index), math.sin(2.5 * time + 1.7 * self._index)
        return [Pointer(640 + 600 * x, 360 + 320 * y)]


class Scribble:
    """Flails across the field: at 2,500 pixels a second with no skill, and three times that with all."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._phase, self._tempo = rng.uniform(0, 100), 0.36 * (1 + 2 * skill)

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        time = tick.number * tick.seconds * self._tempo + self._phase
        return [Pointer(640 + 560 * math.sin(19 * time), 340 + 240 * math.sin(7.3 * time))]
