"""The numbers that a mode of Fruit Ninjas is made of."""

from dataclasses import dataclass

from components.fruit import Fruit


@dataclass(frozen=True, slots=True)
class Wave:
    fruit: int
    """For one player. Each further player adds half as many again."""
    kinds: tuple[Fruit, ...]
    pace: float
    """How much faster than at first the fruit flies. Up to 1.7 it stays within `TOP_SPEED_PX_A_TICK`."""
    crossing: float = 0
    """The share of throws that cross straight from a side."""


@dataclass(frozen=True, slots=True)
class Settings:
    """A number counts only in a mode whose list has the system that it stands under."""

    # Grocer
    waves: tuple[Wave, ...]
    """The last one repeats, if the round goes on."""
    wave_seconds: float = 10
    growth: int = 0
    """Fruit added to the last wave each time that it repeats."""
    calls_waves: bool = True
    finale_seconds: float = 0
    """The end of the round, in which only the pomegranate is thrown."""

    # Scorer and Misses
    slice_points: int = 10
    kudos_points: int = 50
    kudos_from: int = 3
    miss_points: int = 25
    shared_score: bool = False

    # SwingCost
    swing_px: float = 160
    """Each full stretch of this length within a thirtieth of a second costs `swing_points`."""
    swing_points: int = 1
    honest_at_once: int = 20
    honest_a_second: int = 12
    wild_points: int = 8
    """For each stretch, at any speed, beyond those that are honest."""

    # Bombs
    bomb_points: int = 100
    stun_seconds: float = 1.5

    # Criticals, Bananas, Blitz and Pomegranate
    critical_chance: float = 0.06
    critical_points: int = 30
    power_seconds: float = 6
    blitz_seconds: float = 5
    """A combo this soon after the last one follows it."""
    blitz_points: int = 25
    """For the second combo in a row; twice that for the third, and so on."""
    hack_points: int = 5
    burst_points: int = 50

    # Giants and Teamwork
    giant_seconds: float = 0.6
    """The second player's cut must come this soon after the first's."""
    giant_points: int = 100
    lives: int = 3
