"""The moment of a slice."""

import math
import random

from components.fruit import RADIUS_PX, TOUGH, Fruit, FruitKind, Hit, Sliced
from components.space import Position
from systems.engine.scene import Scene
from systems.fruit.view.effects import SHOCK, Effects
from systems.fruit.view.flying import Flying
from systems.fruit.view.looks import JUICE, USUAL_RADIUS_PX, Split, pan, splits
from systems.view import sound, theme
from systems.view.particles import Spray
from systems.view.stage import Stage
from systems.view.view import View

SLICE_SOUNDS = 3
SWELLING = 0.22
BURST_SHAKE_PX = 16
OWN_SHAKE_PX = 2.5
SPLASH = Spray(
    count=18,
    speed=(70, 400),
    radius=(2.5, 8),
    seconds=(0.4, 0.9),
    scatter=26,
    gravity=900,
    drag=1.6,
    growth=0.35,
)
JET = Spray(
    count=10,
    speed=(350, 900),
    radius=(2, 5.5),
    seconds=(0.3, 0.6),
    spread=0.55,
    scatter=36,
    gravity=700,
    drag=3,
    growth=0.4,
)
FOUNTAIN = Spray(
    count=130, speed=(150, 1200), radius=(4, 11), seconds=(0.7, 1.4), gravity=800, drag=1.5, growth=0.5
)


class Juice(View):
    """A flash along the cut in the cutter's colour, a splash, a jet after the blade, and a wet sound."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._effects = stage.find(Effects)
        self._flying = stage.find(Flying)

    def update(self, seconds: float) -> None:
        scene = self.scene
        for split in splits(scene):
            if split.kind is not Fruit.BOMB:
                self._cut(split.kind, split.seat, split.place, split.angle)
                pitch = math.sqrt(USUAL_RADIUS_PX / split.radius) * random.uniform(0.88, 1.14)
                volume = 0.9 if split.seat == scene.seat else 0.5
                sound.play(
                    f"fruit/slice{random.randrange(SLICE_SOUNDS)}", volume, pitch, pan(split.place.real)
                )
            if split.kind in TOUGH:
                self._burst(split)
        for _, hit in scene.arrivals(Hit):
            if (fruit := scene.entities.get(hit.fruit)) is not None:
                shown = scene.shown(fruit, Position)
                self._cut(
                    scene.components[fruit][FruitKind].kind, hit.seat, complex(shown.x, shown.y), hit.angle
                )
                self._flying.swelling[fruit] = SWELLING
                sound.play("fruit/knock", 0.8, min(0.85 + 0.015 * hit.count, 1.9), pan(hit.x))

    def _cut(self, kind: Fruit, seat: int, place: complex, angle: float) -> None:
        sparks, radius = self._effects, RADIUS_PX[kind]
        sparks.spray(SPLASH, place, JUICE[kind])
        sparks.spray(JET, place, JUICE[kind], angle)
        sparks.flash("slash", place, 100 + 1.6 * radius, theme.seat_colour(seat), 0.22, angle)
        sparks.flash("slash", place, 60 + radius, theme.PAPER, 0.12, angle)
        if seat == self.scene.seat:
            self.stage.shake(OWN_SHAKE_PX * radius / USUAL_RADIUS_PX)

    def _burst(self, split: Split) -> None:
        self._effects.spray(FOUNTAIN, split.place, JUICE[split.kind])
        self._effects.spray(SHOCK, split.place, theme.PAPER)
        self._effects.flash("rays", split.place, 420, JUICE[split.kind], 0.6)
        self.stage.shake(BURST_SHAKE_PX)
        sound.play("fruit/burst", pan=pan(split.place.real))
