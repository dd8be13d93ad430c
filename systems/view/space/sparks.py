"""Soft round particles that face the camera: exhaust, dust, flames, explosions."""

import random
from array import array

import arcade
import numpy as np
from arcade.gl import BufferDescription

from systems.view.space.camera import Camera
from systems.view.space.mesh import Colour, Point
from systems.view.space.shaders import program

# One column a particle, so that numpy works along whole rows.
_PLACE, _VELOCITY, _COLOUR, _FADE = slice(0, 3), slice(3, 6), slice(6, 10), slice(10, 14)
_CLIMB = 5
_RADIUS, _GROWTH, _AGE, _SECONDS, _DRAG, _GRAVITY, _SMOKE, _ROWS = range(14, 22)


class Sparks:
    """One pool, drawn in one call. Past `capacity` the oldest particles give way."""

    def __init__(self, capacity: int = 1500) -> None:
        context = arcade.get_window().ctx
        self._capacity = capacity
        self._live = np.empty((_ROWS, 0), np.float32)
        self._born = array("f")
        self._program = program(context, "sparks")
        self._buffer = context.buffer(reserve=32, usage="stream")
        quads = 4 * np.arange(capacity)[:, None] + (0, 1, 2, 2, 1, 3)
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "4f 4f", ["spot", "colour"])],
            index_buffer=context.buffer(data=quads.astype(np.uint32).tobytes()),
        )

    def __len__(self) -> int:
        return int(self._live.shape[1])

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
        look = (*colour, 255)[:4] + (*(fade_to or colour), 255)[:4]
        for _ in range(count):
            thrown = [random.gauss(speed, scatter) for speed in velocity] if scatter else velocity
            life = seconds * (1 - 0.4 * random.random()) + 1e-6
            self._born.fromlist([*at, *thrown, *look, radius, growth - 1, 0, life, drag, gravity, smoke])

    def advance(self, seconds: float) -> None:
        """Call once a frame, after emitting and before drawing."""
        live = self._live
        live[_AGE] += max(seconds, 1e-5)
        live = live.compress(live[_AGE] < live[_SECONDS], axis=1)
        live[_VELOCITY] *= np.exp(-seconds * live[_DRAG])
        live[_CLIMB] -= seconds * live[_GRAVITY]
        live[_PLACE] += seconds * live[_VELOCITY]
        born, self._born = np.frombuffer(self._born, np.float32).reshape(-1, _ROWS).T, array("f")
        live = self._live = np.concatenate([live, born], axis=1)[:, -self._capacity :]
        if len(self):
            spent, rows = live[_AGE] / live[_SECONDS], np.empty((8, len(self)), np.float32)
            rows[:3], rows[3] = live[_PLACE], live[_RADIUS] * (1 + live[_GROWTH] * spent)
            rows[4:] = (live[_COLOUR] + (live[_FADE] - live[_COLOUR]) * spent) / 255
            rows[7] *= 1 - spent * spent
            rows[4:7] *= rows[7]
            rows[7] *= live[_SMOKE]
            corners = np.repeat(rows.T, 4, axis=0).tobytes()
            self._buffer.orphan(size=len(corners))
            self._buffer.write(corners)

    def render(self, camera: Camera) -> None:
        if len(self):
            self._program["camera"] = camera.matrix
            self._program["right"], self._program["top"], _ = camera.axes
            self._geometry.render(self._program, vertices=6 * len(self))
