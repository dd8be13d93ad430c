"""Whole fruit."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import esper

from components.fruit import RADIUS_PX, Fruit, FruitKind, Sliced, Toss
from components.space import Position
from net.limits import TICK_HZ
from systems.fruit.view.looks import PICTURES, pan
from systems.fruit.view.stamps import Stamps
from systems.scene import Scene
from systems.view import sound
from systems.view.stage import Stage
from systems.view.view import Outline, View

SLOWEST_SPIN, FASTEST_SPIN = 0.9, 2.8  # radians a second
GOLDEN = (math.sqrt(5) - 1) / 2


class Whole(NamedTuple):
    entity: int
    kind: Fruit
    place: complex
    angle: float


class Flying(View):
    """Fruit spins by its network id, so alike on every screen, and shades the wall."""

    reads = (FruitKind, Toss, Position, Sliced)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self.fruit: list[Whole] = []

    def update(self, seconds: float) -> None:
        known = {whole.entity for whole in self.fruit}
        self.fruit = list(self._in_the_air())
        for whole in self.fruit:
            if (
                whole.entity not in known
                and self.scene.now - self.scene.components[whole.entity][Toss].at < 10
            ):
                sound.play("fruit/toss", 0.7, 46 / RADIUS_PX[whole.kind], pan(whole.place.real))

    def draw(self) -> None:
        for _, kind, place, angle in self.fruit:
            self._stamps.add(PICTURES[kind], place.real, place.imag, RADIUS_PX[kind], angle)
        self._stamps.draw(shadows=True)

    def outlines(self) -> Iterator[Outline]:
        for entity, kind, _, _ in self.fruit:
            place = self.scene.latest(entity, Position)
            yield Outline(place.x, place.y, 2 * RADIUS_PX[kind], 2 * RADIUS_PX[kind])

    def _in_the_air(self) -> Iterator[Whole]:
        scene = self.scene
        for entity, (fruit, toss) in esper.get_components(FruitKind, Toss):
            if scene.now > toss.at and Sliced not in scene.components[entity]:
                place, serial = scene.shown(entity, Position), scene.net_ids[entity]
                spin = (SLOWEST_SPIN + (FASTEST_SPIN - SLOWEST_SPIN) * (serial * GOLDEN % 1)) * (
                    serial % 2 * 2 - 1
                )
                angle = serial + spin * (scene.now - toss.at) / TICK_HZ
                yield Whole(entity, fruit.kind, complex(place.x, place.y), angle)
