"""The moment of a slice."""

import math
import random

from components.fruit import Sliced
from systems.fruit.view.looks import Split, pan, splits
from systems.fruit.view.sparks import Sparks
from systems.scene import Scene
from systems.view import sound, theme
from systems.view.particles import Spray
from systems.view.stage import Stage
from systems.view.view import View

SLICE_SOUNDS = 3
USUAL_RADIUS_PX = 46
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


class Juice(View):
    """A flash along the cut in the cutter's colour, a splash, a jet after the blade, and a wet sound."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._sparks = stage.find(Sparks)

    def update(self, seconds: float) -> None:
        for split in splits(self.scene):
            self._splash(split)

    def _splash(self, split: Split) -> None:
        sparks, own = self._sparks, split.seat == self.scene.seat
        sparks.spray(SPLASH, split.place, split.juice)
        sparks.spray(JET, split.place, split.juice, split.angle)
        sparks.flash(
            "slash", split.place, 4.2 * split.radius, theme.seat_colour(split.seat), 0.26, split.angle
        )
        sparks.flash("slash", split.place, 3 * split.radius, theme.PAPER, 0.16, split.angle)
        pitch = math.sqrt(USUAL_RADIUS_PX / split.radius) * random.uniform(0.88, 1.14)
        sound.play(
            f"fruit/slice{random.randrange(SLICE_SOUNDS)}", 0.9 if own else 0.5, pitch, pan(split.place.real)
        )
        if own:
            self.stage.shake(OWN_SHAKE_PX * split.radius / USUAL_RADIUS_PX)
