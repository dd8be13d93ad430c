"""Minicraft's frames on a busy tile, and in a full round of `rush`."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures, watching
from game.catalog.minicraft import RUSH
from game.testing import Match
from systems.minicraft.grid import cell_of
from tests.minicraft import GOLD, GRASS, HOME, LEFT, RIGHT, ROCK, TNT, WATER, WOOD, Meadow

BOTS = 10
STACKS = ([], [GRASS], [GRASS], [WATER], [ROCK], [WOOD, GRASS], [GRASS, GOLD], [ROCK, WOOD, WOOD, GRASS])
FUSES = 30


@contextmanager
def busy_tile() -> Iterator[Shot]:
    """Stacks at random, a blast a second, ten ramblers, and a look at the next tile every four seconds."""
    rng = Random(1)
    with Meadow(gold=True, audit=False) as meadow:
        for tile in (HOME, HOME + 1):
            for index in range(400):
                meadow.lay(*cell_of(tile, index % 20, index // 20), *rng.choice(STACKS))
        for fuse in range(1, FUSES + 1):
            meadow.lay(*cell_of(HOME, rng.randrange(17), rng.randrange(20)), TNT + fuse, GRASS)
        me = meadow.stand("Ann", 99, 90)
        for _ in range(BOTS):
            meadow.bot(style="sweep", wait=False)
        meadow.lay(99, 90), meadow.lay(100, 90)
        meadow.run(0.2)
        me.pilot.ticks.extend([*[()] * 210, (RIGHT,), *[()] * 28, (LEFT,)] * 3)
        yield watching(meadow, me)


@contextmanager
def full_arena() -> Iterator[Shot]:
    """Eight hard bots, from just before the first lode."""
    with Match(RUSH, players=RUSH.seats, audit=False) as match:
        me, *_ = [match.bot(f"Bot {seat}", skill=0.9) for seat in range(RUSH.seats)]
        match.start().run(12)
        yield watching(match, me)


def measure() -> Iterator[Figure]:
    yield from frame_figures("Minicraft", busy_tile)
    yield from frame_figures("Minicraft rush", full_arena)
