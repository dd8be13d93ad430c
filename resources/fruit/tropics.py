"""Models of the tropical fruit, the special bananas and the bomb."""

from collections.abc import Callable

import numpy as np

from resources.fruit.orchard import greenery, stalk
from resources.fruit.solids import (
    around,
    egg,
    lathe,
    leaf,
    length,
    mottle,
    nearest,
    on_disc,
    on_sphere,
    over,
    rod,
    turned,
    union,
    whorl,
)
from resources.fruit.studio import Model, Part
from resources.paint import Field, ramp, smoothstep

BEND_RADIUS = 1.3
BEND_RADIANS = 1.08


def _straightened(points: Field) -> tuple[Field, Field, Field]:
    """Points as a banana sees them: along it from -1 to 1, out from its spine, and round its spine."""
    x, y = points[0] + BEND_RADIUS - 0.12, points[1]
    along = np.arctan2(y, x) / BEND_RADIANS
    out = np.hypot(x, y) - BEND_RADIUS
    return along, np.hypot(out, points[2]), np.arctan2(out, points[2])


def _banana(peel: Callable[[Field, Field, Field], Field], pulp: str, outline: str, gloss: float) -> Model:
    def body(points: Field) -> Field:
        along, out, angle = _straightened(points)
        girth = 0.075 + 0.33 * np.clip(1 - np.abs(along / 0.94) ** 3.2, 0, 1) * (
            1 + 0.035 * np.cos(5 * angle)
        )
        return np.asarray(0.75 * np.maximum(out - girth, np.maximum(along - 1.12, -along - 0.98)))

    def skin(points: Field) -> Field:
        along, _, angle = _straightened(points)
        ridges = 1 - 0.13 * smoothstep(0.85, 1, np.cos(5 * angle))[:, None]
        tips = smoothstep(1.02, 1.08, along) + smoothstep(-0.87, -0.93, along)
        return over(peel(points, along, angle) * ridges, "#4a2a10", tips)

    def flesh(points: Field, depth: Field) -> Field:
        _, out, angle = _straightened(points)
        heart = over(pulp, "#b98f4a", 0.7 * smoothstep(0.1, 0.02, out / (1 + 0.5 * np.cos(3 * angle))))
        return over(heart, skin(points), smoothstep(0.055, 0.04, depth))

    return Model((Part(body, skin, gloss),), outline, flesh, nod_degrees=0)


def banana() -> Model:
    def peel(p: Field, along: Field, _: Field) -> Field:
        colour = ramp(np.abs(along), (0.5, "#ffe030"), (0.78, "#f0dc2c"), (0.95, "#8fbc28"))
        return over(colour, "#96601c", 0.6 * smoothstep(1.05, 1.35, mottle(p, 26)))

    return _banana(peel, "#fff6d2", "#4d3404", 0.35)


def freeze() -> Model:
    def peel(p: Field, *_: Field) -> Field:
        ice = ramp(mottle(p, 5), (-1, "#3cb4ff"), (1, "#c8f6ff"))
        return over(ice, "#ffffff", smoothstep(0.12, 0.02, np.abs(mottle(p, 6, 3))))

    return _banana(peel, "#eafcff", "#0a3c78", 1)


def frenzy() -> Model:
    def peel(_: Field, along: Field, angle: Field) -> Field:
        return ramp(np.sin(17 * along + 2 * angle), (-0.2, "#ff2420"), (0.2, "#ffd426"))

    return _banana(peel, "#ffe9b0", "#560a04", 0.8)


def double() -> Model:
    def peel(_: Field, along: Field, __: Field) -> Field:
        bands = smoothstep(0.075, 0.055, np.abs(np.abs(along) - 0.17))
        return over(ramp(np.abs(along), (0.2, "#b04cff"), (0.9, "#6a3cf0")), "#ffe24a", bands)

    return _banana(peel, "#f6e2ff", "#26085a", 0.9)


def pineapple() -> Model:
    def scale(p: Field) -> Field:
        """0 at the middle of each diamond of the rind, 1 in the groove round it."""
        turns, rise = 5 * around(p)[1] / np.pi, 2.3 * p[1]
        return np.asarray(2 * np.maximum(np.abs((rise + turns) % 1 - 0.5), np.abs((rise - turns) % 1 - 0.5)))

    def skin(p: Field) -> Field:
        colour = ramp(scale(p), (0.08, "#7a3c0c"), (0.24, "#ffd23c"), (0.7, "#f5a01a"), (0.95, "#7c4a0e"))
        return over(colour, "#7c9c20", 0.5 * smoothstep(0, 0.6, p[1]))

    def flesh(p: Field, depth: Field) -> Field:
        reach, angle = around(p)
        fibres = mottle(np.stack([np.cos(angle) * 18, np.sin(angle) * 18, reach * 3]), 1)
        colour = ramp(
            reach + 0.07 * fibres, (0.13, "#fff6b8"), (0.2, "#f2c52c"), (0.3, "#ffe65c"), (0.7, "#ffd02a")
        )
        return over(colour, "#96580f", smoothstep(0.07, 0.05, depth + 0.02 * np.sin(20 * angle)))

    body = lathe((0, 0.56), (0.46, 0.46), (0.72, -0.02), (0.74, -0.6), (0.5, -1.08), (0, -1.2))
    tiers = ((7, 52, 0.72), (6, 28, 0.92), (4, 9, 1.1))
    crown = union(*(whorl(n, (0, 0.42, 0), lean, size, 0.11, 0.2, lean) for n, lean, size in tiers))
    parts = (Part(body, skin, 0.4, lambda p: -0.035 * scale(p) ** 2), greenery(crown, "#1f8a3c", "#6ccb48"))
    return Model(parts, "#33200a", flesh, nod_degrees=10)


def giant() -> Model:
    """A dragon fruit."""
    seeds = on_disc(170, 0.82) + 0.022 * np.random.default_rng(1).standard_normal((3, 170)) * [[1], [0], [1]]
    body = egg(0.88, 1.02)

    def skin(p: Field) -> Field:
        return ramp(body(p) + 0.02 * mottle(p, 5), (-0.02, "#f01878"), (0.08, "#ff4a92"), (0.2, "#b6e23c"))

    def flesh(p: Field, depth: Field) -> Field:
        pulp = over("#fbf6f4", "#1c1418", smoothstep(0.022, 0.013, length(nearest(p, seeds))))
        return over(pulp, ramp(depth, (0.02, "#d8106a"), (0.1, "#ff5cae")), smoothstep(0.12, 0.1, depth))

    bracts = []
    for x, y, z in on_sphere(24).T.tolist():
        facing = turned(1, np.degrees(np.arctan2(x, z))) @ turned(0, 24 - 42 * y)
        bracts.append(leaf((0.8 * x, 0.92 * y - 0.08, 0.8 * z), facing, 0.56, 0.16, 0.16))
    return Model((Part(body, skin, 0.7), Part(union(*bracts), skin, 0.4)), "#470626", flesh, nod_degrees=6)


def bomb() -> Model:
    def skin(p: Field) -> Field:
        along, across = np.sort(np.abs([p[0] + p[1], p[0] - p[1]]), axis=0)[::-1]
        cross = smoothstep(0.19, 0.16, across) * smoothstep(0.72, 0.69, along)
        return over(ramp(mottle(p, 6), (-1, "#24262f"), (1, "#363947")), "#ff2a22", cross)

    collar = lathe((0, 1.14), (0.22, 1.14), (0.28, 1.1), (0.28, 0.9), (0.34, 0.82), (0, 0.7))
    parts = (
        Part(egg(0.95, 0.95), skin, 0.85),
        Part(collar, lambda p: ramp(p[1], (0.85, "#8a6420"), (1.15, "#f0c860")), 0.9),
        stalk(rod([(0, 1.1, 0), (0.04, 1.32, 0), (0.2, 1.46, 0), (0.42, 1.48, 0)], 0.065, 0.055)),
    )
    return Model(parts, "#c8140c", nod_degrees=0)
