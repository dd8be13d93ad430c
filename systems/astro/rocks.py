"""The rocks, as they follow from the field and its splits. Equal facts give equal rocks everywhere."""

import cmath
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from components.astro import PIECES, Field, Rock, Shot, Size
from components.wire import quantized
from systems.astro.flight import HEIGHT, WIDTH, place_of, velocity_of, wrapped

ROCK_RADIUS = {Size.LARGE: 62, Size.MEDIUM: 35, Size.SMALL: 18}
_SPEED = (35, 70)
_KICK = (40, 85)
_FASTER_A_LEVEL, _FASTEST_LEVEL = 0.07, 12


class Lifespan(NamedTuple):
    """A rock is there after one tick, and up to another."""

    rock: Rock
    after: float
    until: float


def size_of(number: int) -> Size:
    return Size(max(0, (number % PIECES).bit_length() - 1))


def is_solid(rock: Rock, time: float) -> bool:
    """A new field is announced ahead of its time, and its rocks do no harm until then."""
    return rock.since <= time


def lifespans(field: Field, broken: Mapping[int, int]) -> Iterator[Lifespan]:
    """Of every rock that the field has had, given the tick at which each number broke."""
    due: list[tuple[Rock | None, int, int]] = [
        (None, family * PIECES + 1, field.start) for family in range(field.rocks)
    ]
    for parent, number, since in due:
        rock = _make(field.level, field.seed, parent, number, since)
        yield Lifespan(rock, since if parent else -math.inf, broken.get(number, math.inf))
        if number in broken and rock.size is not Size.SMALL:
            first = number + number % PIECES
            due += [(rock, first, broken[number]), (rock, first + 1, broken[number])]


@lru_cache(maxsize=8192)
def _make(level: int, seed: int, parent: Rock | None, number: int, since: int) -> Rock:
    """Only `random()` is used, because Python promises that it alone stays the same between versions."""
    dice = Random(seed * 256 + number).random
    pace = 1 + _FASTER_A_LEVEL * min(level - 1, _FASTEST_LEVEL)
    slowest, fastest = _KICK if parent else _SPEED
    speed = pace * (slowest + (fastest - slowest) * dice())
    if parent:
        place, drift = wrapped(place_of(parent, since)), velocity_of(parent)
        aside = (0.7 + dice()) * (1 if number % 2 else -1)
        velocity = 0.8 * drift + cmath.rect(speed, cmath.phase(drift) + aside)
    else:
        place, velocity = complex(WIDTH * dice(), HEIGHT * dice()), cmath.rect(speed, math.tau * dice())
    # Rounded as any motion is on the wire, so that the last digits of a machine's sines do not matter.
    motion = quantized(Shot(place.real, place.imag, velocity.real, velocity.imag, 0, 0))
    return Rock(motion.x, motion.y, motion.vx, motion.vy, since, seed, number, size_of(number))
