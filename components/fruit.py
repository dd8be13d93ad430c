"""Fruit Ninjas."""

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from construct import BitsInteger, BitStruct, Flag, Int8ul, Int16sl, Int16ul, Int32sl, Int32ul, Struct

from components.players import OWNER, Owner
from components.space import Coordinate
from components.wire import replicated
from net.layout import Angle, Fixed, Many, Moment, Nested, Real, Symbol, Within

Pixels = Fixed(Int16sl)
RECENT_CUTS = 32


class Fruit(IntEnum):
    """Whatever is thrown."""

    PEAR = 0
    GRAPES = 1
    APPLE = 2
    BANANA = 3
    BLUEBERRIES = 4
    WATERMELON = 5
    ORANGE = 6
    STRAWBERRY = 7
    PINEAPPLE = 8
    POMEGRANATE = 9
    GIANT = 10
    FREEZE = 11
    FRENZY = 12
    DOUBLE = 13
    BOMB = 14


BANANAS = (Fruit.FREEZE, Fruit.FRENZY, Fruit.DOUBLE)
TOUGH = frozenset({Fruit.POMEGRANATE, Fruit.GIANT})
"""One cut does not part these: it is a `Hit`."""
RADIUS_PX = dict.fromkeys(Fruit, 46) | dict.fromkeys((Fruit.BANANA, *BANANAS), 50)
RADIUS_PX |= {Fruit.STRAWBERRY: 38, Fruit.BLUEBERRIES: 42, Fruit.PINEAPPLE: 56, Fruit.WATERMELON: 62}
RADIUS_PX |= {Fruit.POMEGRANATE: 56, Fruit.GIANT: 100}


class Cause(IntEnum):
    """Why points were given or taken."""

    SLICE = 0
    MISS = 1
    SWING = 2  # only in the replays of release 0.1.0
    BOMB = 3
    CRITICAL = 4
    BLITZ = 5  # combos that follow each other
    HACK = 6  # one hit on the pomegranate
    BURST = 7  # the most hits on it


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


@replicated(Struct("count" / Int8ul))
@dataclass(slots=True)
class Landings:
    """Changes each time that a sword is set down elsewhere, so that no trail spans the gap."""

    count: int = 0


@replicated(Struct("starts_at" / Moment, "ends_at" / Moment))
@dataclass(slots=True)
class Stunned:
    """The sword still moves, but cuts nothing."""

    starts_at: int
    ends_at: int


@replicated(Struct("since" / Moment))
@dataclass(slots=True)
class Dull:
    """The sword has swung through too much air, and cuts nothing until it has rested."""

    since: int


class Cut(NamedTuple):
    fruit: int
    """Its network id."""
    at: float
    angle: float
    stroke: int
    """The same for all the cuts of one stroke."""


CUT = Struct("fruit" / Int32ul, "at" / Real, "angle" / Angle(Int8ul), "stroke" / Int8ul)


@replicated(Struct("total" / Int32ul, "recent" / Many(Nested(Cut, CUT), RECENT_CUTS)), internal=True)
@dataclass(slots=True)
class Cuts:
    """What a sword has passed through. Each is only a claim until the referee settles it."""

    total: int = 0
    recent: tuple[Cut, ...] = ()


@dataclass(slots=True)
class Edge:
    """How worn a sword is. It never travels: a screen works it out from the sword's path."""

    worn_px: float = 0.0
    as_of: float = 0.0
    dull: bool = False
    cuts_seen: int = 0
    wasted: list[Cut] = field(default_factory=list)
    """Those that it made while dull, until the referee has passed over them."""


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
    """When a fruit that nobody has sliced is out of the field again, if nothing freezes it."""

    at: float
    owed: bool = True
    """Whether letting it go is a miss."""


@replicated(Struct("seat" / Int8ul))
@dataclass(slots=True)
class Dealt:
    """Anyone may slice this fruit, but if it gets away the miss is this seat's."""

    seat: int


@replicated(Struct("seat" / Int8ul, "at" / Moment, "angle" / Angle(Int8ul)))
@dataclass(slots=True)
class Sliced:
    """The fruit is in two, by the first cut that reached the server. An earlier one may still win it."""

    seat: int
    at: int
    angle: float


@replicated(
    Struct(
        "fruit" / Int32ul,
        "seat" / Int8ul,
        "at" / Moment,
        "angle" / Angle(Int8ul),
        "x" / Pixels,
        "y" / Pixels,
        "count" / Int16ul,
    )
)
@dataclass(slots=True)
class Hit:
    """Short-lived: a cut has left a tough fruit whole."""

    fruit: int
    """Its network id."""
    seat: int
    at: int
    angle: float
    x: float
    y: float
    count: int
    """Everyone's hits on this fruit so far."""


@replicated(Struct("kind" / Symbol(Fruit), "seat" / Int8ul, "starts_at" / Moment, "ends_at" / Moment))
@dataclass(slots=True)
class Power:
    """What one of the `BANANAS` does, and who cut it. It is there before it starts and after it ends."""

    kind: Fruit
    seat: int
    starts_at: int
    ends_at: int


@replicated(Struct("number" / Int16ul, "starts_at" / Moment))
@dataclass(slots=True)
class WaveCall:
    """Short-lived: a wave is about to start. The first is number 1."""

    number: int
    starts_at: int


@replicated(Struct("left" / Int8ul, "of" / Int8ul))
@dataclass(slots=True)
class Lives:
    """A player's, on their entity. Where the score is shared they are the team's, on an entity apart."""

    left: int
    of: int


@replicated(Struct("day" / Within(Int32ul, 1, date.max.toordinal())))
@dataclass(slots=True)
class Challenge:
    """The day whose fruit is thrown, as `date.toordinal` counts."""

    day: int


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
    """1 for a stroke's first fruit, and so on. For a blitz, the number of combos in a row."""


@replicated(Struct("in_stroke" / Int8ul, "points" / Int16ul, "x" / Pixels, "y" / Pixels))
@dataclass(slots=True)
class Kudos:
    """Short-lived, and sent only to the player who earned it."""

    in_stroke: int
    points: int
    x: float
    y: float


@replicated(
    Struct(
        "sliced" / Int32ul,
        "best_combo" / Int8ul,
        "kudos" / Int32ul,
        "snatched" / Int32ul,
        "criticals" / Int16ul,
        "blitzes" / Int16ul,
        "hacks" / Int16ul,
        "missed" / Int32ul,
        "bombs" / Int16ul,
        "dulled" / Int16ul,
        "slice_points" / Int32sl,
        "kudos_points" / Int32sl,
        "critical_points" / Int32sl,
        "blitz_points" / Int32sl,
        "hack_points" / Int32sl,
        "miss_points" / Int32sl,
        "bomb_points" / Int32sl,
        "wave" / Int16ul,
        "lasted_ms" / Int32ul,
    )
)
@dataclass(slots=True)
class Feats:
    """Added to each player when the round is over. The points add up to their score, or the team's do."""

    sliced: int = 0
    best_combo: int = 0
    kudos: int = 0
    snatched: int = 0
    """Fruit that another blade reached a moment too late."""
    criticals: int = 0
    blitzes: int = 0
    hacks: int = 0
    missed: int = 0
    bombs: int = 0
    dulled: int = 0
    slice_points: int = 0
    kudos_points: int = 0
    critical_points: int = 0
    blitz_points: int = 0
    hack_points: int = 0
    miss_points: int = 0
    """As for bombs, what was really taken: no score goes below 0."""
    bomb_points: int = 0
    wave: int = 0
    """The one reached, in a mode without an end."""
    lasted_ms: int = 0
    """Where the last one standing wins."""


@dataclass(slots=True)
class Card:
    """The referee's notes on one player."""

    last_won: Cut | None = None
    in_stroke: int = 0
    hit_at: float = 0
    feats: Feats = field(default_factory=Feats)


@dataclass(slots=True)
class Verdict:
    """A cut that counts, now that no earlier one can arrive."""

    seat: int
    fruit: int
    """Its entity."""
    kind: Fruit
    at: float
    angle: float
    x: float
    y: float
    in_stroke: int = 0
    """As in `Points`. It stays 0 for a bomb, and for a hit on a tough fruit."""


class Miss(NamedTuple):
    """Where a fruit left the field, and whose it was to slice."""

    x: float
    y: float
    seat: int


@dataclass(slots=True)
class Rulings:
    """What has been settled since the referee's last turn, for the systems that stand after it."""

    verdicts: list[Verdict] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
