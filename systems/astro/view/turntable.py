"""A ship on show, for the picker."""

import cmath
import math

from components.astro import Design
from systems.astro.view.cosmos import starry_renderer
from systems.astro.view.models import ship_mesh
from systems.astro.view.ships import HULL_RADIUS, blow, nozzle_of
from systems.view.space.model import Model
from systems.view.space.sparks import Sparks
from systems.view.space.turntable import Turntable

_EYE = (0, -105, 72)


class ShipOnShow:
    def __init__(self) -> None:
        self._sparks = Sparks()
        self._shown: tuple[Design, Model] | None = None
        self._turntable = Turntable(starry_renderer(), _EYE, (0, 0, -2))

    def show(self, outfit: object) -> None:
        self._shown = (outfit, Model(ship_mesh(outfit))) if isinstance(outfit, Design) else None

    def update(self, seconds: float) -> None:
        self._turntable.turn(seconds)
        heading = self._turntable.heading
        if self._shown:
            (design, model), bank = self._shown, 0.25 * math.sin(2 * heading)
            model.clear()
            model.place(yaw=heading, roll=bank, scale=HULL_RADIUS)
            for exhaust in design.exhausts:
                nozzle = nozzle_of(exhaust, 0, heading, bank, HULL_RADIUS)
                blow(self._sparks, exhaust, nozzle, cmath.rect(-110, heading), seconds)
        self._sparks.advance(seconds)

    def draw(self, area: tuple[float, float, float, float]) -> None:
        self._turntable.draw(area, [self._shown[1]] if self._shown else [], self._sparks)
