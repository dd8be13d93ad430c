"""Flat-shaded triangles, and the few solids that low-polygon models are put together from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float, float]
Colour = Sequence[int]  # Red, green, blue and perhaps alpha, from 0 to 255.
Floats = NDArray[np.float32]

WHITE = (255, 255, 255)


def shade(colour: Colour) -> tuple[float, float, float, float]:
    """A colour as the shaders take it."""
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, colour[3] / 255 if len(colour) > 3 else 1.0


def rotation(yaw: float, pitch: float = 0.0, roll: float = 0.0) -> Floats:
    """Rolls the left side up, then pitches the nose up, then turns left. In radians."""
    (cy, cp, cr), (sy, sp, sr) = np.cos((yaw, pitch, roll)), np.sin((yaw, pitch, roll))
    turn = np.array([[cy, -sy, 0], [sy, cy, 0], [0, 0, 1]])
    climb = np.array([[cp, 0, -sp], [0, 1, 0], [sp, 0, cp]])
    bank = np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]])
    return np.asarray(turn @ climb @ bank, np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class Mesh:
    """Triangles of one colour each. It needs no window, and every method returns a new mesh."""

    corners: Floats  # Triangle, corner, axis. Anticlockwise as seen from outside.
    looks: Floats  # For each triangle: red, green, blue, alpha, glow, and whether a tint reaches it.

    @classmethod
    def of(cls, corners: ArrayLike, colours: ArrayLike = WHITE) -> Self:
        """Any triangles, in one colour or in one each."""
        triangles = np.asarray(corners, np.float32).reshape(-1, 3, 3)
        channels = np.asarray(colours, np.float32) / 255
        looks = np.tile(np.array([1, 1, 1, 1, 0, 1], np.float32), (len(triangles), 1))
        looks[:, : channels.shape[-1]] = channels
        return cls(triangles, looks)

    @classmethod
    def join(cls, meshes: Iterable["Mesh"]) -> Self:
        parts: list[Mesh] = [cls.of([]), *meshes]
        return cls(np.concatenate([p.corners for p in parts]), np.concatenate([p.looks for p in parts]))

    def __add__(self, other: "Mesh") -> Self:
        return self.join((self, other))

    def __len__(self) -> int:
        return len(self.corners)

    def faces(self, kept: NDArray[np.bool_]) -> Self:
        """Those for which `kept` is true."""
        return replace(self, corners=self.corners[kept], looks=self.looks[kept])

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Self:
        return replace(self, corners=self.corners + np.array((x, y, z), np.float32))

    def turned(self, yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Self:
        return replace(self, corners=self.corners @ rotation(yaw, pitch, roll).T)

    def scaled(self, x: float, y: float, z: float) -> Self:
        """A negative factor mirrors, and the outside stays outside."""
        corners = self.corners * np.array((x, y, z), np.float32)
        return replace(self, corners=corners[:, ::-1] if x * y * z < 0 else corners)

    def glowing(self, glow: float = 1.0) -> Self:
        """At 1 the faces keep their full colour whatever the light."""
        return self._with_look(4, glow)

    def untinted(self) -> Self:
        """The faces ignore the colour that a copy is placed with: tyres, glass."""
        return self._with_look(5, 0.0)

    def mottled(self, amount: float, seed: int = 0) -> Self:
        """Makes each face lighter or darker by up to `amount` of its colour."""
        looks = self.looks.copy()
        looks[:, :3] *= 1 + np.random.default_rng(seed).uniform(-amount, amount, (len(self), 1))
        return replace(self, looks=looks)

    def vertices(self) -> Floats:
        """A row a corner: place, normal, look."""
        a, b, c = self.corners.transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
        faces = np.repeat(np.hstack([normals, self.looks]), 3, axis=0)
        return np.hstack([self.corners.reshape(-1, 3), faces]).astype(np.float32)

    def _with_look(self, column: int, value: float) -> Self:
        looks = self.looks.copy()
        looks[:, column] = value
        return replace(self, looks=looks)


def polygon(points: Sequence[Point], colour: Colour = WHITE) -> Mesh:
    """A convex face."""
    return Mesh.of([(points[0], a, b) for a, b in pairwise(points[1:])], colour)


def loft(rings: Sequence[Sequence[Point]], colour: Colour = WHITE, *, caps: bool = True) -> Mesh:
    """A skin over convex rings of equal length, each anticlockwise as seen from the next."""
    triangles = [
        triangle
        for near, far in pairwise(rings)
        for i in range(len(near))
        for triangle in ((near[i - 1], near[i], far[i]), (near[i - 1], far[i], far[i - 1]))
        if len(set(triangle)) == 3
    ]
    ends = [ring for ring in (rings[0][::-1], rings[-1]) if caps and len(set(ring)) > 2]
    return Mesh.join([Mesh.of(triangles, colour), *(polygon(ring, colour) for ring in ends)])


def box(length: float, width: float, height: float, colour: Colour = WHITE) -> Mesh:
    """Centred on the origin in X and Y, standing on Z = 0."""
    x, y = length / 2, width / 2
    return loft([[(x, y, z), (-x, y, z), (-x, -y, z), (x, -y, z)] for z in (0.0, height)], colour)


def circle(radius: float, z: float = 0.0, sides: int = 8) -> list[Point]:
    angles = (math.tau * side / sides for side in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle), z) for angle in angles]


def cylinder(
    radius: float, height: float, colour: Colour = WHITE, *, sides: int = 8, top: float | None = None
) -> Mesh:
    """Standing on Z = 0. `top` is the upper radius: 0 makes a cone."""
    return loft([circle(radius, 0.0, sides), circle(radius if top is None else top, height, sides)], colour)


def ball(
    radius: float, colour: Colour = WHITE, *, detail: int = 1, rough: float = 0.0, seed: int = 0
) -> Mesh:
    """An icosphere of 20 × 4^detail faces, its corners pushed in or out by up to `rough` of the radius."""
    upper, lower = circle(2, 1, 10)[::2], circle(2, -1, 10)[1::2]
    pole = (0.0, 0.0, math.sqrt(5))
    cap = [(upper[i - 1], upper[i], pole) for i in range(5)]
    base = [(lower[i], lower[i - 1], (0.0, 0.0, -pole[2])) for i in range(5)]
    belt = [
        face
        for i in range(5)
        for face in ((upper[i - 1], lower[i - 1], upper[i]), (lower[i - 1], lower[i], upper[i]))
    ]
    faces = np.array(cap + belt + base)
    for _ in range(detail):
        a, b, c = faces.transpose(1, 0, 2)
        ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
        quarters = ((a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca))
        faces = np.concatenate([np.stack(quarter, axis=1) for quarter in quarters])
    points, which = np.unique(faces.reshape(-1, 3).round(6), axis=0, return_inverse=True)
    heights = radius * (1 + np.random.default_rng(seed).uniform(-rough, rough, (len(points), 1)))
    return Mesh.of((points / np.linalg.norm(points, axis=1, keepdims=True) * heights)[which], colour)
