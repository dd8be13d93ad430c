"""The numbers that a mode of Fruit Ninjas is made of."""

from dataclasses import dataclass

from components.fruit import Fruit


@dataclass(frozen=True, slots=True)
class Wave:
    fruit: int
    """For one player. Each further player adds half as many again."""
    kinds: tuple[Fruit, ...]
    pace: float
    """How much faster than at first the fruit flies."""
    crossing: float = 0
    """The share of throws that cross straight from a side."""


@dataclass(frozen=True, slots=True)
class Settings:
    waves: tuple[Wave, ...]
    """The last one repeats, if the round goes on."""
    wave_seconds: float = 10
    slice_points: int = 10
    miss_points: int = 25
    kudos_points: int = 50
    kudos_from: int = 3
    swing_px: float = 160
    """Each full stretch of this length within a thirtieth of a second costs `swing_points`."""
    swing_points: int = 1
