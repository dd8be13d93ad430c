"""The rocks, as they follow from the field and its splits."""

import cmath
import math
from collections.abc import Iterator, Mapping
from random import Random

import esper

from components.astro import PIECES, Field, Rock, Size, Split
from components.wire import quantized
from systems.astro.flight import HEIGHT, WIDTH, place_of, velocity_of, wrapped
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World

ROCK_RADIUS = {Size.LARGE: 62, Size.MEDIUM: 35, Size.SMALL: 18}
_SPEED = (35, 70)
_KICK = (40, 85)
_FASTER_A_LEVEL, _FASTEST_LEVEL = 0.07, 12


def size_of(number: int) -> Size:
    return Size(max(0, (number % PIECES).bit_length() - 1))


def solid_rocks(time: float) -> list[Rock]:
    """A new field is announced ahead of its time, and its rocks do no harm until then."""
    return [
        rock for _, rock in esper.get_component(Rock) if rock.since <= time or rock.size is not Size.LARGE
    ]


class Rocks(System):
    """Keeps the `Rock` entities equal to what the facts imply. Equal facts give equal rocks on every peer."""

    reads = (Field, Split)
    creates = (Rock,)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._facts: object = None
        self._made: dict[tuple[int, ...], Rock] = {}

    def process(self, tick: Tick) -> None:
        fields, splits = facts = esper.get_component(Field), esper.get_component(Split)
        if facts == self._facts or not fields:
            return
        self._facts, field = facts, fields[0][1]
        broken = {split.number: split.tick for _, split in splits if split.seed == field.seed}
        if len(self._made) > 1000:
            self._made.clear()
        wanted = {
            (rock.seed, rock.number): rock
            for family in range(field.rocks)
            for rock in self._remains(field, None, family * PIECES + 1, (field.start,), broken)
        }
        for entity, rock in esper.get_component(Rock):
            if (due := wanted.pop((rock.seed, rock.number), None)) is None:
                self.world.despawn(entity)
            elif due != rock:  # An earlier hit on its parent has come to light.
                self.world.add(entity, due)
        for rock in wanted.values():
            self.world.spawn(rock)

    def _remains(
        self,
        field: Field,
        parent: Rock | None,
        number: int,
        ticks: tuple[int, ...],
        broken: Mapping[int, int],
    ) -> Iterator[Rock]:
        """What is left of one rock. `ticks` are those at which it and its ancestors came to be."""
        key = (field.level, field.seed, number, *ticks)
        rock = self._made[key] = self._made.get(key) or _make(field, parent, number, ticks[-1])
        if number not in broken:
            yield rock
        elif rock.size is not Size.SMALL:
            for piece in (number + number % PIECES, number + number % PIECES + 1):
                yield from self._remains(field, rock, piece, (*ticks, broken[number]), broken)


def _make(field: Field, parent: Rock | None, number: int, since: int) -> Rock:
    """Only `random()` is used, because Python promises that it alone stays the same between versions."""
    dice = Random(field.seed * 256 + number).random
    pace = 1 + _FASTER_A_LEVEL * min(field.level - 1, _FASTEST_LEVEL)
    slowest, fastest = _KICK if parent else _SPEED
    speed = pace * (slowest + (fastest - slowest) * dice())
    if parent:
        place, drift = wrapped(place_of(parent, since)), velocity_of(parent)
        aside = (0.7 + dice()) * (1 if number % 2 else -1)
        velocity = 0.8 * drift + cmath.rect(speed, cmath.phase(drift) + aside)
    else:
        place, velocity = complex(WIDTH * dice(), HEIGHT * dice()), cmath.rect(speed, math.tau * dice())
    motion = place.real, place.imag, velocity.real, velocity.imag
    return quantized(Rock(*motion, since, field.seed, number, size_of(number)))
