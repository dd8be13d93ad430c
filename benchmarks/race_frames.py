"""NetRace's frames, from the back of a pack of eight, alone and in split screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures, watching
from game.catalog.race import RACE
from game.testing import Match
from systems.race.settings import MOST_CARS
from systems.race.tracks import SHIPPED


@contextmanager
def pack(split: bool = False, track: str = "meadow") -> Iterator[Shot]:
    with Match(RACE, audit=False, players=MOST_CARS, map=track) as match:
        bots = [match.bot(f"Bot {number}") for number in range(MOST_CARS)]
        match.start()
        yield watching(match, bots[-1], bots[-2] if split else None)


def measure() -> Iterator[Figure]:
    yield from frame_figures("NetRace", pack, seconds=20)
    for track in SHIPPED[3:]:
        yield from frame_figures(track.capitalize(), partial(pack, track=track), seconds=30)
    yield from frame_figures("Split screen", lambda: pack(split=True), seconds=20, most_yardsticks=5)
