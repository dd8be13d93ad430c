"""What is left of sliced fruit."""

import cmath
import random
from dataclasses import dataclass

from components.fruit import Fruit, Sliced
from resources.fruit import sheet
from systems.engine.scene import Scene
from systems.fruit.view.looks import PICTURES, Split, pace, splits
from systems.fruit.view.stamps import Stamps
from systems.view.stage import Stage
from systems.view.view import View

GRAVITY_PX = 1250
PARTING_SPEED_PX = 190
BLADE_DRAG_SPEED_PX = 90
OPENING_SECONDS = 0.2
RECEDING_SECONDS = 0.7


@dataclass(slots=True)
class Half:
    frames: list[str]
    radius: float
    place: complex
    velocity: complex
    angle: float
    spin: float
    age: float = 0.0


def halves_of(split: Split) -> list[Half]:
    """The two sides of the cut, pushed apart and dragged a little the way the blade went."""
    along, made = cmath.rect(1, split.angle), []
    for side in (1, -1):
        frames = [sheet.half_name(PICTURES[split.kind], side, n) for n in range(sheet.OPENING_FRAMES)]
        push = along * complex(BLADE_DRAG_SPEED_PX, side * PARTING_SPEED_PX * random.uniform(0.8, 1.2))
        place, velocity = split.place + along * side * 6j, 0.45 * split.velocity + push + 90j
        made.append(
            Half(frames, split.radius, place, velocity, split.angle, -side * random.uniform(1.2, 3.6))
        )
    return made


class Halves(View):
    """Halves part along the blade's angle, turn to show their flesh, and tumble out of the field."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.halves: list[Half] = []

    def update(self, seconds: float) -> None:
        seconds *= pace(self.scene)
        for half in self.halves:
            half.velocity -= 1j * GRAVITY_PX * seconds
            half.place += half.velocity * seconds
            half.angle += half.spin * seconds
            half.age += seconds
        self.halves = [half for half in self.halves if half.place.imag > -2 * half.radius]
        for split in splits(self.scene):
            if split.kind is not Fruit.BOMB:
                self.halves += halves_of(split)

    def draw(self) -> None:
        last = sheet.OPENING_FRAMES - 1
        for half in self.halves:
            picture = half.frames[min(int(last * half.age / OPENING_SECONDS), last)]
            # Halves fall back towards the wall, so that what can still be cut stands out.
            back = min(half.age / RECEDING_SECONDS, 1)
            size, light = half.radius * (1 - 0.2 * back), (255 - 22 * back, 255 - 36 * back, 255 - 52 * back)
            self._stamps.add(picture, half.place.real, half.place.imag, size, half.angle, light)
        self._stamps.draw(shadows=True)
