"""What `rush` adds to Minicraft's world."""

from dataclasses import dataclass, field
from typing import NamedTuple

from construct import Int8ul, Int16ul, Int32ul, Struct

from components.minicraft import Act, Cell, Coordinate, Miner
from components.wire import replicated
from net.layout import Moment


@replicated(Struct("walls" / Int8ul, "lit_at" / Moment, "hit_at" / Moment))
@dataclass(slots=True)
class Pouch:
    """The rocks that a miner carries, and when they last lit TNT and were last caught by some."""

    walls: int
    lit_at: int
    hit_at: int


@replicated(Struct("x" / Coordinate, "y" / Coordinate, "by" / Int8ul, "at" / Moment))
@dataclass(slots=True)
class Charge:
    """TNT that a seat has lit. It goes off `at` a tick of the shared clock, and is gone a moment later."""

    x: int
    y: int
    by: int
    at: int


@replicated(Struct("x" / Coordinate, "y" / Coordinate, "gold" / Int8ul, "at" / Moment))
@dataclass(slots=True)
class Strike:
    """Gold will be found here `at` a tick. It is sent ahead, so that all see it then, however far away."""

    x: int
    y: int
    gold: int
    at: int


@replicated(Struct("found" / Int32ul, "dropped" / Int16ul, "spent" / Int16ul, "hits" / Int16ul))
@dataclass(slots=True)
class Haul:
    """A miner's statistics. Their score is the gold found, less what was dropped and spent."""

    found: int = 0
    dropped: int = 0
    spent: int = 0
    hits: int = 0


class Dated(NamedTuple):
    """An act, and how its miner stood once it was made."""

    date: float
    seat: int
    act: Act
    miner: Miner


@dataclass(slots=True)
class Docket:
    """The acts that the horizon has passed with this tick, oldest first."""

    due: list[Dated] = field(default_factory=list)
    cells: dict[int, Cell] = field(default_factory=dict)
    """Where each seat stood before the first of them."""

    def cells_at(self, date: float) -> dict[int, Cell]:
        """Where each seat stood at a moment that the horizon has just passed."""
        moved = {each.seat: (each.miner.x, each.miner.y) for each in self.due if each.date < date}
        return self.cells | moved
