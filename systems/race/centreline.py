"""The smooth loop through a course's points, cut into equal steps, and the like for a shortcut."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from systems.race.course import BadTrack, Point

STEP_M = 4.0
SHORTEST_M, LONGEST_M = 300, 6000
CLOSEST_POINTS_M = 2.0
_SMOOTHING_PASSES = 6
_LANE_SMOOTHING_PASSES = 12


def centreline(points: Sequence[Point]) -> list[complex]:
    """Places about STEP_M apart, all at one distance from each other, in driving order."""
    knots = [complex(*point) for point in points]
    for point, (here, there) in zip(points, _legs(knots), strict=True):
        if abs(there - here) < CLOSEST_POINTS_M:
            raise BadTrack(f"the road has two points on top of each other at {point}; delete one")
    length = sum(abs(there - here) for here, there in _legs(knots))
    if not SHORTEST_M <= length <= LONGEST_M:
        raise BadTrack(f"the road is {length:.0f} m long, but must be {SHORTEST_M} to {LONGEST_M} m")
    loop = _evened([place for index in range(len(knots)) for place in _curve(knots, index)])
    for _ in range(
        _SMOOTHING_PASSES
    ):  # The spline's curvature jumps at each knot, and a driver would feel it.
        loop = [(loop[index - 1] + 2 * here + there) / 4 for index, (here, there) in enumerate(_legs(loop))]
    return _evened(loop)


def open_curve(lead_in: list[complex], knots: list[complex], lead_out: list[complex]) -> list[complex]:
    """A smooth line from one run of places to another, through all the knots but the first and the last."""
    if any(abs(there - here) < CLOSEST_POINTS_M for here, there in pairwise(knots)):
        raise BadTrack("has two points on top of each other; delete one")
    curve = [place for index in range(1, len(knots) - 2) for place in _curve(knots, index)]
    line = [*lead_in, *curve, knots[-2], *lead_out]
    length = length_of(line)
    steps = round(length / STEP_M)
    line = places_on(line, [length * step / steps for step in range(steps + 1)])
    for _ in range(_LANE_SMOOTHING_PASSES):
        line[2:-2] = [(line[i - 1] + 2 * line[i] + line[i + 1]) / 4 for i in range(2, len(line) - 2)]
    return line


def length_of(line: list[complex]) -> float:
    return sum(abs(there - here) for here, there in pairwise(line))


def places_on(line: list[complex], distances: list[float]) -> list[complex]:
    """The places that lie so far from its start."""
    marks = _marks(line)
    places = []
    for distance in distances:
        leg = min(bisect_right(marks, distance), len(line) - 1) - 1
        here, there = line[leg : leg + 2]
        places.append(here + (there - here) * (distance - marks[leg]) / (marks[leg + 1] - marks[leg]))
    return places


def _marks(line: list[complex]) -> list[float]:
    return [0.0, *accumulate(abs(there - here) for here, there in pairwise(line))]


def _legs(loop: list[complex]) -> list[tuple[complex, complex]]:
    return list(pairwise([*loop, loop[0]]))


def _curve(knots: list[complex], index: int) -> list[complex]:
    """The centripetal Catmull-Rom curve from one knot to the next, which never loops or overshoots."""
    before, start, end, after = (knots[(index + offset) % len(knots)] for offset in (-1, 0, 1, 2))
    first, middle, last = (math.sqrt(abs(leg)) for leg in (start - before, end - start, after - end))
    leaving = end - start + middle * ((start - before) / first - (end - before) / (first + middle))
    arriving = end - start + middle * ((after - end) / last - (after - start) / (middle + last))
    cubic = 2 * (start - end) + leaving + arriving
    square = 3 * (end - start) - 2 * leaving - arriving
    count = math.ceil(abs(end - start) / STEP_M * 2)
    return [((cubic * t + square) * t + leaving) * t + start for t in (step / count for step in range(count))]


def _evened(loop: list[complex]) -> list[complex]:
    line = [*loop, loop[0]]
    length = _marks(line)[-1]
    count = round(length / STEP_M)
    return places_on(line, [length * step / count for step in range(count)])
