"""How each kind of fruit looks and sounds, and where it is on this frame."""

from typing import NamedTuple

from components.fruit import RADIUS_PX, Fruit, FruitKind, Sliced, Toss
from components.space import FIELD_WIDTH_PX, Position, Velocity
from net.limits import TICK_HZ
from systems.fruit.flight import place
from systems.scene import Scene

Colour = tuple[int, int, int]

JUICE: dict[str, Colour] = {
    "apple": (250, 236, 170),
    "banana": (255, 240, 150),
    "blueberries": (84, 96, 240),
    "bomb": (18, 12, 10),
    "double": (190, 110, 255),
    "freeze": (170, 232, 255),
    "frenzy": (255, 120, 40),
    "giant": (255, 50, 150),
    "grapes": (176, 62, 226),
    "orange": (255, 156, 16),
    "pear": (196, 232, 70),
    "pineapple": (255, 216, 40),
    "pomegranate": (226, 14, 56),
    "strawberry": (255, 44, 70),
    "watermelon": (255, 58, 76),
}
PICTURES = {kind: kind.name.lower() for kind in Fruit}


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

    @property
    def juice(self) -> Colour:
        return JUICE[PICTURES[self.kind]]


def splits(scene: Scene) -> list[Split]:
    """The fruit that came apart with this frame."""
    found = []
    for fruit, sliced in scene.arrivals(Sliced):
        parts, shown = scene.components[fruit], scene.shown(fruit, Position)
        before, after = (complex(*place(parts[Toss], parts[Velocity], scene.now + step)) for step in (-1, 0))
        velocity = (after - before) * TICK_HZ
        found.append(
            Split(parts[FruitKind].kind, sliced.seat, complex(shown.x, shown.y), velocity, sliced.angle)
        )
    return found


def pan(x: float) -> float:
    """Where between the speakers a place on the field is."""
    return 2 * x / FIELD_WIDTH_PX - 1
