"""A new world's lakes and ridges, made from a seed."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from components.minicraft import WORLD_CELLS, Material

LAKE_LEVEL = -0.27
RIDGE_WIDTH = 0.1
BOULDER_SHARE = 0.012

Heights = list[list[float]]


@lru_cache(maxsize=2)
def landscape(seed: int) -> tuple[bytes, ...]:
    """The world's rows from the top, one material a cell."""
    rng = Random(seed)
    ground = _hills(rng, {24: 0.25, 7: 0.6, 3: 0.16})
    folds = _hills(rng, {11: 0.85, 4: 0.2})
    strength = _hills(rng, {8: 1.0})
    return tuple(
        bytes(_material(*cell, rng.random()) for cell in zip(*rows, strict=True))
        for rows in zip(ground, folds, strength, strict=True)
    )


def _material(ground: float, fold: float, strength: float, chance: float) -> Material:
    """Ridges run where the folds cross zero, and break where they are weak, which leaves passes."""
    if ground < LAKE_LEVEL:
        return Material.WATER
    if abs(fold) < RIDGE_WIDTH * (0.7 + 2 * strength + ground) or chance < BOULDER_SHARE:
        return Material.ROCK
    return Material.GRASS


def _hills(rng: Random, octaves: dict[int, float]) -> Heights:
    """Value noise: the sum of random lattices, each of a spacing in cells and a height."""
    layers = []
    for spacing, height in octaves.items():
        knots = range(WORLD_CELLS // spacing + 2)
        columns = [_eased([rng.uniform(-height, height) for _ in knots], spacing) for _ in knots]
        layers.append([_eased(list(row), spacing) for row in zip(*columns, strict=True)])
    return [list(map(sum, zip(*rows, strict=True))) for rows in zip(*layers, strict=True)]


def _eased(knots: list[float], spacing: int) -> list[float]:
    shares = [(step / spacing) ** 2 * (3 - 2 * step / spacing) for step in range(spacing)]
    line = [a + (b - a) * share for a, b in pairwise(knots) for share in shares]
    return line[:WORLD_CELLS]
