"""Whether any path that ignores the screen beats Fruit Ninjas' normal bot."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from benchmarks.bare_round import play_bare
from benchmarks.blind_paths import Blind, Path, family, varied
from benchmarks.figure import Figure
from components.round import Phase
from game.catalog.fruit import MODES
from game.screens.options import SKILLS
from game.testing import Match
from systems.engine.game import Game
from systems.fruit.aim import Aim

PATHS, SHORTLIST, SEARCH_STEPS = 63, 6, 36
TRIAL_SEEDS, FINAL_SEEDS = range(100, 103), range(1000, 1010)
Lines = list[dict[str, Any]]
"""A round's results, best first. The bot is named 0, and the path 1."""


def bare(game: Game, path: Path, seed: int) -> Lines:
    return play_bare(game, seed, [Aim(SKILLS["normal"], Random(seed)), Blind(path, Random(seed))])[0]


def networked(game: Game, path: Path, seed: int) -> Lines:
    with Match(game, seed=seed, audit=False) as match:
        match.bot("0", skill=SKILLS["normal"])
        match.join("1").pilot = Blind(path, Random(seed))
        match.reach(Phase.OVER)
        return list(match.results[0]["players"])


def lost(game: Game, lines: Lines) -> bool:
    """Whether the path did. A draw is no loss."""
    first, second = ((line[game.won_by], line["score"]) for line in lines)
    return lines[0]["name"] == "0" and first > second


def share(rounds: list[Lines], field: str) -> float:
    total = sum(line[field] for lines in rounds for line in lines)
    return float(
        sum(line[field] for lines in rounds for line in lines if line["name"] == "1") / max(total, 1)
    )


def promise(game: Game, path: Path, seeds: Iterable[int] = TRIAL_SEEDS) -> float:
    """Slices count as well as points, because misses leave many paths at no points at all."""
    rounds = [bare(game, path, seed) for seed in seeds]
    wins = sum(not lost(game, lines) for lines in rounds) / len(rounds)
    return wins + share(rounds, "score") + share(rounds, "sliced") / 2


def best_of(game: Game, paths: list[Path]) -> Path:
    ranked = sorted(paths, key=lambda path: -promise(game, path, [paths.index(path)]))
    return max(ranked[:SHORTLIST], key=lambda path: promise(game, path))


def tuned(game: Game, path: Path) -> Path:
    """Climbs from a path to whatever does better against the rule."""
    rng, best = Random(0), promise(game, path)
    for _ in range(SEARCH_STEPS):
        if (tried := promise(game, other := varied(path, rng))) > best:
            path, best = other, tried
    return path


def trial(game: Game) -> Iterator[Figure]:
    first, fresh = (best_of(game, family(seed, PATHS)) for seed in (1, 2))
    climbed = tuned(game, max(first, fresh, key=lambda path: promise(game, path)))
    for name, path, play in (("best", first, bare), ("fresh", fresh, bare), ("tuned", climbed, networked)):
        rounds = [play(game, path, seed) for seed in FINAL_SEEDS]
        losses = sum(lost(game, lines) for lines in rounds)
        yield Figure(
            f"{game.mode}, {name}: {path}", losses, f"of {len(rounds)} lost", at_least=0.9 * len(rounds)
        )
        yield Figure("  its share of the points", 100 * share(rounds, "score"), "%")


def measure() -> Iterator[Figure]:
    for game in MODES:
        if not game.settings.shared_score:
            yield from trial(game)
