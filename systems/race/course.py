"""A track as its author drew it: plain data, and the bytes that carry it to a client."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from construct import Const, ConstructError, Int8ub, Int16ub, PrefixedArray, Struct, Terminated

TILE_M = 10
"""A tile of a Tiled map is this long, whatever its size in pixels."""
STEPS_PER_M = 10
MAP_SIDE_M = 4000
MOST_BYTES = 4096
MOST_POINTS = 200
MOST_MARKS = 500


class BadTrack(ValueError):
    """A track that cannot be raced. The text is one line that names the cause."""


class Theme(IntEnum):
    MEADOW = 0
    DESERT = 1
    SNOW = 2


class Kind(IntEnum):
    """What a mark on the map stands for. Those from TREE on are scenery."""

    START = 0
    CHECKPOINT = 1
    BOOST = 2
    JUMP = 3
    CRATES = 4
    TREE = 5
    ROCK = 6
    HOUSE = 7
    STAND = 8


class Point(NamedTuple):
    """Metres east and north of the map's top left corner, so y is never above zero."""

    x: float
    y: float

    def __str__(self) -> str:
        """The place as Tiled's status bar shows it."""
        return f"tile {int(self.x // TILE_M)}, {int(-self.y // TILE_M)}"


class Mark(NamedTuple):
    kind: Kind
    point: Point


class Bridge(NamedTuple):
    """The two ends of a deck. The ramps lie beyond them."""

    one_end: Point
    other_end: Point


@dataclass(frozen=True, slots=True)
class Course:
    """The road is a smooth loop through `points`, driven in their order."""

    points: tuple[Point, ...]
    marks: tuple[Mark, ...]
    bridges: tuple[Bridge, ...] = ()
    theme: Theme = Theme.MEADOW
    laps: int = 3
    width_m: int = 16
    verge_m: int = 5


_POINT = Int16ub[2]
_LAYOUT = Struct(
    "version" / Const(1, Int8ub),
    "theme" / Int8ub,
    "laps" / Int8ub,
    "width_m" / Int8ub,
    "verge_m" / Int8ub,
    "points" / PrefixedArray(Int8ub, _POINT),
    "marks" / PrefixedArray(Int16ub, Struct("kind" / Int8ub, "point" / _POINT)),
    "bridges" / PrefixedArray(Int8ub, _POINT[2]),
    Terminated,
)


def check(course: Course) -> None:
    """Refuses counts, settings and places that are out of range. Their geometry is the Track's affair."""
    for name, value, least, most in (
        ("laps", course.laps, 1, 9),
        ("width", course.width_m, 12, 30),
        ("verge", course.verge_m, 1, 15),
        ("the number of points in the road", len(course.points), 4, MOST_POINTS),
        ("the number of objects", len(course.marks), 0, MOST_MARKS),
        ("the number of bridges", len(course.bridges), 0, 8),
    ):
        if not least <= value <= most:
            raise BadTrack(f"{name} is {value}, but must be {least} to {most}")
    ends = [end for bridge in course.bridges for end in bridge]
    for x, y in (*course.points, *(mark.point for mark in course.marks), *ends):
        if not (0 <= x <= MAP_SIDE_M and 0 <= -y <= MAP_SIDE_M):
            raise BadTrack(
                f"something lies at tile {x / TILE_M:.0f}, {-y / TILE_M:.0f}, "
                f"outside tiles 0 to {MAP_SIDE_M // TILE_M}"
            )


def pack(course: Course) -> bytes:
    check(course)
    return _LAYOUT.build(
        {
            "theme": course.theme,
            "laps": course.laps,
            "width_m": course.width_m,
            "verge_m": course.verge_m,
            "points": [_steps(point) for point in course.points],
            "marks": [{"kind": kind, "point": _steps(point)} for kind, point in course.marks],
            "bridges": [[_steps(end) for end in bridge] for bridge in course.bridges],
        }
    )


def unpack(data: bytes) -> Course:
    if len(data) > MOST_BYTES:
        raise BadTrack(f"the track takes {len(data)} bytes, but the limit is {MOST_BYTES}")
    try:
        raw = _LAYOUT.parse(data)
        course = Course(
            points=tuple(_point(steps) for steps in raw.points),
            marks=tuple(Mark(Kind(mark.kind), _point(mark.point)) for mark in raw.marks),
            bridges=tuple(Bridge(_point(one), _point(other)) for one, other in raw.bridges),
            theme=Theme(raw.theme),
            laps=raw.laps,
            width_m=raw.width_m,
            verge_m=raw.verge_m,
        )
    except (ConstructError, ValueError) as error:
        raise BadTrack("the track's data is damaged, or from another version of the game") from error
    check(course)
    return course


def _steps(point: Point) -> list[int]:
    return [round(point.x * STEPS_PER_M), round(-point.y * STEPS_PER_M)]


def _point(steps: Any) -> Point:
    return Point(steps[0] / STEPS_PER_M, -steps[1] / STEPS_PER_M)
