"""Astro-MultiX's heaviest scene: eight ships fighting in the largest and fastest field."""

from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.astro import gather
from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures
from components.astro import MOST_ROCKS, Field
from tests.peers import Lan

FULL_LEVEL = 13


@contextmanager
def heaviest() -> Iterator[Shot]:
    with Lan() as lan:
        gather(lan)
        me = lan.players[0]

        me.world.spawn(Field(FULL_LEVEL, me.world.tick.number, 1, MOST_ROCKS))
        lan.run(2)

        def backstage() -> float:
            lan.step()
            return me.time

        me.frozen = True  # The rig updates it, and times that.
        yield Shot(me, backstage)


def measure() -> Iterator[Figure]:
    yield from frame_figures("Astro", heaviest, seconds=10)
