"""Models of the fruit that grows on trees and vines."""

import numpy as np

from resources.fruit.solids import (
    Solid,
    around,
    balls,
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


def greenery(solid: Solid, dark: str = "#2c8a22", light: str = "#7ed03a") -> Part:
    return Part(solid, lambda p: ramp(mottle(p, 4), (-1, dark), (1, light)), gloss=0.3)


def stalk(solid: Solid) -> Part:
    return Part(solid, lambda p: ramp(mottle(p, 12), (-1, "#5a3414"), (1, "#96642c")), gloss=0.1)


def _cored(points: Field, depth: Field, core_height: float, peel: str) -> Field:
    """An apple or a pear cut from top to bottom: pale flesh, the line of the core, and two pips."""
    across, up = np.abs(points[2]), points[1] - core_height
    flesh = ramp(depth, (0.03, peel), (0.05, "#eef0a0"), (0.2, "#fff6cf"), (0.7, "#fff0bd"))
    core = np.hypot(across / 0.34, up / 0.42)
    flesh = over(flesh, "#e6cd85", 0.75 * smoothstep(0.14, 0, np.abs(core - 1)) + 0.3 * (core < 1))
    flesh = over(flesh, "#cfb068", 0.7 * smoothstep(0.035, 0.005, across))
    pip = np.hypot((across - 0.14 + 0.15 * up) / (0.07 - 0.2 * np.clip(up, -0.2, 0.2)), up / 0.16)
    return over(flesh, "#4a2008", smoothstep(1.1, 0.9, pip))


def apple() -> Model:
    def skin(p: Field) -> Field:
        blush = 0.4 * mottle(p, (9, 1.2, 9)) + 0.35 * p[1] + 0.45 * p[0]
        colour = ramp(blush, (-0.7, "#d40f1e"), (0.3, "#f52a22"), (0.7, "#ff7a2e"), (1.1, "#ffc84a"))
        return over(colour, "#ffd9a0", 0.5 * smoothstep(1.05, 1.3, mottle(p, 40, 1)))

    body = lathe(
        (0, 0.66), (0.22, 0.8), (0.58, 0.86), (0.93, 0.52), (1, 0), (0.78, -0.6), (0.4, -0.92), (0, -0.82)
    )
    parts = (
        Part(body, skin, gloss=0.9),
        stalk(rod([(0, 0.6, 0), (-0.02, 0.98, 0), (-0.14, 1.24, 0)], 0.04, 0.06)),
        greenery(leaf((0, 0.92, 0), turned(2, -62), 0.72, 0.18)),
    )
    return Model(parts, "#45060c", lambda p, depth: _cored(p, depth, -0.02, "#d81420"), lengthwise=True)


def pear() -> Model:
    def skin(p: Field) -> Field:
        ripeness = 0.2 * mottle(p, 3) - 0.45 * p[1] + 0.5 * p[0]
        colour = ramp(ripeness, (-0.6, "#8fcb22"), (0.1, "#c9e030"), (0.5, "#f4dc38"), (0.9, "#f5a038"))
        return over(colour, "#7d7a1a", 0.55 * smoothstep(0.9, 1.2, mottle(p, 42, 2)))

    body = lathe((0, 1.05), (0.28, 0.94), (0.43, 0.5), (0.76, 0), (0.87, -0.48), (0.56, -0.96), (0, -1.03))
    parts = (
        Part(body, skin, gloss=0.55),
        stalk(rod([(0, 1, 0), (0.03, 1.24, 0), (0.16, 1.42, 0)], 0.04, 0.055)),
        greenery(leaf((0, 1.12, 0), turned(2, 78), 0.66, 0.16)),
    )
    return Model(parts, "#2f3d06", lambda p, depth: _cored(p, depth, -0.38, "#9cc422"), True, 8)


def orange() -> Model:
    def flesh(p: Field, depth: Field) -> Field:
        reach, angle = around(p)
        pulp = mottle(np.stack([np.cos(angle) * 22, np.sin(angle) * 22, reach * 7]), 1)
        colour = ramp(pulp * 0.45 + reach, (-0.2, "#ffc43c"), (0.6, "#ff9d12"), (1.3, "#ff7f08"))
        membrane = reach * np.abs(np.sin(5 * angle)) / 5
        pith = np.minimum(membrane, 0.4 * np.hypot(membrane, depth - 0.1) - 0.01)
        colour = over(colour, "#fff1cc", smoothstep(0.024, 0.01, pith) + smoothstep(0.13, 0.09, reach))
        return over(colour, ramp(depth, (0.05, "#ff8a0c"), (0.08, "#fff1cc")), smoothstep(0.17, 0.15, depth))

    peel = Part(
        lathe((0, 0.92), (0.3, 0.91), (0.76, 0.63), (1, 0), (0.72, -0.67), (0, -0.95)),
        lambda p: ramp(mottle(p, 2) * 0.4 + p[1], (-1, "#ff7a06"), (1, "#ffa418")),
        relief=lambda p: 0.0022 * mottle(p, 34),
    )
    leaves = union(whorl(5, (0, 0.93, 0), 85, 0.17, 0.05, 0), leaf((0, 0.95, 0), turned(2, -72), 0.75, 0.19))
    return Model((peel, greenery(leaves)), "#5a2202", flesh, nod_degrees=28)


def watermelon() -> Model:
    def skin(p: Field) -> Field:
        stripe = np.sin(9 * around(p)[1] + 0.75 * mottle(p, 11)) + 0.35 * mottle(p, 26, 1)
        return ramp(stripe, (-0.35, "#11602a"), (0.05, "#23862f"), (0.2, "#62bf3e"), (1.2, "#9be05a"))

    def flesh(p: Field, depth: Field) -> Field:
        rind = ((0.03, "#17682a"), (0.06, "#8ed45a"), (0.12, "#f2fbcf"), (0.19, "#ff6a68"), (0.4, "#ff3247"))
        colour = over(ramp(depth, *rind), "#ff8f8a", 0.3 * mottle(p, 24) * (depth > 0.2))
        reach, angle = around(p)
        for count, ring in ((11, 0.56), (6, 0.3)):
            outward, aside = (
                reach - ring - 0.03 * np.sin(4 * angle),
                reach * np.sin(count * angle / 2) * 2 / count,
            )
            seed = np.hypot(outward / 0.075, aside / (0.036 + 0.2 * np.clip(outward, -0.1, 0.1)))
            colour = over(colour, "#2a0c0c", smoothstep(1.15, 0.85, seed))
        return colour

    curl = stalk(rod([(0, 1.1, 0), (0.02, 1.24, 0), (0.14, 1.3, 0)], 0.045, 0.03))
    return Model((Part(egg(0.95, 1.14), skin, 0.7), curl), "#06280f", flesh, nod_degrees=24)


def pomegranate() -> Model:
    arils = on_disc(96, 0.9)

    def flesh(p: Field, depth: Field) -> Field:
        offset, (reach, angle) = nearest(p, arils), around(p)
        colour = ramp(length(offset), (0.02, "#ff3a58"), (0.07, "#c80a30"), (0.1, "#5e0418"))
        colour = over(
            colour, "#ffe2e6", smoothstep(0.028, 0.012, np.hypot(offset[0] + 0.025, offset[2] + 0.02))
        )
        pith = reach * np.abs(np.sin(2.5 * angle + 0.3 * mottle(p, 4))) / 2.5 - 0.04 * (1 - reach)
        colour = over(colour, "#ffe7bd", smoothstep(0.02, 0.005, pith))
        return over(colour, ramp(depth, (0.04, "#b8102c"), (0.07, "#ffe7bd")), smoothstep(0.14, 0.12, depth))

    def skin(p: Field) -> Field:
        return ramp(
            0.35 * mottle(p, (7, 2, 7)) + 0.6 * p[1], (-0.7, "#b00c34"), (0.3, "#ea2a48"), (1, "#ff8a58")
        )

    body = lathe((0, 1), (0.2, 1), (0.3, 0.88), (0.78, 0.6), (1, 0), (0.74, -0.68), (0, -0.94))
    parts = (
        Part(body, skin, 0.75, lambda p: 0.014 * np.cos(6 * around(p)[1]) * around(p)[0] ** 2),
        Part(whorl(6, (0, 0.8, 0), 24, 0.58, 0.13, 0.22), skin),
    )
    return Model(parts, "#3c0212", flesh)


def grapes() -> Model:
    rows = ((0.62, 0.5, 6), (0.2, 0.56, 7), (-0.24, 0.42, 5), (-0.62, 0.27, 3), (-0.98, 0, 1), (0.04, 0, 1))
    centres = np.array(
        [
            (reach * np.sin(angle), height + 0.05 * np.sin(3 * angle), reach * np.cos(angle))
            for height, reach, count in rows
            for angle in np.arange(count) * 2 * np.pi / count + 4 * height
        ],
        np.float32,
    ).T
    centres[1] -= 0.14

    def skin(p: Field) -> Field:
        return ramp(mottle(p - nearest(p, centres), 5), (-0.8, "#7a26c0"), (0, "#9c3ad6"), (0.8, "#c850d2"))

    parts = (
        Part(balls(centres, 0.295), skin, gloss=0.9),
        stalk(rod([(0, 0.3, 0), (0, 0.95, 0), (-0.16, 1.2, 0)], 0.05, 0.06)),
        greenery(union(*(leaf((0, 0.88, 0.1), turned(2, lean), 0.66, 0.19, 0.5) for lean in (-42, -82)))),
    )
    return Model(
        parts, "#220638", lambda _, depth: ramp(depth, (0.02, "#8a2cc4"), (0.06, "#e2b4e8"), (0.2, "#dcf0a8"))
    )


def blueberries() -> Model:
    centres = np.array([(-0.5, -0.2, 0), (0.5, -0.2, -0.06), (0, 0.5, -0.2)], np.float32).T
    crowns = (
        centres + 0.53 * np.array([(-0.3, -0.3, 0.9), (0.42, -0.1, 0.9), (0.12, 0.42, 0.9)], np.float32).T
    )

    def star(p: Field) -> Field:
        offset = nearest(p, crowns)
        return np.asarray(length(offset) / (1 + 0.2 * np.cos(5 * np.arctan2(offset[0], offset[1]))))

    def skin(p: Field) -> Field:
        bloom = ramp(mottle(p, 4) + 0.3 * mottle(p, 20), (-1, "#3358e0"), (1, "#6c9cff"))
        return over(bloom, "#141a58", smoothstep(0.16, 0.12, star(p)))

    def flesh(_: Field, depth: Field) -> Field:
        return ramp(depth, (0.03, "#2a3cb0"), (0.07, "#9a62d8"), (0.2, "#dcd0f4"), (0.3, "#eef2cc"))

    parts = (
        Part(balls(centres, 0.53), skin, 0.45, lambda p: 0.03 * smoothstep(0.07, 0, np.abs(star(p) - 0.17))),
        greenery(union(*(leaf((0, 0.2, -0.4), turned(2, lean), 1.1, 0.22) for lean in (-58, 52)))),
    )
    return Model(parts, "#0c1040", flesh, nod_degrees=0)


def strawberry() -> Model:
    seeds = on_sphere(130)

    def pit(p: Field) -> Field:
        return length(nearest(p / length(p), seeds) * np.array([[1], [0.6], [1]]))

    def skin(p: Field) -> Field:
        colour = ramp(p[1], (-1, "#e80c2c"), (0.45, "#ff2c38"), (0.9, "#ff8a62"))
        return over(colour, "#ffe680", smoothstep(0.042, 0.028, pit(p)))

    def flesh(p: Field, depth: Field) -> Field:
        rays = 0.04 * np.sin(19 * np.arctan2(p[2], p[1] - 0.1)) * smoothstep(0.55, 0.3, depth) * (depth > 0.1)
        return ramp(depth + rays, (0.04, "#e80c2c"), (0.2, "#ff5560"), (0.44, "#ffe6dc"), (0.62, "#ff8d8d"))

    body = lathe((0, 0.76), (0.5, 0.8), (0.87, 0.38), (0.72, -0.3), (0.3, -0.94), (0, -1.08))
    parts = (
        Part(body, skin, 0.85, lambda p: 0.014 * smoothstep(0.02, 0.12, pit(p))),
        greenery(
            union(whorl(7, (0, 0.8, 0), 62, 0.72, 0.15, 0.42), rod([(0, 0.7, 0), (0.06, 1.2, 0)], 0.05, 0.06))
        ),
    )
    return Model(parts, "#4a040e", flesh, lengthwise=True, nod_degrees=22)
