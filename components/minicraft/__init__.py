"""Minicraft's world, and what its players do to it. Cells count from the world's top left.

What only `rush` has is in the module of that name.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple, TypeAlias

from construct import BitsInteger, BitStruct, Int8ul, Int32ul, Struct

from components.wire import replicated
from net.layout import Blob, Symbol, Within

TILE_CELLS = 20
WORLD_TILES = 10
WORLD_CELLS = TILE_CELLS * WORLD_TILES
TILES = WORLD_TILES**2
STACK_ITEMS = 16
FUSE_SECONDS = 30
SWING_TICKS, TURN_TICKS = 15, 3
TILE_SET_BYTES = (TILES + 7) // 8

Cell: TypeAlias = tuple[int, int]
Stack: TypeAlias = bytes
"""A cell's items from the top down. Each is its `Material`, and TNT has its fuse added to that."""


class Material(IntEnum):
    GRASS = 1
    WATER = 2
    ROCK = 3
    WOOD = 4
    GOLD = 5
    TNT = 6


ITEMS = bytes(
    [*range(Material.GRASS, Material.TNT), *range(Material.TNT + 1, Material.TNT + FUSE_SECONDS + 1)]
)
"""All that a stack may hold. A fuse of 0 is not among them."""


class Direction(IntEnum):
    LEFT = 0
    RIGHT = 1
    UP = 2
    DOWN = 3


class Verb(IntEnum):
    MOVE = 0
    SMASH = 1
    PLACE = 2
    TURN = 3


class Stacks(Blob):
    """A row of one tile, with a zero between each stack and the next."""

    def __init__(self) -> None:
        super().__init__(TILE_CELLS * (STACK_ITEMS + 1))

    def to_wire(self, value: tuple[Stack, ...]) -> bytes:
        return b"\0".join(value)

    def from_wire(self, raw: bytes) -> tuple[Stack, ...]:
        stacks = tuple(raw.split(b"\0"))
        if len(stacks) != TILE_CELLS or max(map(len, stacks)) > STACK_ITEMS or raw.strip(ITEMS + b"\0"):
            raise ValueError(f"not {TILE_CELLS} stacks of at most {STACK_ITEMS} known items")
        return stacks


STACKS = Stacks()
Coordinate = Within(Int8ul, 0, WORLD_CELLS - 1)


@replicated(
    BitStruct(
        "verb" / Symbol(Verb, BitsInteger(2)),
        "direction" / Symbol(Direction, BitsInteger(2)),
        "material" / Symbol(Material, BitsInteger(4)),
    )
)
@dataclass(slots=True)
class Act:
    """The input. Only a move and a turn have a direction, and only placing has a material."""

    verb: Verb
    direction: Direction = Direction.DOWN
    material: Material = Material.GRASS


@dataclass(slots=True)
class Burial:
    """A guest's further input: gold for a cell, counted within their tile. It has no wire form."""

    x: int
    y: int


@replicated(Struct("left" / Coordinate, "y" / Coordinate, "stacks" / STACKS))
@dataclass(slots=True)
class Strip:
    """One row of one tile: few enough entities for a whole world, and little to send for one change."""

    left: int
    y: int
    stacks: tuple[Stack, ...]


@replicated(Struct("x" / Coordinate, "y" / Coordinate, "facing" / Symbol(Direction)))
@dataclass(slots=True)
class Miner:
    """Where a player stands. It is part of their `Player` entity, which only their tile is sent."""

    x: int
    y: int
    facing: Direction = Direction.DOWN


@replicated(Struct("count" / Int8ul))
@dataclass(slots=True)
class Swings:
    """Goes round by one each time the player smashes or places, for others to see."""

    count: int = 0

    def add(self) -> None:
        self.count = (self.count + 1) % 256


@replicated(Struct("x" / Coordinate, "y" / Coordinate))
@dataclass(slots=True)
class Blast:
    """TNT has just gone off here."""

    x: int
    y: int


@replicated(Struct("seed" / Int32ul))
@dataclass(slots=True)
class Origin:
    """From this a client can chart the world as it was when new."""

    seed: int


@replicated(Struct("heads" / Blob(TILES), "seats" / Blob(TILES)))
@dataclass(slots=True)
class Census:
    """For each tile, how many players are on it and the seat of one of them."""

    heads: bytes = bytes(TILES)
    seats: bytes = bytes(TILES)


@replicated(Struct("bits" / Blob(TILE_SET_BYTES)), private=True)
@dataclass(slots=True)
class Explored:
    """The tiles that a player has ever stood on: bit `n` of a little-endian number for tile `n`."""

    bits: bytes = bytes(TILE_SET_BYTES)

    def has(self, tile: int) -> bool:
        return int.from_bytes(self.bits, "little") >> tile & 1 == 1

    def add(self, tile: int) -> None:
        self.bits = (int.from_bytes(self.bits, "little") | 1 << tile).to_bytes(TILE_SET_BYTES, "little")


@replicated(Struct("tile" / Within(Int8ul, 0, TILES - 1), "tops" / Blob(TILE_CELLS**2 // 2)))
@dataclass(slots=True)
class Sketch:
    """An explored tile, for a returning player's map: each cell's top `Material` or 0, two cells a byte."""

    tile: int
    tops: bytes


@dataclass(slots=True)
class Guest:
    """Marks a player of the s-expression port, who buries their own gold and keeps their own score."""


@dataclass(slots=True)
class Fortunes:
    """The score of everyone who has ever found gold here, under the likeness of their name."""

    points: dict[str, int]


class Journey(NamedTuple):
    """Where a player last stood, and the `bits` of what they have `Explored`."""

    x: int
    y: int
    facing: Direction
    explored: bytes


@dataclass(slots=True)
class Journeys:
    """Those of the people who have been here, under the likeness of their names. The latest is last."""

    by_name: dict[str, Journey]


@dataclass(frozen=True, slots=True)
class SavedWorld:
    """All of a world that outlasts its server. The strips go tile by tile, each from its top."""

    seed: int
    strips: list[tuple[Stack, ...]]
    fortunes: dict[str, int]
    journeys: dict[str, Journey] = field(default_factory=dict)


class Deed(Enum):
    ENTERED = auto()
    LEFT = auto()
    MOVED = auto()
    TURNED = auto()
    SMASHED = auto()
    PLACED = auto()
    BURIED = auto()
    REFUSED = auto()
    DEFUSED = auto()
    EXPLODED = auto()


class Happening(NamedTuple):
    deed: Deed
    tile: int
    cell: Cell
    """The one that it changed or, for a move, that it made for."""
    seat: int | None = None
    detail: int = 0
    """A `Direction`, a `Material`, or the seconds that a fuse had left."""


@dataclass(slots=True)
class Chronicle:
    """Who on the server is told of each happening, in the order in which they took effect."""

    readers: list[Callable[[Happening], None]] = field(default_factory=list)
