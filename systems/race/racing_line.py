"""The quick way round a track, which the bots follow."""

import cmath
import math
from functools import lru_cache

from systems.race.handling import BRAKING, DIRT_GRIP
from systems.race.road import Road, Shortcut
from systems.race.track import STRIP_NODES, Track

KERB_MARGIN_M = 2.5
FENCE_MARGIN_M = 3.0
HAZARD_MARGIN_M = 2.4
_SIDESTEP = 0.14
"""Metres across for each metre along, in which a car moves over for a hazard."""
_PASSES = ((8, 25), (4, 25), (2, 15), (1, 10))
"""Pairs of a stride in nodes and a count. Long strides first, or a long bend would take thousands."""

Room = tuple[float, float]
"""The least and the most that a car's `across` may be."""


class RacingLine:
    """A string pulled taut between the kerbs, clear of the hazards, and pinned to each boost strip."""

    def __init__(self, track: Track, road: Road) -> None:
        self.road, count = road, track.count
        self._lane = range(road.leaves, road.joins + 1) if isinstance(road, Shortcut) else range(0)
        middles = [complex(node.x, node.y) for node in road.nodes]
        lefts = [complex(-node.dy, node.dx) for node in road.nodes]
        self._steps_m = [abs(middles[node + 1 - count] - middles[node]) for node in range(count)]
        self.clear = self._clear_of_hazards(track, middles, lefts)
        """For each node, where a car may be when it leaves the line to pass."""
        pins = {(first + STRIP_NODES // 2) % count: across for first, across in track.strips}
        pins = {node: across for node, across in pins.items() if node not in self._lane}
        self.across = [pins.get(node, 0.0) for node in range(count)]
        """For each node, how far left of the middle to drive."""
        places = [
            middle + left * across for middle, left, across in zip(middles, lefts, self.across, strict=True)
        ]
        room = [(KERB_MARGIN_M - track.road_m, track.road_m - KERB_MARGIN_M)] * count
        for pin, across in pins.items():
            for node in range(pin - 25, pin + 25):
                slack = 0.02 * (node - pin) ** 2 + 1
                room[node % count] = _within(room[node % count], (across - slack, across + slack))
        room = list(map(_within, room, self.clear))
        for stride, times in _PASSES:
            for node in list(range(count)) * times:
                between = (places[node - stride] + places[node + stride - count]) / 2
                across = ((between - middles[node]) * lefts[node].conjugate()).real
                self.across[node] = max(room[node][0], min(room[node][1], across))
                places[node] = middles[node] + lefts[node] * self.across[node]
        spans = [round(3 * track.step_m / step_m) for step_m in self._steps_m]
        self.radii_m = [
            _radius(places[node - span], places[node], places[(node + span) % count])
            for node, span in enumerate(spans)
        ]

    def speeds(self, grip: float, braking: float = BRAKING) -> list[float]:
        """For each node, the most that a car with this grip can carry and still make every bend ahead."""
        speeds = [
            math.sqrt(grip * radius * (DIRT_GRIP if node in self._lane else 1))
            for node, radius in enumerate(self.radii_m)
        ]
        for node in range(len(speeds) - 1, -len(speeds), -1):
            stoppable = math.sqrt(speeds[node] ** 2 + braking * self._steps_m[node - 1])
            speeds[node - 1] = min(speeds[node - 1], stoppable)
        return speeds

    def _clear_of_hazards(self, track: Track, middles: list[complex], lefts: list[complex]) -> list[Room]:
        """Each is passed on the side with more room. One that leaves none is driven through."""
        halves = [
            self.road.wall_m - FENCE_MARGIN_M if node in self._lane else track.road_m - 1
            for node in range(track.count)
        ]
        clear = [(-half, half) for half in halves]
        for hazard in track.course.hazards:
            covered = []
            for node in (node for node, near in enumerate(track.hazards_at) if hazard in near):
                for across in (halves[node] * step / 12 for step in range(-12, 13)):
                    place = middles[node] + lefts[node] * across
                    if hazard.patch.share(place.real, place.imag, HAZARD_MARGIN_M) < 1:
                        covered.append((across, node))
            if covered:
                (right, node), (left, _) = min(covered), max(covered)
                gap = max((-halves[node], right), (left, halves[node]), key=lambda gap: gap[1] - gap[0])
                for node in {node for _, node in covered} if gap[1] > gap[0] else ():
                    clear[node] = _within(clear[node], gap)
        for way in (1, -1):
            for node in range(0, 2 * way * track.count, way):
                (least, most), node = clear[(node - way) % track.count], node % track.count
                slack = _SIDESTEP * self._steps_m[node]
                clear[node] = _within((least - slack, most + slack), clear[node])
        return clear


@lru_cache(maxsize=16)
def racing_line(track: Track, road: Road) -> RacingLine:
    """`road` is the track itself, or one of its shortcuts."""
    return RacingLine(track, road)


def _within(wanted: Room, allowed: Room) -> Room:
    least, most = allowed
    return max(least, min(most, wanted[0])), max(least, min(most, wanted[1]))


def _radius(before: complex, here: complex, after: complex) -> float:
    turn = abs(cmath.phase((after - here) * (here - before).conjugate()))
    return abs(after - here) / max(turn, 1e-3)
