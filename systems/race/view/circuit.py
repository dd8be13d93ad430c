"""Draws the world through the director's cameras."""

from collections.abc import Callable, Iterable
from functools import cache

from systems.engine.scene import Scene
from systems.race.view.director import Director
from systems.race.view.landscape import landscape
from systems.view import theme
from systems.view.labels import Labels
from systems.view.space.camera import Camera
from systems.view.space.mesh import Mesh
from systems.view.space.model import Model
from systems.view.space.sparks import Sparks
from systems.view.stage import Stage
from systems.view.view import View

MIRROR_RANGE_M = 110
MIRROR_RIM = 4


@cache
def shared_model(make: Callable[[], Mesh], *, translucent: bool = False) -> Model:
    """Its copies are placed afresh for each camera, so every pane and round can use the one model."""
    return Model(make(), closed=True, translucent=translucent)


class Circuit(View):
    """Later views add to `sources` what stands on the track, and emit into `sparks`."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.landscape = landscape(scene.map)
        self.sources: list[Callable[[Camera], Iterable[Model]]] = []
        self.sparks = Sparks(500)
        self._director = stage.find(Director)
        self._labels = Labels(stage)
        self._rim = self._labels.plate(0, 0, 1, 1, (*theme.INK, 235), 7)
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self) -> None:
        self.sparks.advance(self._seconds)  # Here, because the views that emit come later in the list.
        self._seconds = 0.0
        camera, mirror, rim = self._director.camera, self._director.mirror, self._rim
        self._render(camera, self.landscape.seen_by(camera), self.sparks)
        rim.visible = mirror is not None
        if mirror:
            left, bottom, width, height = mirror.area
            rim.left, rim.bottom = left - MIRROR_RIM, bottom - MIRROR_RIM
            rim.width, rim.height = width + 2 * MIRROR_RIM, height + 2 * MIRROR_RIM
        self._labels.draw()
        if mirror:
            self._render(mirror, self.landscape.glimpsed_by(mirror, MIRROR_RANGE_M), None)

    def _render(self, camera: Camera, land: list[Model], sparks: Sparks | None) -> None:
        standing = [model for source in self.sources for model in source(camera)]
        self.landscape.renderer.draw(camera, standing + land, sparks)
