"""How Fruit Ninjas' bots do against each other, in whole rounds in virtual time."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.bare_round import play_bare
from benchmarks.figure import Figure
from components.round import Phase
from game.catalog.fruit import ARCADE, COOP, NINJAS
from game.client.bots import DEFAULT_SKILL
from game.screens.options import SKILLS
from game.server.options import Options
from game.testing import Match
from systems.engine.game import Game
from systems.fruit.aim import Aim

ROUNDS = 10
Bot = tuple[str, float]


def play(game: Game, seed: int, *bots: Bot) -> list[dict[str, Any]]:
    """Each bot's line of the results, in the order given."""
    with Match(game, players=len(bots), seed=seed, audit=False) as match:
        for number, (style, skill) in enumerate(bots):
            match.bot(str(number), style=style, skill=skill)
        match.reach(Phase.OVER)
        return sorted(match.results[0]["players"], key=lambda line: line["name"])


def wins(game: Game, bot: Bot, other: Bot) -> Figure:
    rounds = [play(game, seed, bot, other) for seed in range(ROUNDS)]
    won = sum(own["score"] > theirs["score"] for own, theirs in rounds)
    name = f"{game.mode}: {bot[0]} at skill {bot[1]} beats {other[0]} at {other[1]}"
    return Figure(name, won, f"of {ROUNDS}", at_least=0.9 * ROUNDS)


def measure() -> Iterator[Figure]:
    usual, servers = DEFAULT_SKILL, Options(game=NINJAS).skill
    for game in (NINJAS, ARCADE):
        for aim, scribble in ((usual, usual), (servers, usual), (usual, 0)):
            yield wins(game, ("aim", aim), ("scribble", scribble))
    for weaker, stronger in itertools.pairwise(SKILLS.values()):
        yield wins(NINJAS, ("aim", stronger), ("aim", weaker))
    for name, skill in SKILLS.items():
        lines = [play(NINJAS, seed, ("aim", skill))[0] for seed in range(ROUNDS)]
        yield Figure(f"ninjas: {name}, alone, slices of 80", sum(line["sliced"] for line in lines) / ROUNDS)
    for name, count in (("easy", 5), ("normal", 2), ("normal", 5)):
        teams = ([Aim(SKILLS[name], Random(f"{seed}/{n}")) for n in range(count)] for seed in range(ROUNDS))
        shortest = min(play_bare(COOP, seed, team)[1] for seed, team in enumerate(teams))
        yield Figure(
            f"coop: {count} {name} bots last, at worst", shortest, "s", at_least=120 * (name != "easy")
        )
