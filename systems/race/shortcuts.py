"""Lays a dirt lane through the points that a track's author drew."""

import cmath
import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from systems.race.centreline import STEP_M, length_of, open_curve, places_on
from systems.race.course import BadTrack, Point
from systems.race.road import SHORTCUT_HALF_WIDTH_M, Road, Shortcut, node_between

EASING_NODES = 4
"""A lane starts to part from the road this far before its first point, and meets it as far after its last."""
SHORTEST_SHARE = 0.4
"""Of the stretch that it cuts off."""
_KNOT_NODES = 8


def lay_shortcut(
    main: Road, leaves: int, joins: int, through: Sequence[Point], ground: Callable[[float, float], float]
) -> Shortcut:
    """`leaves` and `joins` include the easing. Raises BadTrack with what is wrong with the lane."""
    stretch = [complex(node.x, node.y) for node in main.nodes[leaves : joins + 1]]
    first, last = leaves + EASING_NODES, joins - EASING_NODES
    ends = [complex(*main.spot(n)[:2]) for n in (first - _KNOT_NODES, first, last, last + _KNOT_NODES)]
    knots = [*ends[:2], *(complex(*point) for point in through), *ends[2:]]
    path = open_curve(stretch[:EASING_NODES], knots, stretch[-EASING_NODES:])
    length_m, road_m = length_of(path), length_of(stretch)
    if not SHORTEST_SHARE * road_m <= length_m < road_m:
        raise BadTrack(
            f"is {length_m:.0f} m long and cuts off {road_m:.0f} m of road, "
            f"so it must be {SHORTEST_SHARE * road_m:.0f} to {road_m:.0f} m"
        )
    places = places_on(path, _spacing(length_m, len(stretch) - 1, main.step_m))
    heights = _heights(main, leaves, places, ground)
    lane, slopes = [main.nodes[leaves]], [main.slopes[leaves]]
    for index in range(1, len(places) - 1):
        before, here, after = places[index - 1 : index + 2]
        lane.append(node_between(before, here, after, heights[index], STEP_M))
        slopes.append((heights[index + 1] - heights[index - 1]) / abs(after - before))
    _check_bends(path)
    return Shortcut(main, leaves, [*lane, main.nodes[joins]], [*slopes, main.slopes[joins]])


def in_mouth(main: Road, place: complex, node: int) -> bool:
    """Whether a lane with its middle there overlaps the road."""
    return abs(main.locate(place.real, place.imag, node)[2]) < main.wall_m + SHORTCUT_HALF_WIDTH_M


def _spacing(length_m: float, steps: int, step_m: float) -> list[float]:
    """In the mouths the lane's nodes keep pace with the road's, so a car's node is the same on either."""
    kept = int(length_m / 4 / step_m)
    squeezed = (length_m - 2 * kept * step_m) / (steps - 2 * kept)
    return [
        min(index, kept) * step_m
        + max(0, min(index, steps - kept) - kept) * squeezed
        + max(0, index - steps + kept) * step_m
        for index in range(steps + 1)
    ]


def _heights(
    main: Road, leaves: int, places: list[complex], ground: Callable[[float, float], float]
) -> list[float]:
    """The road's in the mouths. Between them the ground's, tilted to meet both."""
    apart = [index for index, place in enumerate(places) if not in_mouth(main, place, leaves + index)]
    if not apart:
        raise BadTrack("never leaves the road; draw it further from it")
    if len(apart) != apart[-1] - apart[0] + 1:
        raise BadTrack("comes back to the road between its ends; draw it further from it")
    heights = [main.locate(place.real, place.imag, leaves + index)[3] for index, place in enumerate(places)]
    start, end = apart[0] - 1, apart[-1] + 1
    early, late = (heights[index] - ground(places[index].real, places[index].imag) for index in (start, end))
    for index in apart:
        tilt = early + (late - early) * (index - start) / (end - start)
        heights[index] = max(0.0, ground(places[index].real, places[index].imag) + tilt)
    return heights


def _check_bends(path: list[complex]) -> None:
    least_m = SHORTCUT_HALF_WIDTH_M + 3
    for (before, here), (_, after) in pairwise(pairwise(path)):
        turn = abs(cmath.phase((after - here) * (here - before).conjugate()))
        if turn * least_m > abs(after - before) / 2:
            place = Point(here.real, here.imag)
            raise BadTrack(f"bends too sharply at {place}; it needs a radius of {math.ceil(least_m)} m")
