"""Cuts that leave a tough fruit whole."""

from components.fruit import Fruit, FruitKind, Hit
from systems.fruit.view.looks import Colour, splits
from systems.fruit.view.popups import POINTS, POP_SECONDS, Announcer, Popup
from systems.view import theme

ABOVE_PX = 140


class Hits(Announcer):
    """Counts the hits on the pomegranate, and tells a team when a giant needs a second blade."""

    _said: Popup | None = None

    def update(self, seconds: float) -> None:
        scene = self.scene
        for _, hit in scene.arrivals(Hit):
            if (fruit := scene.entities.get(hit.fruit)) is None:
                continue
            if scene.components[fruit][FruitKind].kind is Fruit.GIANT:
                text, colour = "SECOND BLADE!", theme.seat_colour(hit.seat)
            else:
                text, colour = f"{hit.count} HIT{'S' * (hit.count > 1)}", theme.GOLD
            self._say(text, complex(hit.x, hit.y), colour)
        for split in splits(scene):
            if split.kind is Fruit.GIANT:
                self._say("TOGETHER!", split.place, theme.GOLD)

    def _say(self, text: str, place: complex, colour: Colour) -> None:
        self.popups.dismiss(self._said)
        self._said = self.popups.show(text, place + 1j * ABOVE_PX, colour, POINTS)
        self._said.age = POP_SECONDS / 3  # Hits come fast: from its smallest it would never be read.
