"""What lies behind everything: daylight, or deep space."""

from pathlib import Path
from typing import Protocol

import arcade
import numpy as np
from arcade.gl import BufferDescription, Program
from PIL import Image
from pyglet import gl
from pyglet.math import Vec3

from systems.view.space.camera import Camera
from systems.view.space.mesh import Colour, Point, shade
from systems.view.space.shaders import program


class Sky(Protocol):
    def render(self, camera: Camera, pixel_size: float) -> None:
        """Fills what no model has covered. `pixel_size` is the screen pixels to one of the field's."""


class _Backdrop:
    """One triangle over the whole picture, whose program is told which way each pixel looks."""

    def __init__(self, name: str) -> None:
        context = arcade.get_window().ctx
        self.program: Program = program(context, name)
        self._geometry = context.geometry()

    def render(self, camera: Camera) -> None:
        (right, top, ahead), (wide, high) = camera.axes, camera.spread
        self.program["right"], self.program["top"], self.program["ahead"] = right * wide, top * high, ahead
        self._geometry.render(self.program, vertices=3)


class Gradient:
    """Shades from the horizon up to the zenith, with a sun in the direction `sun`."""

    def __init__(
        self, zenith: Colour, horizon: Colour, sun: Point = (0.0, 0.0, 1.0), sunlight: Colour = (0, 0, 0)
    ) -> None:
        self._backdrop = _Backdrop("gradient")
        colours = {"zenith": zenith, "horizon": horizon, "sunlight": sunlight}
        self._uniforms = {name: shade(colour)[:3] for name, colour in colours.items()}
        self._uniforms["sun"] = Vec3(*sun).normalize()

    def render(self, camera: Camera, pixel_size: float) -> None:
        for name, value in self._uniforms.items():
            self._backdrop.program[name] = value
        self._backdrop.render(camera)


class Starfield:
    """Stars over a picture, for a camera that looks down.

    The picture is stereographic: its centre lies straight down, and the horizon two thirds out.
    """

    def __init__(self, picture: Path, stars: int = 5000, seed: int = 0) -> None:
        context = arcade.get_window().ctx
        self._backdrop = _Backdrop("picture")
        with Image.open(picture) as image:
            self._texture = context.texture(image.size, data=image.convert("RGBA").tobytes())
        self._texture.wrap_x = self._texture.wrap_y = context.CLAMP_TO_EDGE
        rng = np.random.default_rng(seed)
        brightness = rng.random((stars, 1)) ** 5
        warmth = rng.random((stars, 1))
        colours = (warmth * (1.0, 0.85, 0.7) + (1 - warmth) * (0.65, 0.8, 1.0)) * (0.45 + 0.55 * brightness)
        directions = rng.normal(size=(stars, 3))
        directions[:, 2] = -abs(directions[:, 2])
        rows = np.hstack([directions, 2.2 + 2.6 * brightness, colours])
        buffer = context.buffer(data=rows.astype(np.float32).tobytes())
        self._program = program(context, "stars")
        self._stars = context.geometry(
            [BufferDescription(buffer, "4f 3f", ["star", "colour"])], mode=context.POINTS
        )

    def render(self, camera: Camera, pixel_size: float) -> None:
        context = self._program.ctx
        self._texture.use(0)
        self._backdrop.render(camera)
        self._program["camera"], self._program["pixel_size"] = camera.matrix, pixel_size
        with context.enabled(context.BLEND, gl.GL_PROGRAM_POINT_SIZE):
            self._stars.render(self._program)
