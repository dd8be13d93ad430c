"""How NetRace's bots compare with each other and with the medals, and what a far player's odds are."""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from benchmarks.figure import Figure
from components.race import Gap, Standing
from components.round import Phase
from game import catalog
from game.catalog.race import RACE
from game.screens.options import SKILLS
from game.testing import Conditions, Match
from systems.race import course
from systems.race.garage import CARS
from systems.race.medals import bot_lap_ms, medals
from systems.race.settings import MOST_CARS
from systems.race.track import Track
from systems.race.tracks import SHIPPED

FAR = Conditions(lag_ms=150)
SEEDS = 6


class OneLap:
    """The shipped tracks, cut short."""

    def names(self) -> list[str]:
        return list(SHIPPED)

    def pack(self, name: str) -> bytes:
        return course.pack(replace(course.unpack(RACE.maps.pack(name)), laps=1))

    def unpack(self, data: bytes) -> Track:
        return RACE.maps.unpack(data)


def far_share(track: str, seed: int, far_parity: int) -> float:
    """Of the pairs of a near and a far bot in one race with weapons, the part in which the far one won."""
    game = replace(RACE, maps=OneLap(), countdown_seconds=2)
    with Match(game, audit=False, players=MOST_CARS, map=track, seed=seed) as match:
        bots = []
        for seat in range(MOST_CARS):
            far = (seat + seat // 2 * (seed % 2)) % 2 == far_parity
            bots.append((far, match.bot(f"Bot {seat}", skill=1, link=FAR if far else Conditions())))
            match.until(lambda: len(match.world.players) == len(bots))
        match.until(lambda: match.world.round.phase is Phase.OVER, seconds=200)
        places = [(far, match.world.of(bot.seat, Standing).place) for far, bot in bots]
    return statistics.mean(
        one < other for (far, one), (also, other) in product(places, places) if far and not also
    )


def trial_seconds(track: str, skill: float, count: int = 4) -> list[float]:
    """A whole race each for so many bots, without contact."""
    with Match(catalog.find("race", "trial"), audit=False, players=count, map=track, seed=1) as match:
        bots = [match.bot(f"Bot {seat}", skill=skill) for seat in range(count)]
        match.until(lambda: match.world.round.phase is Phase.OVER, seconds=400)
        assert not match.world.every(Gap), "a bot did not finish"
        return sorted(match.world.of(bot.seat, Standing).time_ms / 1000 for bot in bots)


def measure() -> Iterator[Figure]:
    slower, gaps, margins = [], [], []
    for name in SHIPPED:
        easy, hard = (trial_seconds(name, SKILLS[level]) for level in ("easy", "hard"))
        slower.append(100 * (sum(easy) / sum(hard) - 1))
        gaps.append(easy[-1] - easy[0])
        track = RACE.maps.unpack(RACE.maps.pack(name))
        margins += [(medals(track)[0].time_ms - bot_lap_ms(track, spec, 1)) / 1000 for spec in CARS]
    yield Figure("Easy bots take longer than hard ones by", statistics.mean(slower), "%", at_least=28)
    yield Figure("The same on the track where it is least", min(slower), "%", at_least=25)
    yield Figure("From the first to the last of four easy bots, least", min(gaps), "s", at_least=8)
    yield Figure("The best bot inside the gold time, worst car and track", min(margins), "s", at_least=0)

    # Each race is run again with near and far changed round, which cancels the grid and the cars.
    pairs = [
        100 * statistics.mean(far_share(track, seed, parity) for parity in (0, 1))
        for seed, track in product(range(SEEDS), SHIPPED)
    ]
    title = f"150 ms away: finishes ahead of a near rival, over {2 * len(pairs)} races"
    yield Figure(title, statistics.mean(pairs), "%", at_least=45, at_most=55)
    yield Figure("Its standard error", statistics.stdev(pairs) / len(pairs) ** 0.5, "%")
