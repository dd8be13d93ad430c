"""Pointers that never look at the screen, drawn by chance from a few families of paths."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from components.fruit import Pointer
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX
from net.limits import TICK_HZ
from systems.fruit.sword_movement import on_field
from systems.fruit.wear import EDGE_PX, RESTED_PX_A_TICK

_RESTED_PX_A_SECOND = RESTED_PX_A_TICK * TICK_HZ


@dataclass(frozen=True, slots=True)
class Path:
    """It goes round the corners of a shape that is laid in a box, and rests after each stretch."""

    shape: str
    px_a_second: float
    middle: complex
    reach: complex
    """From the middle to the box's corner."""
    stretch_px: float
    thrift: float
    """The share that it rests of what a stretch needs to wear off, were it to cut nothing."""

    @property
    def rest_seconds(self) -> float:
        return self.thrift * max(
            0, self.stretch_px / _RESTED_PX_A_SECOND - self.stretch_px / self.px_a_second
        )

    def __str__(self) -> str:
        rests = f", rests {self.rest_seconds:.2f} s in {self.stretch_px:.0f} px" * bool(self.rest_seconds)
        return f"{self.shape} at y {self.middle.imag:.0f}, {self.px_a_second:.0f} px/s{rests}"


def _anywhere(rng: Random) -> complex:
    return complex(rng.uniform(-1, 1), rng.uniform(-1, 1))


SHAPES: dict[str, Callable[[int, Random], complex]] = {
    "line": lambda n, rng: (-1) ** n,
    "diagonal": lambda n, rng: (-1) ** n * (1 + 1j),
    "cross": lambda n, rng: (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j)[n % 4],
    "circle": lambda n, rng: cmath.rect(1, n * math.tau / 24),
    "zigzag": lambda n, rng: complex(abs(n % 12 - 6) / 3 - 1, (-1) ** n),
    "walk": lambda n, rng: _anywhere(rng),
    "pecks": lambda n, rng: _anywhere(rng),
}
"""The nth corner of each, in a box from -1-1j to 1+1j. `pecks` lifts the pointer on every other leg."""


def family(seed: int, size: int) -> list[Path]:
    """A third never rest, a third rest by chance, and a third just as long as keeps the blade keen."""
    rng, paths = Random(seed), []
    for index in range(size):
        y = rng.uniform(40, 620)
        middle = complex(FIELD_WIDTH_PX / 2, y)
        reach = complex(rng.uniform(300, 600), rng.uniform(0.3, 1) * min(y, FIELD_HEIGHT_PX - y))
        thrift = (0, rng.uniform(0.1, 1.3), rng.uniform(0.55, 1))[index % 3]
        speed = math.exp(rng.uniform(math.log(900 if thrift else 400), math.log(9000 if thrift else 7000)))
        paths.append(
            Path(list(SHAPES)[index % len(SHAPES)], speed, middle, reach, rng.uniform(400, EDGE_PX), thrift)
        )
    return paths


def varied(path: Path, rng: Random) -> Path:
    """A neighbour of a path, for a search."""

    def near(value: float, least: float, most: float) -> float:
        return min(max(value * rng.uniform(0.75, 1.33), least), most)

    return replace(
        path,
        px_a_second=near(path.px_a_second, 300, 9000),
        middle=complex(path.middle.real, min(max(rng.gauss(path.middle.imag, 50), 0), FIELD_HEIGHT_PX)),
        reach=complex(near(path.reach.real, 100, 640), near(path.reach.imag, 10, 360)),
        stretch_px=near(path.stretch_px, 200, 2 * EDGE_PX),
        thrift=near(path.thrift, 0, 1.3),
    )


class Blind:
    """The pilot of a path."""

    def __init__(self, path: Path, rng: Random) -> None:
        self._ticks = self._follow(path, rng)
        for _ in range(rng.randrange(200)):
            next(self._ticks)

    def inputs(self, scene: object, tick: object) -> list[Pointer]:
        return next(self._ticks)

    def _follow(self, path: Path, rng: Random) -> Iterator[list[Pointer]]:
        step_px, place, gone_px = path.px_a_second / TICK_HZ, path.middle, 0.0
        left_px, samples = step_px, []
        for number in count():
            unit = SHAPES[path.shape](number, rng)
            corner = path.middle + complex(unit.real * path.reach.real, unit.imag * path.reach.imag)
            if path.shape == "pecks" and number % 2:
                place = corner
                samples.append(Pointer(*on_field(place.real, place.imag), lands=True))
            while (way_px := abs(corner - place)) > left_px:
                place += (corner - place) * left_px / way_px
                yield [*samples, Pointer(*on_field(place.real, place.imag))]
                left_px, samples, gone_px = step_px, [], gone_px + step_px
                if gone_px >= path.stretch_px:
                    gone_px -= path.stretch_px
                    yield from [[]] * round(path.rest_seconds * TICK_HZ)
            place, left_px = corner, left_px - way_px
            samples.append(Pointer(*on_field(place.real, place.imag)))
