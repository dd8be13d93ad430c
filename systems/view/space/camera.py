"""A perspective camera, and the part of the field that it fills."""

import math
from dataclasses import dataclass
from functools import cached_property

from pyglet.math import Vec3

from systems.view.space.mesh import Point
from systems.view.theme import FIELD_HEIGHT, FIELD_WIDTH


@dataclass(frozen=True)
class Camera:
    """One frame's point of view. Make a new one when it moves."""

    eye: Point
    target: Point
    up: Point = (0.0, 0.0, 1.0)
    fov_degrees: float = 55.0  # From the bottom of the area to its top.
    near: float = 1.0
    far: float = 5000.0
    area: tuple[float, float, float, float] = (0, 0, FIELD_WIDTH, FIELD_HEIGHT)
    """Left, bottom, width and height."""
    mirrored: bool = False

    @cached_property
    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """The directions in the world of the picture's right, top and depth."""
        ahead = (Vec3(*self.target) - Vec3(*self.eye)).normalize()
        right = ahead.cross(Vec3(*self.up)).normalize()
        return -right if self.mirrored else right, right.cross(ahead), ahead

    @cached_property
    def spread(self) -> tuple[float, float]:
        """Half the picture's width and height, one unit in front of the eye."""
        half = math.tan(math.radians(self.fov_degrees) / 2)
        return half * self.area[2] / self.area[3], half

    @cached_property
    def matrix(self) -> tuple[float, ...]:
        """World to clip space, column by column."""
        right, top, ahead = self.axes
        stretch = (self.far + self.near) / (self.far - self.near)
        rows = (right / self.spread[0], top / self.spread[1], ahead * stretch, ahead)
        x, y, z, w = (-row.dot(Vec3(*self.eye)) for row in rows)
        return (*(row[axis] for axis in range(3) for row in rows), x, y, z - self.near * (stretch + 1), w)

    def project(self, point: Point) -> tuple[float, float, float] | None:
        """A point's place on the field and its depth, or None if it is out of the picture."""
        x, y, z = point
        m = self.matrix
        across, up, depth = (m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] for i in (0, 1, 3))
        if not self.near <= depth <= self.far or max(abs(across), abs(up)) > depth:
            return None
        left, bottom, width, height = self.area
        return left + width * (across / depth + 1) / 2, bottom + height * (up / depth + 1) / 2, depth

    def sees(self, centre: Point, radius: float) -> bool:
        """Whether any of a sphere may be in the picture."""
        x, y, z = centre[0] - self.eye[0], centre[1] - self.eye[1], centre[2] - self.eye[2]
        (rx, ry, rz), (tx, ty, tz), (ax, ay, az) = self.axes
        wide, high = self.spread
        depth = ax * x + ay * y + az * z
        return (
            -radius < depth < self.far + radius
            and abs(rx * x + ry * y + rz * z) - depth * wide < radius * math.hypot(1, wide)
            and abs(tx * x + ty * y + tz * z) - depth * high < radius * math.hypot(1, high)
        )
