"""Something on show in a menu, which turns before a fixed camera."""

from collections.abc import Iterable

from systems.view.space.camera import Camera
from systems.view.space.mesh import Point
from systems.view.space.model import Model
from systems.view.space.renderer import Renderer
from systems.view.space.sparks import Sparks

TURN_RADIANS_A_SECOND = 0.7


class Turntable:
    """Its owner places the models at `heading`."""

    def __init__(self, renderer: Renderer, eye: Point, target: Point, fov_degrees: float = 26) -> None:
        self._renderer, self._eye, self._target, self._fov_degrees = renderer, eye, target, fov_degrees
        self.heading = -0.5

    def turn(self, seconds: float) -> None:
        self.heading += seconds * TURN_RADIANS_A_SECOND

    def draw(
        self, area: tuple[float, float, float, float], models: Iterable[Model], sparks: Sparks | None = None
    ) -> None:
        camera = Camera(self._eye, self._target, fov_degrees=self._fov_degrees, area=area)
        self._renderer.draw(camera, models, sparks)
