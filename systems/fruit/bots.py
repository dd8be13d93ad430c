"""Bots."""

import math
from random import Random

import esper

from components.fruit import Pointer, Sliced, Toss
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from systems.scene import Scene
from systems.system import Tick


class Aim:
    """Goes for the nearest fruit."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._stride_px = 8 + 30 * skill
        self._x, self._y = rng.uniform(0, FIELD_WIDTH_PX), FIELD_HEIGHT_PX / 2

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        ways = [
            (position.x - self._x, position.y - self._y)
            for fruit, (_, position) in esper.get_components(Toss, Position)
            if 0 < position.y < FIELD_HEIGHT_PX
            and 0 < position.x < FIELD_WIDTH_PX
            and Sliced not in scene.components[fruit]
        ]
        if not ways:
            return []
        dx, dy = min(ways, key=lambda way: math.hypot(*way))
        share = self._stride_px / max(1, math.hypot(dx, dy))
        self._x, self._y = self._x + dx * share, self._y + dy * share
        return [Pointer(self._x, self._y)]


class Sweep:
    """Follows a Lissajous curve at about 900 pixels a second, whatever flies."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._index = rng.randrange(1000)

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        time = tick.number * tick.seconds
        x, y = math.sin(1.8 * time + 2.4 * self._index), math.sin(2.5 * time + 1.7 * self._index)
        return [Pointer(640 + 600 * x, 360 + 320 * y)]


class Scribble:
    """Flails across the field as fast as an arm can."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._phase = rng.uniform(0, 100)

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        time = tick.number * tick.seconds + self._phase
        return [Pointer(640 + 560 * math.sin(19 * time), 340 + 240 * math.sin(7.3 * time))]
