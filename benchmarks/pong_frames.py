"""PongOut's frames, with the fullest wall that a layout can hold. It needs a screen."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.frame_rig import Shot, frame_figures, watching
from benchmarks.pong import BAD_LINK
from components.pong import COLUMNS, MOST_ROWS
from game.catalog.pong import PONG
from game.testing import Match


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        layout = Path(folder, "full.txt")
        # Plain bricks outside, so that they shatter from the start, and the most pips within.
        rows = ["3" if 1 < row < MOST_ROWS - 2 else "1" for row in range(MOST_ROWS)]
        layout.write_text("\n".join(sign * COLUMNS for sign in rows))

        @contextmanager
        def heaviest() -> Iterator[Shot]:
            with Match(PONG, audit=False, map=str(layout)) as match:
                me, _ = match.bot("Ann", link=BAD_LINK, skill=1), match.bot("Bob", skill=1)
                yield watching(match.start(), me)

        yield from frame_figures("PongOut", heaviest, seconds=15)
