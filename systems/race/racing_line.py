"""The quick way round a track, which the bots follow."""

import cmath
import math
from functools import lru_cache

from systems.race.handling import BRAKING
from systems.race.track import STRIP_NODES, Track

KERB_MARGIN_M = 2.5
_PASSES = ((8, 25), (4, 25), (2, 15), (1, 10))
"""Pairs of a stride in nodes and a count. Long strides first, or a long bend would take thousands."""


class RacingLine:
    """A string pulled taut between the kerbs, and pinned to each boost strip."""

    def __init__(self, track: Track) -> None:
        self.room_m = track.road_m - KERB_MARGIN_M
        middles = [complex(node.x, node.y) for node in track.nodes]
        lefts = [complex(-node.dy, node.dx) for node in track.nodes]
        pins = {(first + STRIP_NODES // 2) % track.count: across for first, across in track.strips}
        self.across = [pins.get(node, 0.0) for node in range(track.count)]
        """For each node, how far left of the middle to drive."""
        places = [
            middle + left * across for middle, left, across in zip(middles, lefts, self.across, strict=True)
        ]
        room = [(-self.room_m, self.room_m)] * track.count
        for pin, across in pins.items():
            for node in range(pin - 25, pin + 25):
                slack = 0.02 * (node - pin) ** 2 + 1
                least, most = room[node % track.count]
                room[node % track.count] = max(least, across - slack), min(most, across + slack)
        for stride, count in _PASSES:
            for node in list(range(track.count)) * count:
                between = (places[node - stride] + places[node + stride - track.count]) / 2
                across = ((between - middles[node]) * lefts[node].conjugate()).real
                self.across[node] = max(room[node][0], min(room[node][1], across))
                places[node] = middles[node] + lefts[node] * self.across[node]
        self.radii_m = [
            _radius(places[i - 3], places[i], places[i + 3 - track.count]) for i in range(track.count)
        ]
        self._step_m = track.step_m

    def speeds(self, grip: float) -> list[float]:
        """For each node, the most that a car with this grip can carry and still make every bend ahead."""
        speeds = [math.sqrt(grip * radius) for radius in self.radii_m]
        for node in range(len(speeds) - 1, -len(speeds), -1):
            speeds[node - 1] = min(speeds[node - 1], math.sqrt(speeds[node] ** 2 + BRAKING * self._step_m))
        return speeds


@lru_cache(maxsize=8)
def racing_line(track: Track) -> RacingLine:
    return RacingLine(track)


def _radius(before: complex, here: complex, after: complex) -> float:
    turn = abs(cmath.phase((after - here) * (here - before).conjugate()))
    return abs(after - here) / max(turn, 1e-3)
