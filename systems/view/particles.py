"""Sparks, drops and smoke in one draw call.

A particle is written to the graphics card once, when it is born. The vertex shader works out where it is
from its age, so a frame costs Python the same however many are alive.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from systems.view.batch import Batch, Record, Shader

CORNERS = 4
FLOATS = 18
CORNER_BYTES = 4 * FLOATS

PARTICLE = Shader(
    """
    uniform float now;
    in vec4 motion;  // place, velocity
    in vec4 life;    // birth, seconds, gravity, drag
    in vec4 form;    // radius, growth, shape, glow
    in vec4 colour;
    in vec2 turn;    // angle, spin
    out vec2 at;
    flat out vec4 tint;
    flat out int shape;
    void main() {
        float age = now - life.x, spent = age / life.y, drag = max(life.w, 0.05), kept = exp(-drag * age);
        if (spent >= 1.0) { gl_Position = vec4(2, 2, 2, 1); return; }
        vec2 fall = vec2(0, -life.z / drag);
        vec2 place = motion.xy + fall * age + (motion.zw - fall) * (1.0 - kept) / drag;
        vec2 velocity = fall + (motion.zw - fall) * kept;
        shape = int(form.z);
        at = quad_corner() * 2.0 - 1.0;
        float angle = turn.x + turn.y * age;
        vec2 along = vec2(cos(angle), sin(angle));
        vec2 corner = at * form.x * mix(1.0, form.y, shape == 4 ? 1.0 - pow(1.0 - spent, 3.0) : spent);
        if (shape == 0 || shape == 2) {
            along = normalize(velocity + 1e-3);
            corner.x *= 1.0 + length(velocity) / (shape == 0 ? 450.0 : 90.0);
        }
        place += along * corner.x + vec2(-along.y, along.x) * corner.y;
        gl_Position = on_field(place);
        tint = vec4(colour.rgb, 1.0 - form.w) * colour.a * (1.0 - smoothstep(0.5, 1.0, spent));
    }""",
    """
    in vec2 at;
    flat in vec4 tint;
    flat in int shape;
    out vec4 pixel;
    void main() {
        float r = length(at), soft = max(1.0 - r, 0.0);
        pixel = tint * (shape == 0 ? min(soft * 5.0, 1.0)
            : shape == 1 ? soft * soft * (3.0 - 2.0 * soft)
            : shape == 2 ? min(soft * 2.0, 1.0)
            : shape == 3 ? min((1.0 - max(abs(at.x), abs(at.y))) * 6.0, 1.0)
            : shape == 4 ? smoothstep(0.72, 0.95, r) * min(soft * 20.0, 1.0)
            : clamp((1.0 - sqrt(abs(at.x)) - sqrt(abs(at.y))) * 5.0, 0.0, 1.0));
    }""",
    {"motion": "4f", "life": "4f", "form": "4f", "colour": "4f", "turn": "2f"},
    Record.CORNER,
)


class Shape(IntEnum):
    """What a particle looks like. The shaders know these by number."""

    DROP = 0
    PUFF = 1
    SPARK = 2
    SHARD = 3
    RING = 4
    STAR = 5


@dataclass(frozen=True, slots=True)
class Spray:
    """A kind of burst. Each particle draws its own value from each (least, most) pair."""

    shape: Shape = Shape.DROP
    count: int = 16
    speed: tuple[float, float] = (60, 300)  # pixels a second
    radius: tuple[float, float] = (2, 5)  # pixels
    seconds: tuple[float, float] = (0.4, 0.8)
    spread: float = math.tau  # radians, centred on the burst's direction
    scatter: float = 0  # pixels from the burst's place at which a particle may start
    gravity: float = 0  # pixels a second squared, downwards
    drag: float = 0  # the rate at which speed is lost, a second
    growth: float = 1  # the last radius over the first
    spin: float = 0  # the most radians a second
    opacity: float = 1
    glow: float = 0  # 0 covers what is behind it, 1 adds light to it


class Particles:
    """A ring of particles in the current camera's coordinates. When it is full the oldest give way."""

    def __init__(self, capacity: int = 2048) -> None:
        self._batch = Batch(PARTICLE, most_quads=capacity)
        self._random = np.random.default_rng()
        self._capacity = capacity
        self._now = 0.0
        self._born = self._written = 0
        self._bursts: deque[tuple[float, int]] = deque()  # when each ends, and how many were born before it
        self._unwritten: list[bytes] = []

    def __len__(self) -> int:
        """How many particles are drawn: all since the oldest burst that has not ended."""
        return min(self._born - self._bursts[0][1], self._capacity) if self._bursts else 0

    def emit(
        self,
        spray: Spray,
        x: float,
        y: float,
        colour: Sequence[int],
        direction: float = 0,
        velocity: tuple[float, float] = (0, 0),
    ) -> None:
        """Starts a burst towards `direction` (radians from the x axis), carried along by `velocity`."""
        red, green, blue = (channel / 255 for channel in colour[:3])
        count = min(spray.count, self._capacity)
        ranges = np.array(
            [
                (direction - spray.spread / 2, direction + spray.spread / 2),
                (0, spray.scatter),
                spray.speed,
                (0, 0),
                (self._now, self._now),
                spray.seconds,
                *((value, value) for value in (spray.gravity, spray.drag)),
                spray.radius,
                *((value, value) for value in (spray.growth, spray.shape, spray.glow)),
                *((value, value) for value in (red, green, blue, spray.opacity)),
                (0, math.tau),
                (-spray.spin, spray.spin),
            ],
            np.float32,
        )
        rows = ranges[:, 0] + (ranges[:, 1] - ranges[:, 0]) * self._random.random((count, FLOATS), np.float32)
        # The first four columns were drawn as heading, offset and speed; they become place and velocity.
        motion = rows[:, 1:3] * np.exp(1j * rows[:, :1]) + (complex(x, y), complex(*velocity))
        rows[:, :4] = motion.astype(np.complex64).view(np.float32)
        self._unwritten.append(rows.repeat(CORNERS, axis=0).tobytes())
        self._bursts.append((self._now + spray.seconds[1], self._born))
        self._born += count

    def update(self, seconds: float) -> None:
        """Lets this much time pass."""
        self._now += seconds
        while self._bursts and self._bursts[0][0] <= self._now:
            self._bursts.popleft()
        if not self._bursts:
            self.clear()  # Restarts the clock, which the shader holds in single precision.

    def clear(self) -> None:
        self._bursts.clear()
        self._unwritten.clear()
        self._now, self._born, self._written = 0.0, 0, 0

    def draw(self) -> None:
        if not self._bursts:
            return
        fresh = b"".join(self._unwritten)[-self._capacity * CORNERS * CORNER_BYTES :]
        for first, corners in self._newest(self._born - self._written):
            self._batch.overwrite(first, fresh[: corners * CORNER_BYTES])
            fresh = fresh[corners * CORNER_BYTES :]
        self._unwritten.clear()
        self._written = self._born
        for first, corners in self._newest(len(self)):
            self._batch.draw(first, corners, now=self._now)

    def _newest(self, count: int) -> list[tuple[int, int]]:
        """Where the newest particles lie in the ring: up to two runs of (first corner, corners)."""
        count = min(count, self._capacity)
        start = (self._born - count) % self._capacity
        before_end = min(count, self._capacity - start)
        runs = ((start, before_end), (0, count - before_end))
        return [(first * CORNERS, length * CORNERS) for first, length in runs if length]
