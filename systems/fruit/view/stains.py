"""Juice on the wall."""

import math
import random
from collections import deque
from typing import NamedTuple

from components.fruit import Fruit, Sliced
from resources.fruit import sheet
from systems.engine.scene import Scene
from systems.fruit.view.looks import JUICE, Colour, splits
from systems.fruit.view.stamps import Stamps
from systems.view import theme
from systems.view.stage import Stage
from systems.view.view import View

MOST_STAINS = 20
FADING_TURNS = 7  # On a full wall the oldest fade, so that none vanishes as it gives way.
LARGEST_PX = 190
LIFE_SECONDS = 6.0
SPLASH_SECONDS = 0.12
SOAKING_SECONDS = 1.5
WET_OPACITY, SOAKED_OPACITY = 0.85, 0.52
DRIP_CHANCE = 0.55


class Stain(NamedTuple):
    picture: str
    place: complex
    size: float
    angle: float
    colour: Colour
    drips: bool
    born: float


class Stains(View):
    """Each slice leaves a splash along its cut, which runs, soaks in and fades. A bomb leaves soot."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.stains: deque[Stain] = deque(maxlen=MOST_STAINS)
        self._now = 0.0

    def update(self, seconds: float) -> None:
        self._now += seconds
        for split in splits(self.scene):
            picture = f"stain-{random.randrange(sheet.STAINS)}"
            size = min(split.radius * random.uniform(1.8, 3), LARGEST_PX)
            angle = split.angle + random.choice((0, math.pi))
            drips = split.kind is not Fruit.BOMB and random.random() < DRIP_CHANCE
            self.stains.append(Stain(picture, split.place, size, angle, JUICE[split.kind], drips, self._now))
        while self.stains and self._now - self.stains[0].born > LIFE_SECONDS:
            self.stains.popleft()

    def draw(self) -> None:
        for turns_left, stain in enumerate(self.stains, MOST_STAINS + 1 - len(self.stains)):
            age, x, y = self._now - stain.born, stain.place.real, stain.place.imag
            soaked = theme.ease_out(age / SOAKING_SECONDS)
            alpha = WET_OPACITY + (SOAKED_OPACITY - WET_OPACITY) * soaked
            alpha *= min(1, 2 - 2 * age / LIFE_SECONDS, turns_left / FADING_TURNS)
            if stain.drips:
                run = stain.size * (0.35 + 0.7 * theme.ease_out(age / LIFE_SECONDS))
                self._stamps.add("drips", x, y, run, 0, stain.colour, alpha)
            size = stain.size * (0.4 + 0.6 * theme.ease_out(age / SPLASH_SECONDS))
            self._stamps.add(stain.picture, x, y, size, stain.angle, stain.colour, alpha)
        self._stamps.draw()
