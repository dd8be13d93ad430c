"""A ship on show, for the picker."""

import cmath
import math

from components.astro import Design
from systems.astro.view.cosmos import starry_renderer
from systems.astro.view.models import ship_mesh
from systems.astro.view.ships import HULL_RADIUS, blow, nozzle_of
from systems.view.space.camera import Camera
from systems.view.space.model import Model
from systems.view.space.sparks import Sparks

_TURN_RADIANS_A_SECOND = 0.7
_EYE = (0, -105, 72)


class Turntable:
    def __init__(self) -> None:
        self._sparks = Sparks()
        self._shown: tuple[Design, Model] | None = None
        self._heading = -0.5

    def show(self, outfit: object) -> None:
        self._shown = (outfit, Model(ship_mesh(outfit))) if isinstance(outfit, Design) else None

    def update(self, seconds: float) -> None:
        self._heading += seconds * _TURN_RADIANS_A_SECOND
        if self._shown:
            (design, model), bank = self._shown, 0.25 * math.sin(2 * self._heading)
            model.clear()
            model.place(yaw=self._heading, roll=bank, scale=HULL_RADIUS)
            for exhaust in design.exhausts:
                nozzle = nozzle_of(exhaust, 0, self._heading, bank, HULL_RADIUS)
                blow(self._sparks, exhaust, nozzle, cmath.rect(-110, self._heading), seconds)
        self._sparks.advance(seconds)

    def draw(self, area: tuple[float, float, float, float]) -> None:
        camera = Camera(_EYE, (0, 0, -2), fov_degrees=26, area=area)
        starry_renderer().draw(camera, [self._shown[1]] if self._shown else [], self._sparks)
