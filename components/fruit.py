"""Fruit Ninjas."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from construct import BitsInteger, BitStruct, Flag, Int8ul, Int16sl, Int16ul, Int32ul, Struct

from components.players import OWNER, Owner
from components.space import Coordinate
from components.wire import replicated
from net.layout import Angle, Fixed, Many, Moment, Nested, Real, Symbol

Pixels = Fixed(Int16sl)
RECENT_CUTS = 32


class Fruit(IntEnum):
    PEAR = 0
    GRAPES = 1
    APPLE = 2
    BANANA = 3
    BLUEBERRIES = 4


RADIUS_PX = {Fruit.PEAR: 46, Fruit.GRAPES: 46, Fruit.APPLE: 46, Fruit.BANANA: 50, Fruit.BLUEBERRIES: 42}


class Cause(IntEnum):
    """Why points were given or taken."""

    SLICE = 0
    MISS = 1
    SWING = 2


@replicated(BitStruct("x" / Coordinate, "y" / Fixed(BitsInteger(11), offset=-512), "lands" / Flag))
@dataclass(slots=True)
class Pointer:
    """The input: one sample of the mouse."""

    x: float
    y: float
    lands: bool = False
    """The pointer was away and came down here, so it crossed nothing on the way."""


@replicated(OWNER)
@dataclass(slots=True)
class SwordOwner(Owner):
    """Makes an entity a player's sword."""


class Cut(NamedTuple):
    fruit: int
    """Its network id."""
    at: float
    angle: float
    stroke: int
    """The same for all the cuts of one stroke."""


CUT = Struct("fruit" / Int32ul, "at" / Real, "angle" / Angle(Int8ul), "stroke" / Int8ul)


@replicated(Struct("total" / Int32ul, "recent" / Many(Nested(Cut, CUT), RECENT_CUTS)), private=True)
@dataclass(slots=True)
class Cuts:
    """What a sword has passed through. Each is only a claim until the referee settles it."""

    total: int = 0
    recent: tuple[Cut, ...] = ()


@replicated(Struct("kind" / Symbol(Fruit)))
@dataclass(slots=True)
class FruitKind:
    kind: Fruit


@replicated(Struct("points" / Int8ul))
@dataclass(slots=True)
class PointsValue:
    points: int


@replicated(Struct("x" / Pixels, "y" / Pixels, "at" / Moment, "gravity" / Pixels))
@dataclass(slots=True)
class Toss:
    """Where and when a fruit sets off with its `Velocity`. Gravity is in pixels a second squared."""

    x: float
    y: float
    at: int
    gravity: float


@dataclass(slots=True)
class Leaves:
    """When a fruit that nobody has sliced is out of the field again."""

    at: float


@replicated(Struct("seat" / Int8ul, "at" / Real, "angle" / Angle(Int8ul)))
@dataclass(slots=True)
class Sliced:
    """The fruit is in two, by the first cut that reached the server. An earlier one may still win it."""

    seat: int
    at: float
    angle: float


EVERYONE = 255


@replicated(
    Struct(
        "seat" / Int8ul,
        "points" / Int16sl,
        "cause" / Symbol(Cause),
        "x" / Pixels,
        "y" / Pixels,
        "in_stroke" / Int8ul,
    )
)
@dataclass(slots=True)
class Points:
    """Short-lived: a seat, or EVERYONE, has been given these points for good."""

    seat: int
    points: int
    cause: Cause
    x: float
    y: float
    in_stroke: int = 0
    """1 for a stroke's first fruit, and so on."""


@replicated(Struct("in_stroke" / Int8ul, "points" / Int16ul, "x" / Pixels, "y" / Pixels))
@dataclass(slots=True)
class Kudos:
    """Short-lived, and sent only to the player who earned it."""

    in_stroke: int
    points: int
    x: float
    y: float


@replicated(Struct("sliced" / Int16ul, "best_combo" / Int8ul, "kudos" / Int16ul, "snatched" / Int16ul))
@dataclass(slots=True)
class Feats:
    """Added to each player when the round is over."""

    sliced: int = 0
    best_combo: int = 0
    kudos: int = 0
    snatched: int = 0
    """Fruit that another blade reached a moment too late."""
