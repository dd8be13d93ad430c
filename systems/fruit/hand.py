"""How a bot's hand moves."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from systems.fruit.sword_movement import on_field


class Waypoint(NamedTuple):
    at: float
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Reflexes:
    """What skill comes down to."""

    reaction_ticks: float
    """From a fruit's showing, or its splitting, to the bot's acting on that."""
    rest_ticks: float
    """Between two strokes."""
    speed_px_a_tick: float
    error_px: float
    """The standard deviation of its aim, each way."""
    reach: int
    """The most fruit that it plans into one stroke."""
    care: float
    """The chance that it minds the bombs in planning a stroke."""

    @classmethod
    def of(cls, skill: float) -> "Reflexes":
        def between(clumsy: float, deft: float) -> float:
            """In equal ratios, as people feel differences."""
            return clumsy * math.pow(deft / clumsy, skill)

        return cls(
            reaction_ticks=between(50, 20),
            rest_ticks=between(40, 12),
            speed_px_a_tick=between(12, 36),
            error_px=between(40, 15),
            reach=round(between(1.8, 5)),
            care=between(0.7, 1),
        )


def stroke(waypoints: Sequence[Waypoint]) -> list[tuple[float, float]]:
    """A smooth curve through them that starts and ends at rest, as one place a tick after the first."""
    inner = [
        ((after.x - before.x) / (after.at - before.at), (after.y - before.y) / (after.at - before.at))
        for before, after in zip(waypoints, waypoints[2:], strict=False)
    ]
    places = []
    for (start, leaving), (end, arriving) in itertools.pairwise(
        zip(waypoints, [(0, 0), *inner, (0, 0)], strict=True)
    ):
        ticks = end.at - start.at
        for time in range(math.floor(start.at) + 1, math.floor(end.at) + 1):
            share = (time - start.at) / ticks
            x = _hermite(start.x, leaving[0] * ticks, end.x, arriving[0] * ticks, share)
            y = _hermite(start.y, leaving[1] * ticks, end.y, arriving[1] * ticks, share)
            places.append(on_field(x, y))
    return places


def _hermite(start: float, leaving: float, end: float, arriving: float, share: float) -> float:
    rest = 1 - share
    eased = start + (end - start) * share * share * (3 - 2 * share)
    return eased + share * rest * (leaving * rest - arriving * share)
