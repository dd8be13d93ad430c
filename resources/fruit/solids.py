"""Shapes and patterns in three dimensions, for modelling fruit.

Points are arrays of shape (3, N), with y up and z towards the viewer. A solid gives each point's distance
from its surface, negative inside. A fruit's radius is about 1.
"""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from resources.paint import Field, Paint, Point, curve, rgb

Solid = Callable[[Field], Field]
Place = tuple[float, float, float]

PROFILE_REACH = 1.8
PROFILE_STEP = 0.01


def length(vectors: Field) -> Field:
    return np.asarray(np.sqrt(np.einsum("i...,i...->...", vectors, vectors)))


def column(place: Place) -> Field:
    return np.array(place, np.float32)[:, None]


def around(points: Field) -> tuple[Field, Field]:
    """Each point's distance from the y axis, and its angle about it."""
    return np.hypot(points[0], points[2]), np.arctan2(points[0], points[2])


def turned(axis: int, degrees: float) -> Field:
    """The matrix that turns points about the x, y or z axis (0, 1 or 2)."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.roll(np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], np.float32), axis, axis=(0, 1))


def union(*solids: Solid) -> Solid:
    return lambda points: np.min([solid(points) for solid in solids], axis=0)


def nearest(points: Field, centres: Field) -> Field:
    """For each point, the offset to it from the nearest of the centres."""
    closest = (length(centres) ** 2 - 2 * points.T @ centres).argmin(axis=1)
    return np.asarray(points - centres[:, closest])


def balls(centres: Field, radius: float) -> Solid:
    return lambda points: length(nearest(points, centres)) - radius


def egg(radius: float, height: float) -> Solid:
    return lambda points: radius * (length(points / column((radius, height, radius))) - 1)


def lathe(*profile: Point) -> Solid:
    """The solid swept round the y axis by a smooth curve of (radius, height) points, from pole to pole."""
    mirrored = [*profile, *((-radius, height) for radius, height in profile[-2:0:-1])]
    outline = np.array(curve(mirrored, closed=True, steps=14)) @ (1, 1j)
    axis = np.arange(-PROFILE_REACH, PROFILE_REACH + 2 * PROFILE_STEP, PROFILE_STEP)
    grid = axis[axis > -PROFILE_STEP / 2, None] + 1j * axis
    table, winding = np.full(grid.shape, np.inf), np.zeros(grid.shape)
    for start, end in itertools.pairwise(outline):
        along = np.clip(((grid - start) / (end - start)).real, 0, 1)
        table = np.minimum(table, np.abs(grid - start - along * (end - start)))
        winding += np.angle((end - grid) * np.conj(start - grid))
    table = np.where(np.abs(winding) > np.pi, -table, table).astype(np.float32)

    def distance(points: Field) -> Field:
        place = np.stack([np.hypot(points[0], points[2]), points[1] + PROFILE_REACH]) / PROFILE_STEP
        place = np.clip(place, 0, np.array(table.shape)[:, None] - 2)
        (i, j), (u, v) = place.astype(int), place % 1
        inner, outer = (table[row, j] * (1 - v) + table[row, j + 1] * v for row in (i, i + 1))
        return np.asarray(inner * (1 - u) + outer * u, np.float32)

    return distance


def rod(path: Sequence[Place], first_radius: float, last_radius: float) -> Solid:
    """A stalk along a path."""
    radii = np.linspace(first_radius, last_radius, len(path), dtype=np.float32)

    def link(index: int) -> Solid:
        start, span = column(path[index]), column(path[index + 1]) - column(path[index])

        def distance(points: Field) -> Field:
            along = np.clip(span[:, 0] @ (points - start) / (span**2).sum(), 0, 1)
            radius = radii[index] + (radii[index + 1] - radii[index]) * along
            return np.asarray(length(points - start - span * along) - radius)

        return distance

    return union(*map(link, range(len(path) - 1)))


def leaf(root: Place, facing: Field, size: float, width: float, curl: float = 0.3) -> Solid:
    """A folded, pointed leaf. Before `facing` turns it, it grows up the y axis and curls towards z."""

    def distance(points: Field) -> Field:
        x, y, z = facing.T @ (points - column(root))
        along = np.clip(y / size, 0, 1)
        edge = np.abs(x) - width * 4 * along * (1 - along) * (1.25 - 0.5 * along)
        sheet = np.abs(z - curl * size * along**2 - 0.35 * np.abs(x))
        outside = np.maximum(np.stack([edge, sheet, np.abs(y - size / 2) - size / 2]), 0)
        return 0.7 * (length(outside) - 0.02)

    return distance


def whorl(
    count: int, root: Place, lean: float, size: float, width: float, curl: float, start: float = 0
) -> Solid:
    """A ring of leaves, leaning `lean` degrees out from the y axis."""
    facings = (turned(1, start + 360 * n / count) @ turned(0, lean) for n in range(count))
    return union(*(leaf(root, facing, size, width, curl) for facing in facings))


def on_sphere(count: int) -> Field:
    """Evenly spread directions."""
    height, angle = np.linspace(1, -1, count + 2)[1:-1], np.arange(count) * 2.39996
    ring = np.sqrt(1 - height**2)
    return np.stack([ring * np.sin(angle), height, ring * np.cos(angle)]).astype(np.float32)


def on_disc(count: int, radius: float) -> Field:
    """Evenly spread points on the plane y = 0, as a sunflower sets its seeds."""
    reach, angle = radius * np.sqrt((np.arange(count) + 0.5) / count), np.arange(count) * 2.39996
    return np.stack([reach * np.sin(angle), 0 * reach, reach * np.cos(angle)]).astype(np.float32)


def mottle(points: Field, frequency: float | Place, seed: int = 0) -> Field:
    """Smooth noise, mostly within ±1."""
    random = np.random.default_rng(seed)
    waves = (random.standard_normal((14, 3)) * frequency).astype(np.float32)
    return np.asarray(np.sin(waves @ points + random.uniform(0, 7, (14, 1))).sum(axis=0) / 5, np.float32)


def over(under: Paint, paint: Paint, cover: Field) -> Field:
    """One colour laid on another, point by point."""
    return np.asarray(rgb(under) + (rgb(paint) - rgb(under)) * np.clip(cover, 0, 1)[:, None])
