"""The trail of a blade: a smooth, tapered, glowing strip."""

import functools
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resources.paint import CATMULL_ROM
from systems.fruit.view.blade_styles import BladeStyle
from systems.view.batch import Batch, Record, Shader

LIFE_SECONDS = 0.25
SHORTEST_STEP_PX = 5
HALF_WIDTH_PX = 28  # with its glow
TIP_PX = 34
FULL_WIDTH_FROM_PX = 170
MOST_POINTS = 24
RUNGS = 56

RIBBON = Shader(
    """
    in vec2 middle;
    in vec2 arm;
    in vec4 colour;
    in vec4 core;  // and its share of the width
    out vec4 inside;
    out vec2 across;  // from the middle, and the half width: their ratio does not kink as the strip tapers
    flat out vec4 tint;
    void main() {
        float side = float(gl_VertexID & 1) * 2.0 - 1.0;
        gl_Position = on_field(middle + side * arm);
        across = vec2(side, 1) * length(arm);
        tint = vec4(colour.rgb / 255.0, colour.a);
        inside = vec4(core.rgb / 255.0, core.a);
    }""",
    """
    in vec2 across;
    in vec4 inside;
    flat in vec4 tint;
    out vec4 pixel;
    void main() {
        float off = abs(across.x), glow = max(1.0 - off / max(across.y, 0.01), 0.0);
        float blade = clamp(0.42 * across.y - off + 0.3, 0.0, 1.0);
        float rim = 1.0 - 0.42 * inside.a, core = smoothstep(rim - 0.09, rim + 0.09, glow);
        vec4 halo = vec4(tint.rgb, 0.45) * glow * glow * 1.3;
        pixel = tint.a * mix(halo, vec4(mix(tint.rgb, inside.rgb, core), 1), blade);
    }""",
    {"middle": "2f", "arm": "2f", "colour": "4f", "core": "4f"},
    Record.STRIP_VERTEX,
)


@functools.cache
def _spline(count: int) -> NDArray[np.complex64]:
    """The matrix that takes `count` points to places along a smooth curve through them, then its headings."""
    place = np.linspace(0, count - 1, RUNGS)
    span = np.minimum(place.astype(int), count - 2)
    weights = np.vander(place - span, 4, increasing=True) @ CATMULL_ROM
    matrix = np.zeros((RUNGS, count))
    np.add.at(
        matrix, (np.arange(RUNGS)[:, None], np.clip(span[:, None] + range(-1, 3), 0, count - 1)), weights
    )
    return np.concatenate([matrix, np.gradient(matrix, axis=0)]).astype(np.complex64)


@functools.cache
def _core(style: BladeStyle) -> NDArray[np.complex64]:
    """Its colour and its share at each rung."""
    stops = np.linspace(0.15, 0.85, len(style.core))
    channels = [
        np.interp(np.linspace(0, 1, RUNGS), stops, channel) for channel in zip(*style.core, strict=True)
    ]
    return (
        np.stack([*channels, np.full(RUNGS, style.core_share)], axis=1).astype(np.float32).view(np.complex64)
    )


class Streak(NamedTuple):
    points: Sequence[complex]
    """Two or more, from tail to tip."""
    colour: Sequence[float]
    """With an opacity from 0 to 1."""
    style: BladeStyle
    breadth: float = 1.0


class Trail:
    """Where a blade has just been. Places are complex numbers: x + yj."""

    def __init__(self) -> None:
        self.points: deque[complex] = deque(maxlen=MOST_POINTS)
        self._times: deque[float] = deque(maxlen=MOST_POINTS)

    def follow(self, place: complex, now: float) -> None:
        points, times = self.points, self._times
        while len(points) > 1 and now - times[0] > LIFE_SECONDS:
            points.popleft()
            times.popleft()
        if len(points) > 2 and times[-1] - times[-2] < LIFE_SECONDS / MOST_POINTS:
            points.pop()  # On a fast display the tip moves on, so that the points still span the whole life.
            times.pop()
        if not points or abs(place - points[-1]) >= SHORTEST_STEP_PX:
            points.append(place)
            times.append(now)
        elif len(points) == 1:
            times[0] = now

    def lift(self) -> None:
        self.points.clear()
        self._times.clear()


class Ribbons:
    """Draws any number of trails as one strip: each is a point at both ends, so the joins do not show."""

    def __init__(self) -> None:
        self._batch = Batch(RIBBON)
        for count in range(2, MOST_POINTS + 1):
            _spline(count)

    def draw(self, trails: Sequence[Streak]) -> None:
        if not trails:
            return
        curves = np.array([_spline(len(points)) @ np.array(points, np.complex64) for points, *_ in trails])
        middles, headings = curves[:, :RUNGS], curves[:, RUNGS:]
        steps = np.abs(headings) + 1e-3
        along = steps.cumsum(axis=1) - steps[:, :1]
        length = along[:, -1:]
        taper = (along / length) ** 0.8 * np.minimum((length - along) / TIP_PX, 1) ** 0.7
        widths = HALF_WIDTH_PX * taper * np.clip(length / FULL_WIDTH_FROM_PX, 0.4, 1)

        sideways = 1j * headings / steps
        rungs = np.empty((len(trails), RUNGS, 6), np.complex64)
        rungs[..., 0], rungs[..., 1] = middles, sideways * widths * [[trail.breadth] for trail in trails]
        rungs[..., 2:4] = np.array([[trail.colour] for trail in trails], np.float32).view(np.complex64)
        for index, trail in enumerate(trails):
            rungs[index, :, 4:] = _core(trail.style)
            if trail.style.jag_px:  # By the place, so that a kink stays where it was struck.
                jags = np.sin(0.11 * middles[index].real + 0.13 * middles[index].imag)
                rungs[index, :, 0] += trail.style.jag_px * np.arcsin(jags) * taper[index] * sideways[index]
        self._batch.load(rungs.repeat(2, axis=1).tobytes())
        self._batch.draw()
