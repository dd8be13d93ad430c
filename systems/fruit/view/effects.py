"""The layer of brief effects."""

from typing import NamedTuple

from systems.engine.scene import Scene
from systems.fruit.view.looks import Colour, pace
from systems.fruit.view.stamps import Stamps
from systems.view import theme
from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage
from systems.view.view import View

SHOCK = Spray(
    Shape.RING, count=1, speed=(0, 0), radius=(30, 30), seconds=(0.4, 0.4), growth=7, opacity=0.3, glow=1
)
GLITTER = Spray(
    Shape.STAR,
    count=18,
    speed=(120, 520),
    radius=(8, 18),
    seconds=(0.4, 0.9),
    drag=4,
    growth=0.3,
    spin=5,
    glow=0.6,
)


class Flash(NamedTuple):
    picture: str
    place: complex
    size: float
    angle: float
    colour: Colour
    seconds: float
    born: float


class Effects(View):
    """Draws the particles and flashes that the views after it ask for."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._particles = Particles(1024)
        self._stamps = Stamps(stage)
        self._flashes: list[Flash] = []
        self._now = 0.0

    def spray(self, spray: Spray, place: complex, colour: Colour, direction: float = 0) -> None:
        self._particles.emit(spray, place.real, place.imag, colour, direction)

    def flash(
        self, picture: str, place: complex, size: float, colour: Colour, seconds: float, angle: float = 0
    ) -> None:
        """A light that swells to `size` as it dies."""
        self._flashes.append(Flash(picture, place, size, angle, colour, seconds, self._now))

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._particles.update(seconds * pace(self.scene))
        self._flashes = [flash for flash in self._flashes if self._now - flash.born < flash.seconds]

    def draw(self) -> None:
        self._particles.draw()
        for picture, place, size, angle, colour, seconds, born in self._flashes:
            spent = (self._now - born) / seconds
            swollen = size * (0.55 + 0.45 * theme.ease_out(spent))
            self._stamps.add(picture, place.real, place.imag, swollen, angle, colour, 1 - spent**2, glow=0.8)
        self._stamps.draw()
