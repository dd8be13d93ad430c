"""The program, with little waiting before and after a round, for tests that play one in real time.

`python -m tests.hasty WORDS` stands for `python -m game WORDS`. A first word that ends in `.py` names a
game's own script to run instead.
"""

import runpy
import sys
from dataclasses import replace
from functools import cache

from game import catalog, cli

HASTY = "-m", "tests.hasty"
"""A `program` for `Processes`."""


@cache
def hurried(game):
    return replace(game, countdown_seconds=0.3, game_over_seconds=1)


if __name__ == "__main__":
    usual_modes = catalog.modes
    catalog.modes = lambda name: [hurried(game) for game in usual_modes(name)]
    if sys.argv[1].endswith(".py"):
        runpy.run_path(sys.argv.pop(1), run_name="__main__")
    else:
        cli.main()
