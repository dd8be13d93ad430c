"""Fruit Ninjas' heaviest scene: five players in a frenzy, a wall full of stains, and the net graph."""

from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures, watching
from components.fruit import Fruit, Power
from game.catalog.fruit import ARCADE
from game.testing import Match

NAMES = ("Ann", "Bob", "Chloé", "Dmitri", "Emi")


@contextmanager
def frenzy() -> Iterator[Shot]:
    with Match(ARCADE, audit=False, players=len(NAMES)) as match:
        watched, *_ = (match.bot(name) for name in NAMES)
        world = match.start().world
        world.spawn(Power(Fruit.FRENZY, 0, world.round.starts_at, world.round.ends_at))
        yield watching(match, watched)


def measure() -> Iterator[Figure]:
    yield from frame_figures("Fruit Ninjas", frenzy, seconds=20)
