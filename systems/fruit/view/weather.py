"""What the special bananas do to the look of the dojo."""

import math

import esper

from components.fruit import BANANAS, Fruit, FruitKind
from systems.engine.scene import Scene
from systems.fruit.view.dojo import Dojo
from systems.fruit.view.looks import JUICE, powers
from systems.fruit.view.stamps import Stamps
from systems.view import theme
from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage
from systems.view.view import View

ONSET_SECONDS = 0.35
MOTE_SECONDS = 0.06
FINALE_LIGHT = 0.45
LIGHTS = {Fruit.FREEZE: (0.6, 1.3, 2.9), Fruit.FRENZY: (1.1, 0.62, 0.66), Fruit.DOUBLE: (1.0, 0.85, 2.2)}
MOTE_COLOURS = {Fruit.FREEZE: (235, 250, 255), Fruit.FRENZY: JUICE[Fruit.FRENZY], Fruit.DOUBLE: theme.GOLD}
MOTES = {
    Fruit.FREEZE: Spray(Shape.STAR, 2, (5, 30), (5, 11), (1, 2), scatter=700, gravity=50, spin=2, glow=0.5),
    Fruit.FRENZY: Spray(Shape.SPARK, 2, (20, 90), (2, 3), (0.6, 1.2), scatter=700, gravity=-420, glow=0.9),
    Fruit.DOUBLE: Spray(
        Shape.STAR, 2, (5, 30), (8, 16), (0.5, 1), scatter=700, gravity=-60, growth=0.2, glow=0.8
    ),
}
FROST_PX = 160  # half of a tile's width
FROST_DEPTH_PX = 48


class Weather(View):
    """Frost for a freeze, embers for a frenzy, glitter for the player's own double; dusk for the finale."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._dojo, self._stamps, self._motes = stage.find(Dojo), Stamps(stage), Particles(256)
        self.strengths = dict.fromkeys(BANANAS, 0.0)
        self._since_mote = 0.0

    def update(self, seconds: float) -> None:
        scene = self.scene
        felt = {
            power.kind
            for power in powers(scene)
            if power.kind is not Fruit.DOUBLE or power.seat == scene.seat
        }
        finale = any(fruit.kind is Fruit.POMEGRANATE for _, fruit in esper.get_component(FruitKind))
        light = [FINALE_LIGHT if finale else 1.0] * 3
        for kind, before in self.strengths.items():
            change = seconds / ONSET_SECONDS if kind in felt else -seconds / ONSET_SECONDS
            self.strengths[kind] = min(max(before + change, 0.0), 1.0)
            if kind in felt:
                light = [old * tint ** (1 / len(felt)) for old, tint in zip(light, LIGHTS[kind], strict=True)]
        self._dojo.light = light

        self._motes.update(seconds)
        self._since_mote += seconds
        if self._since_mote >= MOTE_SECONDS and not self.stage.preferences.reduced_motion:
            self._since_mote = 0.0
            for kind in felt:
                self._motes.emit(MOTES[kind], self.stage.width / 2, self.stage.height / 2, MOTE_COLOURS[kind])

    def draw(self) -> None:
        self._motes.draw()
        if frozen := self.strengths[Fruit.FREEZE]:
            depth = FROST_DEPTH_PX * (2 * theme.ease_out(frozen) - 1) - 4
            # The tiles overlap by a hair, or their filtered edges would show as seams.
            for x in range(FROST_PX, self.stage.width, 2 * FROST_PX):
                self._stamps.add("frost", x, depth, FROST_PX + 0.2, alpha=frozen)
                self._stamps.add("frost", x, self.stage.height - depth, FROST_PX + 0.2, math.pi, alpha=frozen)
            self._stamps.draw()
