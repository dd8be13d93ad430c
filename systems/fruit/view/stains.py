"""Juice on the wall."""

import random
from collections import deque
from typing import NamedTuple

from components.fruit import Sliced
from resources.fruit import sheet
from systems.fruit.view.looks import JUICE, Colour, splits
from systems.fruit.view.stamps import Stamps
from systems.scene import Scene
from systems.view import theme
from systems.view.stage import Stage
from systems.view.view import View

MOST_STAINS = 20
FADING_TURNS = 7  # On a full wall the oldest fade, so that none vanishes as it gives way.
LARGEST_PX = 190
LIFE_SECONDS = 6.0
SPLASH_SECONDS = 0.12
SLIDE_PX = 16
OPACITY = 0.7


class Stain(NamedTuple):
    picture: str
    place: complex
    size: float
    angle: float
    colour: Colour
    born: float


class Stains(View):
    """Each slice leaves a splash along its cut, which creeps down and dries. A bomb leaves soot."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.stains: deque[Stain] = deque(maxlen=MOST_STAINS)
        self._now = 0.0

    def update(self, seconds: float) -> None:
        self._now += seconds
        for split in splits(self.scene):
            picture, size = f"stain-{random.randrange(sheet.STAINS)}", split.radius * random.uniform(2.2, 2.9)
            self.stains.append(
                Stain(picture, split.place, min(size, LARGEST_PX), split.angle, JUICE[split.kind], self._now)
            )
        while self.stains and self._now - self.stains[0].born > LIFE_SECONDS:
            self.stains.popleft()

    def draw(self) -> None:
        for turn, (picture, place, size, angle, colour, born) in enumerate(
            self.stains, MOST_STAINS + 1 - len(self.stains)
        ):
            age = self._now - born
            wet = min(1, 2 - 2 * age / LIFE_SECONDS, turn / FADING_TURNS)
            if age < SPLASH_SECONDS:
                size *= 0.4 + 0.6 * theme.ease_out(age / SPLASH_SECONDS)
            y = place.imag - SLIDE_PX * age / LIFE_SECONDS
            self._stamps.add(picture, place.real, y, size, angle, colour, OPACITY * wet)
        self._stamps.draw()
