"""Draws models, sky and sparks through a camera, and leaves OpenGL as the 2D drawing expects it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import arcade
from arcade.gl import Program
from pyglet import gl
from pyglet.math import Vec3

from systems.view.space.camera import Camera
from systems.view.space.mesh import Colour, Point, shade
from systems.view.space.model import Model
from systems.view.space.shaders import program
from systems.view.space.sky import Sky
from systems.view.space.sparks import Sparks
from systems.view.theme import FIELD_WIDTH


@dataclass(frozen=True, slots=True)
class Light:
    sun: Point = (-0.4, 0.5, 0.75)  # The direction in which the sun stands.
    sunlight: Colour = (170, 160, 140)
    ambient: Colour = (120, 130, 150)  # What reaches a face that looks up, even in shadow.
    bounce: Colour = (70, 65, 60)  # The same for a face that looks down.


@dataclass(frozen=True, slots=True)
class Fog:
    colour: Colour = (0, 0, 0)
    start: float = 1e8  # The depths at which it begins, and at which it hides everything.
    end: float = 2e8


@dataclass(slots=True)
class Renderer:
    """A world's surroundings. With no sky, models are drawn over what is already in the window."""

    sky: Sky | None = None
    light: Light = Light()
    fog: Fog = Fog()

    def draw(self, camera: Camera, models: Iterable[Model], sparks: Sparks | None = None) -> None:
        """Fills the camera's area of the field, whose width spans the current viewport."""
        context = arcade.get_window().ctx
        placed = [model for model in models if model]
        blending = context.blend_func
        with _confined(camera) as pixel_size, context.enabled_only(context.DEPTH_TEST):
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            gl.glDepthFunc(gl.GL_LEQUAL)
            context.front_face = "cw" if camera.mirrored else "ccw"
            solid = program(context, "solid")
            solid["camera"], solid["eye"] = camera.matrix, camera.eye
            _light_up(solid, self.light, self.fog)
            _render([model for model in placed if not model.translucent])
            gl.glDepthMask(False)
            context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
            if self.sky:
                self.sky.render(camera, pixel_size)
            context.enable(context.BLEND)
            context.blend_func = context.BLEND_DEFAULT
            _render([model for model in placed if model.translucent])
            if sparks:
                sparks.render(camera)
            gl.glDepthMask(True)
            gl.glDepthFunc(gl.GL_LESS)
            context.front_face = "ccw"
        context.blend_func = blending


def _render(models: list[Model]) -> None:
    context = arcade.get_window().ctx
    solid = program(context, "solid")
    for closed, run in groupby(models, key=lambda model: model.closed):
        with context.enabled(context.CULL_FACE) if closed else nullcontext():
            for model in run:
                model.render(solid)


@lru_cache(maxsize=1)  # A program keeps its uniforms, so the same ones need not be set again.
def _light_up(solid: Program, light: Light, fog: Fog) -> None:
    solid["sun"] = Vec3(*light.sun).normalize()
    solid["sunlight"], solid["ambient"], solid["bounce"], solid["fog"] = (
        shade(colour)[:3] for colour in (light.sunlight, light.ambient, light.bounce, fog.colour)
    )
    solid["fog_ramp"] = 1 / (fog.end - fog.start), fog.start / (fog.start - fog.end)


@contextmanager
def _confined(camera: Camera) -> Iterator[float]:
    """Narrows drawing to the camera's area, and gives the screen pixels to one of the field's."""
    viewport, scissor = (gl.GLint * 4)(), (gl.GLint * 4)()
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    gl.glGetIntegerv(gl.GL_SCISSOR_BOX, scissor)
    pixel_size = viewport[2] / FIELD_WIDTH
    left, bottom, width, height = (round(length * pixel_size) for length in camera.area)
    box = viewport[0] + left, viewport[1] + bottom, min(width, viewport[2]), min(height, viewport[3])
    gl.glViewport(*box)
    gl.glScissor(*box)
    try:
        yield pixel_size
    finally:
        gl.glViewport(*viewport)
        gl.glScissor(*scissor)
