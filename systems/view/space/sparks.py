"""Soft round particles that face the camera: exhaust, dust, flames, explosions."""

import random

import arcade
import numpy as np
from arcade.gl import BufferDescription

from systems.view.space.camera import Camera
from systems.view.space.mesh import Colour, Point, shade
from systems.view.space.shaders import program

_PLACE, _VELOCITY, _COLOUR, _FADE = slice(0, 3), slice(3, 6), slice(6, 10), slice(10, 14)
_RADIUS, _GROWTH, _AGE, _SECONDS, _DRAG, _GRAVITY, _SMOKE = (slice(i, i + 1) for i in range(14, 21))
_COLUMNS = 21


class Sparks:
    """One pool, drawn in one call. Past `capacity` the oldest particles give way."""

    def __init__(self, capacity: int = 1500) -> None:
        context = arcade.get_window().ctx
        self._capacity = capacity
        self._live = np.empty((0, _COLUMNS), np.float32)
        self._born: list[tuple[float, ...]] = []
        self._shown = 0
        self._program = program(context, "sparks")
        self._buffer = context.buffer(reserve=capacity * 4 * 32, usage="stream")
        quads = 4 * np.arange(capacity)[:, None] + (0, 1, 2, 2, 1, 3)
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "4f 4f", ["spot", "colour"])],
            index_buffer=context.buffer(data=quads.astype(np.uint32).tobytes()),
        )

    def __len__(self) -> int:
        return self._shown

    def emit(
        self,
        at: Point,
        colour: Colour,
        *,
        count: int = 1,
        velocity: Point = (0.0, 0.0, 0.0),
        scatter: float = 0.0,
        radius: float = 1.0,
        growth: float = 1.0,
        seconds: float = 0.5,
        fade_to: Colour | None = None,
        drag: float = 0.0,
        gravity: float = 0.0,
        smoke: bool = False,
    ) -> None:
        """Throws particles that fade out within `seconds`, while their radius changes by the factor `growth`.

        `scatter` is a typical random speed on top of `velocity`. `smoke` covers what is behind it;
        anything else adds light. With `seconds=0` a particle shows for one frame: a lamp, a bullet.
        """
        look = (*shade(colour), *shade(fade_to or colour), radius, growth, 0.0)
        for _ in range(count):
            thrown = [random.gauss(speed, scatter) for speed in velocity] if scatter else velocity
            life = max(seconds * random.uniform(0.6, 1.0), 1e-6)
            self._born.append((*at, *thrown, *look, life, drag, gravity, smoke))

    def advance(self, seconds: float) -> None:
        """Call once a frame, after emitting and before drawing."""
        live = self._live
        live[:, _AGE] += max(seconds, 1e-5)
        live = live[(live[:, _AGE] < live[:, _SECONDS])[:, 0]]
        live[:, _VELOCITY] *= np.exp(-seconds * live[:, _DRAG])
        live[:, 5:6] -= seconds * live[:, _GRAVITY]
        live[:, _PLACE] += seconds * live[:, _VELOCITY]
        if self._born:
            live = np.concatenate([live, np.array(self._born, np.float32)])[-self._capacity :]
            self._born.clear()
        self._live, self._shown = live, len(live)
        if self._shown:
            spent = live[:, _AGE] / live[:, _SECONDS]
            colour = live[:, _COLOUR] + (live[:, _FADE] - live[:, _COLOUR]) * spent
            strength = colour[:, 3:] * (1 - spent * spent)
            radius = live[:, _RADIUS] * (1 + (live[:, _GROWTH] - 1) * spent)
            rows = np.hstack([live[:, _PLACE], radius, colour[:, :3] * strength, strength * live[:, _SMOKE]])
            self._buffer.orphan()
            self._buffer.write(np.repeat(rows, 4, axis=0).tobytes())

    def render(self, camera: Camera) -> None:
        if self._shown:
            self._program["camera"] = camera.matrix
            self._program["right"], self._program["top"], _ = camera.axes
            self._geometry.render(self._program, vertices=6 * self._shown)
