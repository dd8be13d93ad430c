"""What the views share: each fruit's picture and juice, and readings of the scene."""

from typing import NamedTuple

import esper

from components.fruit import RADIUS_PX, Fruit, FruitKind, Power, Sliced
from components.space import FIELD_WIDTH_PX, Position
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.fruit.flight import FROZEN_PACE, place

Colour = tuple[int, int, int]

PICTURES = {kind: kind.name.lower() for kind in Fruit}
JUICE: dict[Fruit, Colour] = {
    Fruit.APPLE: (255, 226, 120),
    Fruit.BANANA: (255, 232, 84),
    Fruit.BLUEBERRIES: (70, 104, 255),
    Fruit.BOMB: (14, 8, 6),
    Fruit.DOUBLE: (196, 120, 255),
    Fruit.FREEZE: (150, 226, 255),
    Fruit.FRENZY: (255, 132, 40),
    Fruit.GIANT: (255, 50, 150),
    Fruit.GRAPES: (176, 56, 240),
    Fruit.ORANGE: (255, 156, 10),
    Fruit.PEAR: (178, 236, 50),
    Fruit.PINEAPPLE: (255, 216, 30),
    Fruit.POMEGRANATE: (236, 10, 56),
    Fruit.STRAWBERRY: (255, 36, 70),
    Fruit.WATERMELON: (255, 44, 66),
}
USUAL_RADIUS_PX = RADIUS_PX[Fruit.APPLE]


class Split(NamedTuple):
    """A fruit as it comes apart. Places and velocities are complex numbers: x + yj."""

    kind: Fruit
    seat: int
    place: complex
    velocity: complex
    angle: float

    @property
    def radius(self) -> float:
        return RADIUS_PX[self.kind]


def splits(scene: Scene) -> list[Split]:
    """The fruit and bombs that came apart with this frame."""
    found = []
    for fruit, sliced in scene.arrivals(Sliced):
        parts, shown = scene.components[fruit], scene.shown(fruit, Position)
        step = complex(*place(parts, scene.now)) - complex(*place(parts, scene.now - 1))
        velocity = step * TICK_HZ / pace(scene)
        found.append(
            Split(parts[FruitKind].kind, sliced.seat, complex(shown.x, shown.y), velocity, sliced.angle)
        )
    return found


def powers(scene: Scene) -> list[Power]:
    """Those that are at work now."""
    return [power for _, power in esper.get_component(Power) if power.starts_at <= scene.now < power.ends_at]


def pace(scene: Scene) -> float:
    """How fast time runs for all that flies."""
    return FROZEN_PACE if any(power.kind is Fruit.FREEZE for power in powers(scene)) else 1.0


def pan(x: float) -> float:
    """Where between the speakers a place on the field is."""
    return 2 * x / FIELD_WIDTH_PX - 1
