"""What a room with a lobby tells of itself beside its world: who is there, the last result, and its cup."""

from dataclasses import dataclass
from enum import IntEnum

from construct import Flag, Int8ul, Int16ul, Int32sl, Int32ul, Struct

from net.layout import NEVER, Many, Moment, Nested, Symbol
from net.messages import DOWN, UP, Line, Word

NOTHING = 255
"""For a level or a vote."""
MOST_SITTERS, MOST_FIXTURES, MOST_STANDINGS, MOST_HEATS, MOST_AWARDS = 255, 48, 64, 32, 4


@dataclass(frozen=True, slots=True)
class Sitter:
    """One who has a seat in the room, whether or not the present world has room for them."""

    seat: int
    name: str
    bot: bool
    level: int
    """The skill of one of the room's own bots, in percent."""
    colour: int
    host: bool
    ready: bool
    present: bool
    choice: str
    wins: int
    vote: int


_SITTER = Struct(
    "seat" / Int8ul,
    "name" / Word,
    "bot" / Flag,
    "level" / Int8ul,
    "colour" / Int8ul,
    "host" / Flag,
    "ready" / Flag,
    "present" / Flag,
    "choice" / Word,
    "wins" / Int16ul,
    "vote" / Int8ul,
)


@DOWN.message(
    30, Struct("size" / Int8ul, "sitters" / Many(Nested(Sitter, _SITTER), MOST_SITTERS), "due_at" / Moment)
)
@dataclass(slots=True)
class Gathering:
    """The seats of a room with a lobby. At the tick `due_at` it goes on without those who are not ready."""

    size: int = 0
    sitters: tuple[Sitter, ...] = ()
    due_at: int = NEVER


@DOWN.message(31, Struct("name" / Word))
@dataclass(slots=True)
class Called:
    """The client's own name in a room with a lobby."""

    name: str = ""


@dataclass(frozen=True, slots=True)
class Fixture:
    game: str = ""
    mode: str = ""
    map: str = ""


@dataclass(frozen=True, slots=True)
class Placing:
    name: str
    colour: int
    place: int
    points: int
    gained: int = 0
    """In a cup's standings, the part of the points that the last leg gave."""
    left: bool = False
    """In a cup's standings, they are no longer in the room."""


_FIXTURE = Nested(Fixture, Struct("game" / Word, "mode" / Word, "map" / Word))
_FIXTURES = Many(_FIXTURE, MOST_FIXTURES)
_PLACING = Struct(
    "name" / Word, "colour" / Int8ul, "place" / Int8ul, "points" / Int32sl, "gained" / Int8ul, "left" / Flag
)
_PLACINGS = Many(Nested(Placing, _PLACING), MOST_STANDINGS)


@DOWN.message(32, Struct("fixture" / _FIXTURE, "placings" / _PLACINGS))
@dataclass(slots=True)
class Outcome:
    """The last round's result, best first."""

    fixture: Fixture = Fixture()
    placings: tuple[Placing, ...] = ()


class CupPhase(IntEnum):
    NONE = 0
    PLANNED = 1  # the host has yet to start it
    VOTING = 2
    RUNNING = 3
    DECIDED = 4


@dataclass(frozen=True, slots=True)
class Heat:
    """A round of a bracket. Once it is settled its `names` stand best first, and so many went `through`."""

    names: tuple[str, ...]
    through: int = 0
    by_lot: bool = False
    by_seed: bool = False
    """The last who went through was level with the first who did not."""


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    name: str
    reason: str


_NAMES = Many(Word, MOST_SITTERS)
_HEAT = Struct("names" / _NAMES, "through" / Int8ul, "by_lot" / Flag, "by_seed" / Flag)


@DOWN.message(
    33,
    Struct(
        "phase" / Symbol(CupPhase),
        "serial" / Int32ul,
        "title" / Word,
        "length" / Int8ul,
        "played" / Int8ul,
        "legs" / _FIXTURES,
        "ballot" / _FIXTURES,
        "standings" / _PLACINGS,
        "heats" / Many(Nested(Heat, _HEAT), MOST_HEATS),
        "queue" / _NAMES,
        "awards" / Many(Nested(Award, Struct("title" / Word, "name" / Word, "reason" / Line)), MOST_AWARDS),
    ),
)
@dataclass(slots=True)
class CupNews:
    """A room's cup. In a bracket the last of `heats` is the next, and `queue` has the others left."""

    phase: CupPhase = CupPhase.NONE
    serial: int = 0
    title: str = ""
    length: int = 0
    played: int = 0
    legs: tuple[Fixture, ...] = ()
    """In a cup of votes, only those that have been chosen so far."""
    ballot: tuple[Fixture, ...] = ()
    standings: tuple[Placing, ...] = ()
    heats: tuple[Heat, ...] = ()
    queue: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()


@UP.message(30, Struct("title" / Word, "legs" / _FIXTURES, "votes" / Int8ul))
@dataclass(slots=True)
class PlanCup:
    """The host's playlist. With `votes`, the room chooses so many legs from among these, one at a time."""

    title: str
    legs: tuple[Fixture, ...]
    votes: int = 0
