"""PongOut. Places are in pixels from the middle of the court, and seat 0 defends the end where y < 0."""

from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from construct import BitsInteger, BitStruct, Flag, Int8ul, Int16sl, Int16ul, Int32ul, Struct

from components.players import Owner
from components.wire import Smooth, replicated
from net.layout import Fixed, Moment, Symbol
from net.limits import HISTORY_TICKS

COLUMNS, MOST_ROWS = 15, 9
GRAIN_PX = 1 / 32
"""A ball's place and course are multiples of this, so the wire rounds nothing and both sides agree."""

Pixels = Fixed(Int16sl)
Fine = Fixed(Int16sl, step=GRAIN_PX)


class State(IntEnum):
    WAITING = 0
    SERVING = 1  # no ball is in flight
    PLAYING = 2
    PAUSED = 3  # a paddle has no player
    RESUMING = 4  # the countdown after a pause
    OVER = 5


NEXT_STATES = {
    State.WAITING: {State.SERVING, State.OVER},
    State.SERVING: {State.PLAYING, State.PAUSED, State.OVER},
    State.PLAYING: {State.SERVING, State.PAUSED, State.OVER},
    State.PAUSED: {State.RESUMING, State.OVER},
    State.RESUMING: {State.SERVING, State.PLAYING, State.PAUSED, State.OVER},
    State.OVER: set(),
}


class Leg(IntEnum):
    """The part of its round trip that a ball is on."""

    READY = 0  # on its owner's paddle and theirs to serve, or caught by a sticky one
    FLYING = 1
    OUT = 2


NEXT_LEG = {Leg.READY: Leg.FLYING, Leg.FLYING: Leg.OUT, Leg.OUT: Leg.READY}


@replicated(Struct("x" / Pixels, "serve" / Flag))
@dataclass(slots=True)
class Steer:
    """The input: where the player wants their paddle."""

    x: float
    serve: bool = False


@replicated(Struct("seat" / Int8ul, "x" / Pixels), smooth=Smooth())
@dataclass(slots=True)
class Paddle(Owner):
    x: float = 0


class Footprint(NamedTuple):
    tick: int
    x: float
    serve: bool


class Footprints:
    """A paddle's recent path, on the two sides that have its player's inputs."""

    def __init__(self, x: float = 0) -> None:
        self.steps = deque([Footprint(0, x, False)], maxlen=HISTORY_TICKS)
        self.told = -1
        """The last of the client's ticks that is in it."""

    def at(self, tick: int) -> Footprint:
        for step in reversed(self.steps):
            if step.tick <= tick:
                return step
        return self.steps[0]


BALL = Struct(
    "seat" / Int8ul,
    "leg" / Symbol(Leg),
    "x" / Fine,
    "y" / Fine,
    "dx" / Fine,
    "dy" / Fine,
    "rally" / Int16ul,
    "wait_ticks" / Int16ul,
)


@replicated(BALL, smooth=Smooth(leap=200))
@dataclass(slots=True)
class Ball(Owner):
    leg: Leg = Leg.READY
    x: float = 0
    y: float = 0
    dx: float = 0
    """In pixels a tick."""
    dy: float = 0
    rally: int = 0
    """How often it has been returned since it was served."""
    wait_ticks: int = 0
    """Until it serves itself, or until it is brought back."""

    def begin_next_leg(self, wait_ticks: int = 0) -> None:
        self.leg, self.wait_ticks = NEXT_LEG[self.leg], wait_ticks


@replicated(BitStruct("hits" / BitsInteger(272), "strikers" / BitsInteger(136)))
@dataclass(slots=True)
class Wall:
    """All the bricks, by cell: two bits for the hits that each still takes, one for whose ball struck it."""

    hits: int = 0
    strikers: int = 0

    def left(self, cell: int) -> int:
        return self.hits >> 2 * cell & 3

    def striker(self, cell: int) -> int:
        return self.strikers >> cell & 1

    def strike(self, cell: int, seat: int) -> None:
        self.hits -= 1 << 2 * cell
        self.strikers = self.strikers & ~(1 << cell) | seat << cell

    def struck_since(self, earlier: "Wall") -> list[int]:
        cells = range(((self.hits ^ earlier.hits).bit_length() + 1) // 2)
        return [cell for cell in cells if self.left(cell) < earlier.left(cell)]


@replicated(Struct("tick" / Moment))
@dataclass(slots=True)
class Progress:
    """The tick that the balls and the wall have reached. On the server it trails the clock a little."""

    tick: int


@replicated(Struct("state" / Symbol(State)))
@dataclass(slots=True)
class Play:
    state: State = State.WAITING


@replicated(Struct("bricks" / Int16ul, "returns" / Int32ul, "balls_lost" / Int32ul))
@dataclass(slots=True)
class Record:
    """A player's statistics."""

    bricks: int = 0
    returns: int = 0
    balls_lost: int = 0


# The rest belongs to a match of three walls.


class Spell(IntEnum):
    """The part of its life that a wall is in."""

    OPEN = 0
    LAST_BRICKS = 1  # its clock has been cut short
    DECIDED = 2  # the balls fly on for a moment, and score no more
    BUILDING = 3  # the balls wait for the next wall


@replicated(Struct("number" / Int8ul, "seed" / Int16ul, "spell" / Symbol(Spell), "left_ticks" / Int16ul))
@dataclass(slots=True)
class Bout:
    """The contest for one wall."""

    number: int
    seed: int
    """It decides which bricks hold power-ups."""
    spell: Spell
    left_ticks: int
    """Of the spell. They count play, so a pause stops them."""

    @property
    def scores(self) -> bool:
        return self.spell is Spell.OPEN or self.spell is Spell.LAST_BRICKS


@replicated(Struct("points" / Int16ul, "won" / Flag))
@dataclass(slots=True)
class Share:
    """What a player has of the wall. Until the next one is built, it also says whether they `won` it."""

    points: int = 0
    won: bool = False


class Power(IntEnum):
    WIDE = 0
    MULTI = 1
    FAST = 2
    STICKY = 3


@replicated(
    Struct("seat" / Int8ul, "power" / Symbol(Power), "x" / Pixels, "y" / Pixels, "taken" / Flag),
    smooth=Smooth(),
)
@dataclass(slots=True)
class Capsule(Owner):
    """A power-up on its way to its owner's end."""

    power: Power
    x: float
    y: float
    taken: bool = False


@replicated(
    Struct(
        "seat" / Int8ul,
        "wide_ticks" / Int16ul,
        "fast_ticks" / Int16ul,
        "sticky_ticks" / Int16ul,
        "caught" / Int8ul,
        "last" / Symbol(Power),
    )
)
@dataclass(slots=True)
class Powers(Owner):
    """What a paddle has caught, and how long each has left."""

    wide_ticks: int = 0
    fast_ticks: int = 0
    sticky_ticks: int = 0
    caught: int = 0
    last: Power = Power.WIDE


@replicated(BALL, smooth=Smooth(leap=200))
@dataclass(slots=True)
class Spare(Ball):
    """An extra ball. It is `READY`, and unseen, for as long as its capsule falls, and it never comes back."""


@replicated(
    Struct(
        "walls" / Int8ul,
        "bricks" / Int16ul,
        "returns" / Int16ul,
        "balls_lost" / Int16ul,
        "power_ups" / Int8ul,
        "won_in_ms" / Int32ul,
    )
)
@dataclass(slots=True)
class MatchRecord:
    """A player's statistics in a match."""

    walls: int = 0
    bricks: int = 0
    returns: int = 0
    balls_lost: int = 0
    power_ups: int = 0
    won_in_ms: int = 0
    """The play that it took them to win two walls, or 0."""
