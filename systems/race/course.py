"""A track as its author drew it: plain data, and the bytes that carry it to a client."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from construct import ConstructError, If, Int8ub, Int16ub, OneOf, PrefixedArray, Struct, Terminated, this

TILE_M = 10
"""A tile of a Tiled map is this long, whatever its size in pixels."""
STEPS_PER_M = 10
MAP_SIDE_M = 4000
MOST_BYTES = 5120
MOST_POINTS = 200
MOST_MARKS = 500
MOST_LANE_POINTS = 20
HILL_STEPS_PER_M = 4
_TURN_STEPS = 256


class BadTrack(ValueError):
    """A track that cannot be raced. The text is one line that names the cause."""


class Theme(IntEnum):
    MEADOW = 0
    DESERT = 1
    SNOW = 2
    AUTUMN = 3
    VOLCANO = 4
    CITY = 5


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


class Danger(IntEnum):
    OIL = 0
    MUD = 1
    GEYSER = 2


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


class Oval(NamedTuple):
    middle: Point
    half_length_m: float
    half_width_m: float
    turn: float = 0.0
    """The direction of its length, in radians anticlockwise from east."""

    def share(self, x: float, y: float, margin_m: float = 0.0) -> float:
        """How far out a point is: 0 in the middle, and 1 at `margin_m` beyond the edge."""
        (middle_x, middle_y), length, width, turn = self
        x, y, cos, sin = x - middle_x, y - middle_y, math.cos(turn), math.sin(turn)
        return math.hypot((x * cos + y * sin) / (length + margin_m), (y * cos - x * sin) / (width + margin_m))


class Hill(NamedTuple):
    foot: Oval
    height_m: float


class Hazard(NamedTuple):
    danger: Danger
    patch: Oval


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
    hills: tuple[Hill, ...] = ()
    shortcuts: tuple[tuple[Point, ...], ...] = ()
    """Each one's points, of which the first and the last are on the road."""
    hazards: tuple[Hazard, ...] = ()

    def ground(self, x: float, y: float) -> float:
        """The height of the land. Hills that overlap add up."""
        height = 0.0
        for foot, height_m in self.hills:
            if (share := foot.share(x, y)) < 1:
                height += height_m * math.cos(share * math.pi / 2) ** 2
        return height


_POINT = Int16ub[2]
_OVAL = Struct("middle" / _POINT, "halves" / Int16ub[2], "turn" / Int8ub)
_FEATURES = Struct(
    "hills" / PrefixedArray(Int8ub, Struct("foot" / _OVAL, "height" / Int8ub)),
    "shortcuts" / PrefixedArray(Int8ub, PrefixedArray(Int8ub, _POINT)),
    "hazards" / PrefixedArray(Int8ub, Struct("danger" / Int8ub, "patch" / _OVAL)),
)
# Ghosts are filed by these bytes, so a course that needs no more than version 1 is packed as that.
_LAYOUT = Struct(
    "version" / OneOf(Int8ub, (1, 2)),
    "theme" / Int8ub,
    "laps" / Int8ub,
    "width_m" / Int8ub,
    "verge_m" / Int8ub,
    "points" / PrefixedArray(Int8ub, _POINT),
    "marks" / PrefixedArray(Int16ub, Struct("kind" / Int8ub, "point" / _POINT)),
    "bridges" / PrefixedArray(Int8ub, _POINT[2]),
    "features" / If(this.version == 2, _FEATURES),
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
        ("the number of hills", len(course.hills), 0, 24),
        ("the number of shortcuts", len(course.shortcuts), 0, 4),
        ("the number of hazards", len(course.hazards), 0, 24),
        *(
            ("the number of points in a shortcut", len(lane), 2, MOST_LANE_POINTS)
            for lane in course.shortcuts
        ),
        *((f"the height of the hill at {foot.middle}", height, 1, 60) for foot, height in course.hills),
        *(size for foot, _ in course.hills for size in _sizes("hill", foot, 20, 2000)),
        *(size for danger, patch in course.hazards for size in _sizes(danger.name.lower(), patch, 2, 40)),
    ):
        if not least <= value <= most:
            raise BadTrack(f"{name} is {value:.10g}, but must be {least} to {most}")
    ends = [point for line in (*course.bridges, *course.shortcuts) for point in line]
    ends += [*(hill.foot.middle for hill in course.hills), *(each.patch.middle for each in course.hazards)]
    for x, y in (*course.points, *(mark.point for mark in course.marks), *ends):
        if not (0 <= x <= MAP_SIDE_M and 0 <= -y <= MAP_SIDE_M):
            raise BadTrack(
                f"something lies at tile {x / TILE_M:.0f}, {-y / TILE_M:.0f}, "
                f"outside tiles 0 to {MAP_SIDE_M // TILE_M}"
            )


def _sizes(name: str, oval: Oval, least: int, most: int) -> list[tuple[str, float, int, int]]:
    halves = oval.half_length_m, oval.half_width_m
    return [
        (f"the size in metres of the {name} at {oval.middle}", round(2 * m, 1), least, most) for m in halves
    ]


def pack(course: Course) -> bytes:
    check(course)
    features = {
        "hills": [
            {"foot": _oval_steps(foot), "height": round(m * HILL_STEPS_PER_M)} for foot, m in course.hills
        ],
        "shortcuts": [[_steps(point) for point in lane] for lane in course.shortcuts],
        "hazards": [{"danger": danger, "patch": _oval_steps(patch)} for danger, patch in course.hazards],
    }
    return _LAYOUT.build(
        {
            "version": 2 if any(features.values()) else 1,
            "features": features,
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
        features = raw.features or _FEATURES.parse(bytes(3))
        course = Course(
            points=tuple(_point(steps) for steps in raw.points),
            marks=tuple(Mark(Kind(mark.kind), _point(mark.point)) for mark in raw.marks),
            bridges=tuple(Bridge(_point(one), _point(other)) for one, other in raw.bridges),
            theme=Theme(raw.theme),
            laps=raw.laps,
            width_m=raw.width_m,
            verge_m=raw.verge_m,
            hills=tuple(Hill(_oval(hill.foot), hill.height / HILL_STEPS_PER_M) for hill in features.hills),
            shortcuts=tuple(tuple(map(_point, lane)) for lane in features.shortcuts),
            hazards=tuple(Hazard(Danger(each.danger), _oval(each.patch)) for each in features.hazards),
        )
    except (ConstructError, ValueError) as error:
        raise BadTrack("the track's data is damaged, or from another version of the game") from error
    check(course)
    return course


def _steps(point: Point) -> list[int]:
    return [round(point.x * STEPS_PER_M), round(-point.y * STEPS_PER_M)]


def _point(steps: Any) -> Point:
    return Point(steps[0] / STEPS_PER_M, -steps[1] / STEPS_PER_M)


def _oval_steps(oval: Oval) -> dict[str, Any]:
    return {
        "middle": _steps(oval.middle),
        "halves": [round(oval.half_length_m * STEPS_PER_M), round(oval.half_width_m * STEPS_PER_M)],
        "turn": round(oval.turn / math.tau * _TURN_STEPS) % _TURN_STEPS,
    }


def _oval(steps: Any) -> Oval:
    length, width = steps.halves
    return Oval(
        _point(steps.middle), length / STEPS_PER_M, width / STEPS_PER_M, steps.turn * math.tau / _TURN_STEPS
    )
