"""The numbers that a mode of Fruit Ninjas is made of."""

from dataclasses import dataclass

from components.fruit import Fruit


@dataclass(frozen=True, slots=True)
class Wave:
    fruit: int
    """For one player."""
    kinds: tuple[Fruit, ...]
    pace: float
    """How much faster than at first the fruit flies. Up to 1.7 it stays within `TOP_SPEED_PX_A_TICK`."""
    crossing: float = 0
    """The share of throws that cross straight from a side."""
    longest_row: int = 5


@dataclass(frozen=True, slots=True)
class Settings:
    """A number counts only in a mode whose list has the system that it stands under."""

    # Grocer
    waves: tuple[Wave, ...]
    """The last one repeats, if the round goes on."""
    wave_seconds: float = 10
    growth: int = 0
    """Fruit added to the last wave each time that it repeats."""
    share_a_player: float = 0.5
    """Of a wave's fruit, what each further player adds."""
    calls_waves: bool = True
    finale_seconds: float = 0
    """The end of the round, in which only the pomegranate is thrown."""

    # Scorer and Misses
    slice_points: int = 10
    kudos_points: int = 50
    kudos_from: int = 3
    miss_points: int = 25
    shared_score: bool = False

    # Bombs
    bomb_seconds: tuple[float, float] = (2, 5)
    """The shortest and the longest wait for the next."""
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

    # Giants, Teamwork and Survival
    giant_seconds: float = 0.6
    """The second player's cut must come this soon after the first's."""
    giant_points: int = 100
    lives: int = 3
    grace_seconds: float = 3
    """A team that has lost a life loses no other for this long."""
