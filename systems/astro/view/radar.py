"""A map of the field, for the cameras that do not show all of it."""

import cmath

from systems.astro.flight import HEIGHT, WIDTH, place_of, saucer_pose, wrapped
from systems.astro.rocks import ROCK_RADIUS
from systems.astro.saucers import flying_saucers
from systems.astro.view.lens import Lens
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud import Hud
from systems.view.marks import Plate
from systems.view.stage import Stage

_SCALE = 0.13
_RIGHT_MARGIN, _BOTTOM = 14, 40
_ROCK = (170, 164, 170)


class Radar(Hud):
    """North is up. A white pip beside one's own ship shows its heading."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._lens = stage.find(Tracker), stage.find(Lens)
        width, height = WIDTH * _SCALE, HEIGHT * _SCALE
        self._corner = complex(stage.width - _RIGHT_MARGIN - width, _BOTTOM)
        self.labels.plate(self._corner.real, _BOTTOM, width, height, (*theme.INK, 170), 7, 1.5)
        self._blips: list[Plate] = []

    def update(self, seconds: float) -> None:
        if not self._lens.mount.follows:
            return
        now, own = self.scene.now, self._tracker.own
        things: list[tuple[complex, float, theme.Colour]] = [
            (place_of(rock, now), 1 + ROCK_RADIUS[rock.size] / 16, _ROCK)
            for rock in self._tracker.chart.rocks(now)
        ]
        things += [
            (saucer_pose(saucer, now).place, 4, self._tracker.colour_of(saucer.badge))
            for saucer in flying_saucers(self.scene, self._tracker.chart, now)
        ]
        things += [
            (craft.place, 5 if craft is own else 3.5, craft.colour) for craft in self._tracker.flying()
        ]
        if own and own.flying:
            things.append((own.place + cmath.rect(8 / _SCALE, own.heading), 2, theme.PAPER))
        while len(self._blips) < len(things):
            self._blips.append(self.labels.plate(0, 0, 1, 1))
        for blip, (place, radius, colour) in zip(self._blips, things, strict=False):
            at = self._corner + wrapped(place) * _SCALE
            blip.left, blip.bottom, blip.colour = at.real - radius, at.imag - radius, colour
            blip.width = blip.height = 2 * radius
        for index, blip in enumerate(self._blips):
            blip.visible = index < len(things)

    def draw(self) -> None:
        if self._lens.mount.follows:
            super().draw()
