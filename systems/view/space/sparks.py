"""Soft round particles that face the camera: exhaust, dust, flames, explosions."""

import random
from array import array

import numpy as np

from systems.view.batch import Batch, Record, Shader
from systems.view.space.camera import Camera
from systems.view.space.mesh import Colour, Point

_SPARK = Shader(
    """
    uniform mat4 camera;
    uniform vec3 right, top;
    in vec4 spot, colour;
    out vec2 offset;
    flat out vec4 glow;

    void main() {
        offset = quad_corner() * 2.0 - 1.0;
        glow = colour;
        gl_Position = camera * vec4(spot.xyz + (right * offset.x + top * offset.y) * spot.w, 1);
    }""",
    """
    in vec2 offset;
    flat in vec4 glow;
    out vec4 pixel;

    void main() {
        float cover = max(1.0 - dot(offset, offset), 0.0);
        pixel = glow * cover * cover;
    }""",
    {"spot": "4f", "colour": "4f"},
    Record.CORNER,
)

# One column a particle, so that numpy works along whole rows.
_PLACE, _VELOCITY, _COLOUR, _FADE = slice(0, 3), slice(3, 6), slice(6, 10), slice(10, 14)
_CLIMB = 5
_RADIUS, _GROWTH, _AGE, _SECONDS, _DRAG, _GRAVITY, _SMOKE, _ROWS = range(14, 22)


class Sparks:
    """One pool, drawn in one call. Past `capacity` the oldest particles give way."""

    def __init__(self, capacity: int = 1500) -> None:
        self._capacity = capacity
        self._live = np.empty((_ROWS, 0), np.float32)
        self._born = array("f")
        self._batch = Batch(_SPARK, most_quads=capacity)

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
            self._batch.load(np.repeat(rows.T, 4, axis=0).tobytes())

    def render(self, camera: Camera) -> None:
        if len(self):
            right, top, _ = camera.axes
            self._batch.draw(camera=camera.matrix, right=right, top=top)
