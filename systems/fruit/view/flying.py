"""Whole fruit."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import esper

from components.fruit import BANANAS, RADIUS_PX, TOUGH, Dealt, Fruit, FruitKind, Sliced, Toss
from components.space import Position
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.fruit.flight import flown, place
from systems.fruit.view.looks import JUICE, PICTURES, USUAL_RADIUS_PX, pan
from systems.fruit.view.rings import Rings
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.stage import Stage
from systems.view.view import Outline, View

SLOWEST_SPIN, FASTEST_SPIN = 0.9, 2.8  # radians a second
SWELLING_HALF_LIFE_SECONDS = 0.08
AURAS = (
    {kind: JUICE[kind] for kind in BANANAS} | dict.fromkeys(TOUGH, theme.GOLD) | {Fruit.BOMB: (255, 30, 16)}
)
GOLDEN = (math.sqrt(5) - 1) / 2


class Whole(NamedTuple):
    entity: int
    kind: Fruit
    place: complex
    angle: float


class Flying(View):
    """Fruit spins by its network id, so alike on every screen, and shades the wall. What is special glows."""

    reads = (FruitKind, Toss, Position, Sliced)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps, self._rings = Stamps(stage), Rings()
        self.fruit: list[Whole] = []
        self.swelling: dict[int, float] = {}
        """By how much of its size each fruit that has been hit is swollen."""

    def update(self, seconds: float) -> None:
        known = {whole.entity for whole in self.fruit}
        self.fruit = list(self._in_the_air())
        left = 0.5 ** (seconds / SWELLING_HALF_LIFE_SECONDS)
        self.swelling = {entity: swell * left for entity, swell in self.swelling.items() if entity in known}
        for whole in self.fruit:
            if whole.entity not in known:
                sound.play("fruit/toss", 0.7, USUAL_RADIUS_PX / RADIUS_PX[whole.kind], pan(whole.place.real))

    def draw(self) -> None:
        scene = self.scene
        for entity, kind, at, _ in self.fruit if len(scene.players) > 1 else ():
            if dealt := scene.components[entity].get(Dealt):
                colour, own = theme.seat_colour(dealt.seat), dealt.seat == scene.seat
                self._rings.add(at, RADIUS_PX[kind] + 18, 8 if own else 3, colour, alpha=1 if own else 0.6)
        self._rings.draw()
        self.paint([whole for whole in self.fruit if whole.kind is not Fruit.BOMB])

    def paint(self, wholes: list[Whole]) -> None:
        for whole in wholes:
            if whole.kind in AURAS:
                self._add_aura(whole)
        self._stamps.draw()
        for entity, kind, at, angle in wholes:
            size = RADIUS_PX[kind] * (1 + self.swelling.get(entity, 0))
            self._stamps.add(PICTURES[kind], at.real, at.imag, size, angle)
        self._stamps.draw(shadows=True)

    def outlines(self) -> Iterator[Outline]:
        scene = self.scene
        for entity, kind, _, _ in self.fruit:
            # The server says no more of a fruit that both sides fly: it has it where its last tick put it.
            streamed, in_step = scene.latest(entity, Position), (entity, Position) in scene.placements
            x, y = place(scene.components[entity], scene.heard) if in_step else (streamed.x, streamed.y)
            yield Outline(x, y, 2 * RADIUS_PX[kind], 2 * RADIUS_PX[kind])

    def _add_aura(self, whole: Whole) -> None:
        seconds, colour, radius = self.scene.now / TICK_HZ, AURAS[whole.kind], RADIUS_PX[whole.kind]
        x, y, pulse = whole.place.real, whole.place.imag, math.sin(9 * seconds)
        self._stamps.add("glow", x, y, radius * (2.4 + 0.2 * pulse), 0, colour, 1, glow=0.5)
        if whole.kind is not Fruit.BOMB:
            self._stamps.add("rays", x, y, 90 + 1.5 * radius, 0.9 * seconds, colour, 0.9, glow=0.7)

    def _in_the_air(self) -> Iterator[Whole]:
        scene = self.scene
        for entity, (fruit, toss) in esper.get_components(FruitKind, Toss):
            if scene.now > toss.at and Sliced not in scene.components[entity]:
                shown, serial = scene.shown(entity, Position), scene.net_ids[entity]
                spin = (SLOWEST_SPIN + (FASTEST_SPIN - SLOWEST_SPIN) * (serial * GOLDEN % 1)) * (
                    serial % 2 * 2 - 1
                )
                angle = serial + spin * (flown(toss, scene.now) - toss.at) / TICK_HZ
                yield Whole(entity, fruit.kind, complex(shown.x, shown.y), angle)
