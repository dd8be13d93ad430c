"""Bombs fizz, and go off."""

import cmath
import math

from components.fruit import RADIUS_PX, Fruit, Sliced
from systems.engine.scene import Scene
from systems.fruit.view.dojo import Dojo
from systems.fruit.view.effects import SHOCK, Effects
from systems.fruit.view.flying import Flying, Whole
from systems.fruit.view.looks import Split, pan, splits
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage
from systems.view.view import View

FUSE_TIP = (0.44 + 1.48j) * RADIUS_PX[Fruit.BOMB]
SPIT_SECONDS = 1 / 20
FLAME, EMBER, SOOT = (255, 132, 30), (255, 214, 110), (34, 26, 26)
GLARE = (3.0, 3.4, 4.2)
SPIT = Spray(
    Shape.SPARK, count=4, speed=(80, 300), radius=(1.3, 2.4), seconds=(0.15, 0.35), gravity=300, glow=0.8
)
SHRAPNEL = Spray(
    Shape.SPARK,
    count=44,
    speed=(400, 1500),
    radius=(1.5, 3),
    seconds=(0.3, 0.8),
    gravity=500,
    drag=3,
    glow=0.8,
)
FIRE = Spray(
    Shape.PUFF, count=12, speed=(60, 420), radius=(36, 60), seconds=(0.25, 0.55), drag=5, growth=1.6, glow=0.7
)
SMOKE = Spray(
    Shape.PUFF,
    count=9,
    speed=(80, 380),
    radius=(36, 56),
    seconds=(0.7, 1.2),
    gravity=-260,
    drag=4,
    growth=1.8,
    opacity=0.7,
)


class FlyingBombs(View):
    """Bombs are drawn after fruit, sparks and words, so that none is ever hidden. Their fuses hiss."""

    reads = (Sliced,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._dojo, self._flying, self._effects = stage.find(Dojo), stage.find(Flying), stage.find(Effects)
        self._stamps = Stamps(stage)
        self._bombs: list[Whole] = []
        self._flames: list[complex] = []
        self._fuse: sound.Loop | None = None
        self._since_spit = 0.0

    def update(self, seconds: float) -> None:
        self._bombs = [whole for whole in self._flying.fruit if whole.kind is Fruit.BOMB]
        self._flames = [bomb.place + FUSE_TIP * cmath.rect(1, bomb.angle) for bomb in self._bombs]
        if self._flames and seconds:
            self._fuse = self._fuse or sound.Loop("fruit/fuse")
            self._fuse.set(0.7, pan=pan(self._flames[-1].real))
        else:
            self.close()
        self._since_spit += seconds
        if self._since_spit >= SPIT_SECONDS:
            self._since_spit = 0.0
            for flame in self._flames:
                self._effects.spray(SPIT, flame, EMBER)
        for split in splits(self.scene):
            if split.kind is Fruit.BOMB:
                self._blast(split)

    def draw(self) -> None:
        self._flying.paint(self._bombs)
        flicker = self.scene.now
        for flame in self._flames:
            size = 46 + 8 * math.sin(1.3 * flicker)
            self._stamps.add("rays", flame.real, flame.imag, size, flicker, EMBER, glow=0.6)
        self._stamps.draw()

    def close(self) -> None:
        if self._fuse:
            self._fuse.stop()
        self._fuse = None

    def _blast(self, split: Split) -> None:
        for spray, colour in ((SMOKE, SOOT), (FIRE, FLAME), (SHRAPNEL, EMBER), (SHOCK, theme.PAPER)):
            self._effects.spray(spray, split.place, colour)
        own = split.seat == self.scene.seat
        if own:
            self._effects.flash("rays", split.place, 460, theme.PAPER, 0.35, split.angle)
            self._dojo.flash(GLARE)
            self.stage.shake(24)
        sound.play("fruit/blast", 1 if own else 0.5, pan=pan(split.place.real))
