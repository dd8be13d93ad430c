"""Photographs a modelled fruit, whole or halved, by marching rays through its distance field."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from resources.fruit.solids import Solid, column, length, turned, union
from resources.paint import Canvas, Field, rgb, smoothstep

REACH = 1.75
SUPERSAMPLE = 2
MARCH_STEPS = 70
TOUCHING = 0.003
OUTLINE_PIXELS = 2.8
KEY_LIGHT = np.array([-0.38, 0.52, 0.765], np.float32)
RIM_LIGHT = np.array([0.7, -0.7, 0.1], np.float32)
HALFWAY = (KEY_LIGHT + np.array([0, 0, 1])) / np.linalg.norm(KEY_LIGHT + np.array([0, 0, 1]))


@dataclass(frozen=True)
class Part:
    """A solid and its surface: colours, and heights too fine to model, at given points."""

    solid: Solid
    skin: Callable[[Field], Field]
    gloss: float = 0.6
    relief: Callable[[Field], Field] | None = None


@dataclass(frozen=True)
class Model:
    """A body and its trimmings. `flesh` colours a cut through the body from points and their depths."""

    parts: tuple[Part, ...]
    outline: str
    flesh: Callable[[Field, Field], Field] | None = None
    lengthwise: bool = False
    nod_degrees: float = 18


def whole(model: Model, radius_pixels: int) -> Image.Image:
    return _photograph(model, radius_pixels, turned(0, model.nod_degrees), None)


def half(model: Model, radius_pixels: int, side: int, open_degrees: float) -> Image.Image:
    """The half above (side 1) or below (-1) a level cut, with its flesh turned towards the viewer."""
    lying = turned(2, 90 if model.lengthwise else 0)
    return _photograph(model, radius_pixels, turned(0, -side * open_degrees) @ lying, -side * lying[1])


def _photograph(model: Model, radius_pixels: int, pose: Field, cut: Field | None) -> Image.Image:
    size = 2 * round(REACH * radius_pixels)
    canvas = Canvas(size, size, SUPERSAMPLE)
    uncut = union(*(part.solid for part in model.parts))
    solid = uncut if cut is None else lambda points: np.maximum(uncut(points), cut @ points)
    x, y = ((axis.ravel() - size / 2) / radius_pixels for axis in (canvas.x, size - canvas.y))
    hit, points = _march(solid, x, y, pose)

    colours, normals, gloss = _surface(model, points)
    near, *further = (solid(points + normals * gap) / gap for gap in (0.03, 0.08, 0.16, 0.26))
    open_air = np.clip(np.mean(further, axis=0) / np.maximum(near, 0.6), 0, 1)
    normals = pose @ normals
    if cut is not None and model.flesh:
        face, depth = cut @ points > uncut(points), -model.parts[0].solid(points)
        # Flesh is lit as if it faced the viewer, or the upper half's would lie in shadow.
        normals[:, face], open_air[face] = column((0, 0.1, 1)), 1
        face &= depth > 0
        colours[face], gloss[face] = model.flesh(points[:, face], depth[face]), 0

    picture = np.zeros((len(x), 3), np.float32)
    picture[hit] = _light(colours, normals, gloss, open_air)
    cover = hit.reshape(canvas.x.shape).astype(np.float32)
    canvas.fill(canvas.grow(cover, OUTLINE_PIXELS), model.outline)
    canvas.fill(cover, picture.reshape(*cover.shape, 3))
    return canvas.image()


def _march(solid: Solid, x: Field, y: Field, pose: Field) -> tuple[np.typing.NDArray[np.bool_], Field]:
    """Which rays meet the solid, and where, in the model's own coordinates."""
    back = -np.sqrt(np.maximum(REACH**2 - x * x - y * y, 0))
    z = -back
    flying = np.flatnonzero(back)
    for _ in range(MARCH_STEPS):
        gap = solid(pose.T @ np.stack([x[flying], y[flying], z[flying]]))
        z[flying] -= gap
        flying = flying[(gap > TOUCHING) & (z[flying] > back[flying])]
    hit = z > back
    return hit, pose.T @ np.stack([x[hit], y[hit], z[hit]])


def _surface(model: Model, points: Field) -> tuple[Field, Field, Field]:
    """The colour, normal and gloss of the skin at each point."""
    owner = np.argmin([part.solid(points) for part in model.parts], axis=0)
    colours, normals = np.zeros((len(owner), 3), np.float32), np.zeros_like(points)
    for index, part in enumerate(model.parts):
        own = points[:, owner == index]
        slope = _slope(part.solid, own, 0.018) - (_slope(part.relief, own, 0.006) if part.relief else 0)
        colours[owner == index], normals[:, owner == index] = part.skin(own), slope / (length(slope) + 1e-6)
    return colours, normals, np.array([part.gloss for part in model.parts])[owner]


def _slope(height: Solid, points: Field, step: float) -> Field:
    nudges = (column((step, 0, 0)), column((0, step, 0)), column((0, 0, step)))
    rises: Field = np.stack([height(points + nudge) - height(points - nudge) for nudge in nudges])
    return rises / (2 * step)


def _light(colours: Field, normals: Field, gloss: Field, open_air: Field) -> Field:
    lit = (smoothstep(-0.45, 0.95, KEY_LIGHT @ normals) * (0.3 + 0.7 * open_air))[:, None]
    # Fruit is translucent, so its shadows are deeper in colour rather than greyer.
    shaded = 0.56 * colours**1.7 * (1 - lit) + 1.04 * colours * lit
    rim = np.clip(RIM_LIGHT @ normals, 0, 1) ** 3 * (1 - np.clip(normals[2], 0, 1)) * open_air
    mirror = np.clip(HALFWAY @ normals, 0, 1)
    shine = gloss * open_air * (0.2 * mirror**14 + 0.85 * smoothstep(0.972, 0.994, mirror))
    shaded += rim[:, None] * (0.45 * colours + 0.25 * rgb("#ffd9a8"))
    return np.asarray(shaded + (1 - np.clip(shaded, 0, 1)) * np.clip(shine, 0, 1)[:, None])
