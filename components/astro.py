"""Astro-MultiX's components.

Whatever moves is stated as where it was at one tick and how it goes on from there. Each side works
out the present from that, so nothing depends on how fast a machine runs or on how many steps it took.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from construct import Flag, Int8sl, Int8ul, Int16sl, Int16ul, Int32ul, Struct

from components.wire import replicated
from net.layout import Angle, Fixed, Many, Moment, Nested, Symbol, Text, Within

POLYGONS, CORNERS, EXHAUSTS = 96, 16, 6
MOST_ROCKS = 16
PIECES = 8
"""A rock's number is `PIECES` times its ancestor's, plus its place in the family: 1, 2 and 3, 4 to 7."""

Place = Fixed(Int16ul, step=1 / 32)
Speed = Fixed(Int16sl, step=1 / 16)
Rudder = Fixed(Int8sl, step=1 / 127)
MOTION = "x" / Place, "y" / Place, "vx" / Speed, "vy" / Speed


@replicated(Struct("turn" / Rudder, "thrust" / Flag, "fire" / Flag, "jump" / Flag))
@dataclass(slots=True)
class Helm:
    """The input. A turn of 1 is full left."""

    turn: float = 0.0
    thrust: bool = False
    fire: bool = False
    jump: bool = False


@replicated(Struct("badge" / Int32ul, "life" / Int16ul, "born" / Moment, "woke" / Moment))
@dataclass(slots=True)
class Ship:
    badge: int
    """A random number by which shots and facts name it. Unlike a seat, it is never anyone else's."""
    life: int
    born: int
    """When this life begins. After a wreck that lies in the future, and after the last life it is `NEVER`."""
    woke: int = 0
    """When its pilot first touched the helm. Until then it is `NEVER`, and the ship is safe."""


@replicated(Struct(*MOTION, "heading" / Angle(Int16ul), "turn" / Rudder, "thrust" / Flag, "since" / Moment))
@dataclass(slots=True)
class Course:
    """A ship's flight for as long as its helm stays as it is."""

    x: float
    y: float
    vx: float
    vy: float
    heading: float
    turn: float
    thrust: bool
    since: int


@replicated(Struct(*MOTION, "since" / Moment, "by" / Int32ul))
@dataclass(slots=True)
class Shot:
    x: float
    y: float
    vx: float
    vy: float
    since: int
    by: int


@replicated(Struct("at" / Moment, "x" / Place, "y" / Place))
@dataclass(slots=True)
class Jump:
    """When and where a ship last left for hyperspace."""

    at: int = 0
    x: float = 0
    y: float = 0


class Foe(IntEnum):
    """The badges by which shots and facts name saucers. No ship has one of them."""

    LARGE_SAUCER = 1
    SMALL_SAUCER = 2


@replicated(Struct("badge" / Symbol(Foe), "life" / Int16ul, *MOTION, "since" / Moment))
@dataclass(slots=True)
class Saucer:
    """It crosses the field once, weaving about its line. `life` counts the round's saucers."""

    badge: Foe
    life: int
    x: float
    y: float
    vx: float
    vy: float
    since: int


@replicated(
    Struct(
        "large_rocks" / Int16ul,
        "medium_rocks" / Int16ul,
        "small_rocks" / Int16ul,
        "large_saucers" / Int16ul,
        "small_saucers" / Int16ul,
        "ships" / Int16ul,
        "wrecks" / Int16ul,
    )
)
@dataclass(slots=True)
class Logbook:
    """What a player has shot in a round, and how often they were wrecked."""

    large_rocks: int = 0
    medium_rocks: int = 0
    small_rocks: int = 0
    large_saucers: int = 0
    small_saucers: int = 0
    ships: int = 0
    wrecks: int = 0


@replicated(Struct("start" / Moment))
@dataclass(slots=True)
class Bout:
    """A fact: a match between peers starts at this tick. There is one, the latest."""

    start: int

    @property
    def key(self) -> tuple[()]:
        return ()

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.start,)


class Size(IntEnum):
    LARGE = 0
    MEDIUM = 1
    SMALL = 2


class Rock(NamedTuple):
    """It is no component: each side derives its rocks from the `Field` and its `Split`s."""

    x: float
    y: float
    vx: float
    vy: float
    since: int
    seed: int
    number: int
    size: Size


@replicated(
    Struct(
        "level" / Int16ul,
        "start" / Moment,
        "seed" / Int32ul,
        "rocks" / Within(Int8ul, 1, MOST_ROCKS),
        "round" / Moment,
    )
)
@dataclass(slots=True)
class Field:
    """A fact. There is one field: that of the latest round, the highest level, and then the earliest."""

    level: int
    start: int
    seed: int
    rocks: int
    round: int = 0
    """When its round started."""

    @property
    def key(self) -> tuple[()]:
        return ()

    @property
    def rank(self) -> tuple[int, ...]:
        return -self.round, -self.level, self.start, self.seed, self.rocks


@replicated(
    Struct(
        "level" / Int16ul,
        "seed" / Int32ul,
        "number" / Int8ul,
        "tick" / Moment,
        "by" / Int32ul,
        "shot" / Moment,
    )
)
@dataclass(slots=True)
class Split:
    """A fact: a rock broke up, which fixes its pieces. The earliest hit counts."""

    level: int
    seed: int
    number: int
    tick: int
    by: int
    shot: int
    """When the shot was fired. 0 if the ship ran into the rock."""

    @property
    def key(self) -> tuple[int, int]:
        return self.seed, self.number

    @property
    def rank(self) -> tuple[int, ...]:
        return self.tick, self.by, self.shot, self.level


@replicated(
    Struct(
        "badge" / Int32ul,
        "life" / Int16ul,
        "tick" / Moment,
        "by" / Int32ul,
        "shot" / Moment,
        "x" / Place,
        "y" / Place,
    )
)
@dataclass(slots=True)
class Wreck:
    """A fact: one life of a ship or a saucer ended. The earliest hit counts. The rest is as in `Split`."""

    badge: int
    life: int
    tick: int
    by: int
    shot: int
    x: float
    y: float

    @property
    def key(self) -> tuple[int, int]:
        return self.badge, self.life

    @property
    def rank(self) -> tuple[float, ...]:
        return self.tick, self.by, self.shot, self.x, self.y


class Paint(NamedTuple):
    red: int
    green: int
    blue: int


class Corner(NamedTuple):
    """Forward, left and up, in 127ths of the ship's radius."""

    x: int
    y: int
    z: int


class Polygon(NamedTuple):
    colour: Paint
    glow: bool
    corners: tuple[Corner, ...]


class Exhaust(NamedTuple):
    colour: Paint
    at: Corner


PAINT = Nested(Paint, Struct("red" / Int8ul, "green" / Int8ul, "blue" / Int8ul))
CORNER = Nested(Corner, Struct("x" / Int8sl, "y" / Int8sl, "z" / Int8sl))
POLYGON = Nested(Polygon, Struct("colour" / PAINT, "glow" / Flag, "corners" / Many(CORNER, CORNERS)))
EXHAUST = Nested(Exhaust, Struct("colour" / PAINT, "at" / CORNER))


@replicated(Struct("name" / Text(64), "hull" / Many(POLYGON, POLYGONS), "exhausts" / Many(EXHAUST, EXHAUSTS)))
@dataclass(slots=True)
class Design:
    """How a ship looks. The layout holds it to 5.2 kB, and to the same size on screen as any other."""

    name: str
    hull: tuple[Polygon, ...]
    exhausts: tuple[Exhaust, ...]
