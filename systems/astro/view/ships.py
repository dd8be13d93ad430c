"""Ships, with their exhaust and shields, and the rings that mark one's own."""

import cmath
import math
import random
from collections import Counter
from collections.abc import Iterator

from components.astro import Exhaust, Polygon
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.astro.chart import shield_ends
from systems.astro.fleet import SHIP_RADIUS
from systems.astro.shipyard import stock_designs
from systems.astro.view.cosmos import SpaceView
from systems.astro.view.models import DESIGN_UNITS, ring_mesh, ship_mesh
from systems.astro.view.tracker import Craft
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.actions import Action
from systems.view.space.mesh import Point, ball
from systems.view.space.model import Model
from systems.view.space.sparks import Sparks
from systems.view.stage import Stage
from systems.view.view import Outline

HULL_RADIUS = 33
_PUFFS_A_SECOND = 90
_FLAME_SPEED = 210
_MARK_SECONDS = 1.6


def nozzle_of(exhaust: Exhaust, at: complex, heading: float, bank: float, radius: float) -> Point:
    x, y, z = (length * radius / DESIGN_UNITS for length in exhaust.at)
    rolled = complex(y, z) * cmath.rect(1, bank)
    spot = at + complex(x, rolled.real) * cmath.rect(1, heading)
    return spot.real, spot.imag, rolled.imag


def blow(sparks: Sparks, exhaust: Exhaust, nozzle: Point, wake: complex, seconds: float) -> None:
    """The puffs of one frame are strung out along the flame, so it has no gaps at a low frame rate."""
    puffs = int(seconds * _PUFFS_A_SECOND + random.random())
    for puff in range(puffs):
        along = wake * seconds * puff / puffs
        sparks.emit(
            (nozzle[0] + along.real, nozzle[1] + along.imag, nozzle[2]),
            (*exhaust.colour, 150),
            velocity=(wake.real, wake.imag, 0),
            scatter=14,
            radius=8,
            growth=0.3,
            seconds=0.3,
            fade_to=(150, 40, 70),
        )


class Ships(SpaceView):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._designs: dict[int, tuple[Polygon, ...]] = {}
        self._hulls: dict[int, Model] = {}
        self._models: dict[tuple[tuple[Polygon, ...], bool], Model] = {}
        self._shield = self.cosmos.model(ball(1.0).glowing(0.55).mottled(0.3), closed=True, translucent=True)
        self._engine = sound.Loop("astro/thrust", 0)

    def update(self, seconds: float) -> None:
        self._follow_designs()
        for craft in self.tracker.flying():
            for at, size in self.lens.images(craft.place, 3 * HULL_RADIUS):
                self._place(craft, at, size * max(0.01, theme.ease_back(craft.age_seconds / 0.4)))
                self._burn(craft, at, seconds)
        own = self.tracker.own
        burning = own and own.flying and own.course.thrust and seconds
        self._engine.set(0.7 if burning else 0, 0.9 + abs(own.velocity) / 1200 if own else 1)

    def _follow_designs(self) -> None:
        """Ships of one design share a model, and with it a draw call.

        They wear their players' colours, as the game's own always do. A design of one's own keeps its paint.
        """
        crafts = self.tracker.crafts
        designs = {badge: craft.design.hull for badge, craft in crafts.items()}
        if designs == self._designs:
            return
        wearers = Counter([*designs.values(), *(each.hull for each in stock_designs().values())])
        looks = {badge: (hull, wearers[hull] > 1) for badge, hull in designs.items()}
        for look in self._models.keys() - looks.values():
            self.cosmos.models.remove(self._models.pop(look))
        for badge, look in looks.items():
            if look not in self._models:
                self._models[look] = self.cosmos.model(ship_mesh(crafts[badge].design, livery=look[1]))
        self._designs, self._hulls = designs, {badge: self._models[look] for badge, look in looks.items()}

    def _place(self, craft: Craft, at: complex, size: float) -> None:
        spot, colour, now = (at.real, at.imag, 0), craft.colour[:3], self.scene.now
        self._hulls[craft.ship.badge].place(spot, craft.heading, 0, craft.bank, HULL_RADIUS * size, colour)
        self.cosmos.sparks.emit((at.real, at.imag, -16), (*colour, 80), radius=48 * size, seconds=0)
        if (left := (shield_ends(craft.ship) - now) / TICK_HZ) > 0:
            alpha = 55 * min(1.0, left) + (25 * math.sin(left * 16) + 25) * (left < 1)
            turn, radius = now / TICK_HZ % math.tau, 1.25 * HULL_RADIUS * size
            self._shield.place(spot, 2 * turn, turn, 0, radius, (*colour, round(alpha)))

    def _burn(self, craft: Craft, at: complex, seconds: float) -> None:
        sparks, thrust = self.cosmos.sparks, craft.course.thrust
        wake = 0.5 * craft.velocity - cmath.rect(_FLAME_SPEED, craft.heading)
        for exhaust in craft.design.exhausts:
            nozzle = nozzle_of(exhaust, at, craft.heading, craft.bank, HULL_RADIUS)
            sparks.emit(nozzle, exhaust.colour, radius=15 if thrust else 7, seconds=0)
            blow(sparks, exhaust, nozzle, wake, seconds * thrust)

    def outlines(self) -> Iterator[Outline]:
        """Where each ship last changed its course. All since then is reckoning."""
        for craft in self.tracker.flying():
            if seen := self.lens.on_field(complex(craft.course.x, craft.course.y)):
                yield Outline(seen[0], seen[1], 2 * SHIP_RADIUS * seen[2], 2 * SHIP_RADIUS * seen[2])

    def close(self) -> None:
        self._engine.stop()


class Marker(SpaceView):
    """Rings close in on one's own ship: on a key, whenever it launches, and until its first key."""

    actions = (Action("mark", "Find my ship", ("M",), ("x",)),)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ring = self.cosmos.model(ring_mesh(0.045), translucent=True)
        self._was_flying = False
        self._seconds = self.seconds_left = 0.0

    def mark(self) -> None:
        self.seconds_left = _MARK_SECONDS

    def on_action(self, name: str, pressed: bool) -> None:
        if name == "mark" and pressed:
            self.mark()
            sound.play("astro/mark")

    def update(self, seconds: float) -> None:
        if not (own := self.tracker.own):
            return
        if own.flying and not self._was_flying:
            sound.play("astro/spawn")
        if (
            -0.8 < own.age_seconds < 0.1
            or (own.flying and own.ship.woke == NEVER)
            or self.stage.keys.held("mark")
        ):
            self.mark()
        self._was_flying, self._seconds = own.flying, self._seconds + seconds
        self.seconds_left = max(0.0, self.seconds_left - seconds)
        if self.seconds_left:
            at, pace = self.lens.nearest(own.place), 0 if self.stage.preferences.reduced_motion else 1.1
            for ring in range(3):
                closed = (self._seconds * pace + ring / 3 + 0.3) % 1
                alpha = round(230 * closed * min(1.0, 2 * self.seconds_left))
                self._ring.place(
                    (at.real, at.imag, 0), scale=150 - 102 * closed, tint=(*own.colour[:3], alpha)
                )
