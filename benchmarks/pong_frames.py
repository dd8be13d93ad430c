"""PongOut's frames, with the fullest wall that a layout can hold. It needs a screen."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures, watching
from benchmarks.pong import BAD_LINK
from components.pong import COLUMNS, MOST_ROWS
from game.catalog.pong import MODES
from game.testing import Match
from systems.engine.game import Game


@contextmanager
def _round(game: Game, layout: Path) -> Iterator[Shot]:
    with Match(game, audit=False, map=str(layout), seed=1) as match:
        me, _ = match.bot("Ann", link=BAD_LINK, skill=1), match.bot("Bob", skill=1)
        yield watching(match.start(), me)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        layout = Path(folder, "full.txt")
        # Plain bricks outside, to shatter from the start, then some that explode, and the most pips within.
        outer = ["1" * COLUMNS, "1*1" * (COLUMNS // 3)]
        layout.write_text("\n".join([*outer, *["3" * COLUMNS] * (MOST_ROWS - 4), *outer[::-1]]))
        for game in MODES:
            yield from frame_figures(f"PongOut {game.mode}", partial(_round, game, layout), seconds=15)
