"""NetRace's data. Lengths are metres, with x east, y north and z up; speeds are metres a second."""

from dataclasses import dataclass
from enum import IntEnum

from construct import Flag, Int8sl, Int8ul, Int16sl, Int16ul, Int32sl, Int32ul, Struct

from components.players import Owner
from components.wire import Smooth, replicated
from net.layout import Angle, Fixed, Symbol

PLACE_STEPS_PER_M = 1024
SPEED_STEPS = 256
HEADING_STEPS = 65536
LEVER_STEPS = 64
NOBODY = 255
"""In place of a seat."""

Metres = Fixed(Int32sl, step=1 / PLACE_STEPS_PER_M)
Height = Fixed(Int16sl, step=1 / PLACE_STEPS_PER_M)
RoughMetres, RoughHeight = Fixed(Int16sl, step=1 / 8), Fixed(Int8sl, step=1 / 4)
"""For a place that is only seen or heard."""
Speed = Fixed(Int16sl, step=1 / SPEED_STEPS)
Lever = Fixed(Int8sl, step=1 / LEVER_STEPS)
Heading = Angle(Int16ul)


class Item(IntEnum):
    NONE = 0
    BOOST = 1
    SHIELD = 2
    MISSILE = 3
    MINE = 4


class Station(IntEnum):
    OFF = 0
    NITRO = 1
    DUSK = 2
    FUNK = 3
    OWN = 4  # The player's own files, which never leave their machine.


class Noise(IntEnum):
    WALL = 0
    CRASH = 1
    BLAST = 2
    ZAP = 3
    BLOCKED = 4
    CRATE = 5
    LAUNCH = 6
    SHOT = 7
    DROP = 8


@replicated(
    Struct(
        "steer" / Lever,
        "throttle" / Lever,
        "handbrake" / Flag,
        "fire" / Flag,
        "reset" / Flag,
        "station" / Symbol(Station),
    )
)
@dataclass(slots=True)
class Controls:
    """The input. Both levers count from -1 to 1, whatever is sent. A gunner's `steer` turns the turret."""

    steer: float = 0.0
    """Above zero to the left."""
    throttle: float = 0.0
    """Below zero it brakes, and then reverses."""
    handbrake: bool = False
    fire: bool = False
    reset: bool = False
    station: Station = Station.OFF


@replicated(Struct("seat" / Int8ul, "model" / Int8ul))
@dataclass(slots=True)
class Car(Owner):
    """Marks an entity with a `Pose`, a `Motion`, a `Kit` and a `Progress`."""

    model: int
    """Its place in the garage."""


@replicated(
    Struct("x" / Metres, "y" / Metres, "z" / Height, "heading" / Heading),
    smooth=Smooth(leap=30, reckon_ticks=15),
)
@dataclass(slots=True)
class Pose:
    x: float
    y: float
    z: float
    heading: float
    """Radians anticlockwise from east."""


@replicated(
    Struct(
        "node" / Int16ul,
        "vx" / Speed,
        "vy" / Speed,
        "vz" / Speed,
        "spin" / Speed,
        "wheel" / Lever,
        "pedal" / Lever,
        "drift_ticks" / Int8ul,
        "boost_ticks" / Int8ul,
        "daze_ticks" / Int8ul,
        "tow_ticks" / Int8ul,
        "knock" / Int8ul,
    )
)
@dataclass(slots=True)
class Motion:
    """With the pose, all that the car model remembers from one step to the next."""

    node: int
    """The node of the track that it has last passed."""
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    spin: float = 0.0
    """Radians a second."""
    wheel: float = 0.0
    pedal: float = 0.0
    drift_ticks: int = 0
    """How long it has drifted. The three after it count down."""
    boost_ticks: int = 0
    daze_ticks: int = 0
    tow_ticks: int = 0
    knock: int = 0
    """Jumps to the speed at which it hits a wall, and falls by one a step."""


@replicated(Struct("item" / Symbol(Item), "roulette_ticks" / Int8ul, "shield_ticks" / Int16ul))
@dataclass(slots=True)
class Kit:
    item: Item = Item.NONE
    roulette_ticks: int = 0
    """Until the item can be used. The wait outlasts a round trip, so its use can be predicted."""
    shield_ticks: int = 0


@replicated(Struct("gate" / Int8ul, "lap_began_ms" / Int32ul, "last_lap_ms" / Int32ul))
@dataclass(slots=True)
class Progress:
    """Times count from the green light."""

    gate: int = 0
    """Which of the track's gates comes next."""
    lap_began_ms: int = 0
    last_lap_ms: int = 0


@replicated(Struct("place" / Int8ul, "laps" / Int8ul, "time_ms" / Int32ul, "best_lap_ms" / Int32ul))
@dataclass(slots=True)
class Standing:
    """A player's line in the results; a gunner's is that of their car. A time of 0 has not been set."""

    place: int = 0
    laps: int = 0
    time_ms: int = 0
    best_lap_ms: int = 0


@replicated(Struct("ms" / Int32ul))
@dataclass(slots=True)
class Gap:
    """On a driver who was still racing at the end: how long before that the leader had come as far."""

    ms: int = 0


@replicated(Struct("station" / Symbol(Station)))
@dataclass(slots=True)
class Radio:
    """On a player's entity."""

    station: Station = Station.OFF


@replicated(Struct("seat" / Int8ul, "driver" / Int8ul))
@dataclass(slots=True)
class Turret(Owner):
    """A gunner's place on the car of the seat `driver`. It has an `Aim`."""

    driver: int


@replicated(Struct("angle" / Heading), smooth=Smooth())
@dataclass(slots=True)
class Aim:
    """From the car's nose."""

    angle: float = 0.0


@replicated(Struct("node" / Int16ul, "across" / Speed))
@dataclass(slots=True)
class Crate:
    node: int
    across: float


@replicated(Struct("x" / Metres, "y" / Metres, "z" / Height, "node" / Int16ul, "laid_by" / Int8ul))
@dataclass(slots=True)
class Mine:
    x: float
    y: float
    z: float
    node: int
    laid_by: int


@replicated(Struct("fired_by" / Int8ul, "target" / Int8ul, "bolt" / Flag))
@dataclass(slots=True)
class Missile:
    """It has a `Pose`. Both seats are those of cars."""

    fired_by: int
    target: int = NOBODY
    bolt: bool = False
    """A turret's own shot, which is small and never runs out."""


@replicated(
    Struct(
        "noise" / Symbol(Noise),
        "x" / RoughMetres,
        "y" / RoughMetres,
        "z" / RoughHeight,
        "force" / Int8ul,
        "car" / Int8ul,
    )
)
@dataclass(slots=True)
class Bang:
    """Something to hear and see, for a moment, at a place."""

    noise: Noise
    x: float
    y: float
    z: float
    force: int
    """The speed of an impact."""
    car: int
    """The seat of the car that it happened to."""
