"""The meshes of the hazards that lie on the road, and of the signs that warn of them."""

import cmath
import math
from collections.abc import Iterator

from systems.race.course import Danger, Hazard
from systems.race.track import Track
from systems.race.view.palettes import DARK, HAZARD, LAVA
from systems.view.space.mesh import Mesh, Point, box, loft, polygon

SIDES = 14
LIFT_M = 0.1
SIGN_BEFORE_M = 45
RINGS = {
    Danger.OIL: ((1.05, (214, 90, 255), 0.8), (0.92, (60, 220, 220), 0.6), (0.8, (10, 8, 18), 0.0)),
    Danger.MUD: ((1.1, (150, 108, 62), 0.0), (0.88, (92, 60, 32), 0.0), (0.45, (110, 78, 46), 0.3)),
    Danger.GEYSER: (
        (1.15, HAZARD, 0.7),
        (1.0, (26, 18, 20), 0.0),
        (0.7, LAVA, 1.0),
        (0.3, (255, 214, 90), 1.0),
    ),
}
"""From the outside in: each one's radius as a part of the hazard's, its colour and its glow."""


def hazard_meshes(track: Track) -> Iterator[tuple[int, Mesh]]:
    """Each with the node that it stands at."""
    for hazard, node in zip(track.course.hazards, track.hazard_nodes, strict=True):
        looks = RINGS[hazard.danger]
        rings = [_ring(track, hazard, node, part) for part in (*(part for part, _, _ in looks), 0)]
        for index, (_, colour, glow) in enumerate(looks):
            yield node, loft(rings[index : index + 2], colour, caps=False).mottled(0.08).glowing(glow)
        road = track.road_under(*hazard.patch.middle, node)
        along, side = road.onward(node, -SIGN_BEFORE_M), road.locate(*hazard.patch.middle, node)[2]
        x, y, z, heading = road.spot(along, math.copysign(road.wall_m + 0.6, side))
        yield int(along) % track.count, _sign().turned(heading).moved(x, y, z)


def _ring(track: Track, hazard: Hazard, node: int, part: float) -> list[Point]:
    middle, length_m, width_m, turn = hazard.patch
    corners = []
    for side in range(SIDES):
        out = cmath.rect(part * (1 + 0.06 * math.sin(side * 2.7)), math.tau * side / SIDES)
        place = complex(*middle) + complex(out.real * length_m, out.imag * width_m) * cmath.rect(1, turn)
        corners.append((place.real, place.imag, track.find(place.real, place.imag, node)[3] + LIFT_M))
    return corners


def _sign() -> Mesh:
    board = polygon([(-0.2, -1.7, 2.4), (-0.2, 1.7, 2.4), (-0.2, 0, 5.4)], HAZARD).glowing(0.9)
    marks = [
        polygon([(-0.26, -0.17, low), (-0.26, 0.17, low), (-0.26, 0.17, high), (-0.26, -0.17, high)], DARK)
        for low, high in ((2.65, 3.0), (3.2, 4.5))
    ]
    return Mesh.join([box(0.25, 0.25, 3, DARK), board, *marks])
