"""The program with rounds of a second, for the hosted server too: `python -m tests.short_rounds WORDS`."""

import os
from dataclasses import replace
from functools import cache

from game import catalog, cli

SECONDS = float(os.environ.get("ROUND_SECONDS", 1))


@cache
def shortened(game):
    return game if game.lasting else replace(game, countdown_seconds=0.2, seconds=SECONDS)


if __name__ == "__main__":
    usual_modes = catalog.modes
    catalog.modes = lambda name: [shortened(game) for game in usual_modes(name)]
    cli.main()
