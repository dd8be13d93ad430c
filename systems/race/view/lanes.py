"""The meshes of a shortcut: its dirt, its fences, and the arch over its way in."""

from collections.abc import Iterator
from itertools import pairwise

from systems.race.road import Shortcut
from systems.race.view.palettes import DARK, SHORTCUT, WHITE, Palette, shaded
from systems.view.space.mesh import Mesh, Point, box, polygon

STEP_M, FAR_STRIDE = 3.0, 3
LIFT_M = 0.04
FENCE_M = 1.0
RUTS = ((-1, 1.0), (-0.5, 0.86), (-0.25, 1.0), (0.25, 0.86), (0.5, 1.0), (1, 0.0))
"""Where each stripe of dirt begins, as a part of the half width, and how light it is."""
FAR_RUTS = ((-1, 0.96), (1, 0.0))


def lane_meshes(lane: Shortcut, kerb_m: float, palette: Palette, *, far: bool) -> Iterator[tuple[int, Mesh]]:
    """Short pieces, each with the node that it begins at. `kerb_m` is where the main road's kerb ends.

    Seen from `far`, it has no ruts, and longer steps between its mouths.
    """
    main, half = lane.main, lane.wall_m
    alongs = [float(lane.leaves)]
    while lane.leaves < (along := lane.onward(alongs[-1], STEP_M)) < lane.joins:
        alongs.append(along)

    def off_main(along: float, across: float) -> float:
        return main.locate(*lane.spot(along, across)[:2], int(along))[2]

    def at(along: float, across: float, up: float = LIFT_M) -> Point:
        x, y, _, _ = lane.spot(along, across)
        return x, y, lane.locate(x, y, int(along))[3] + up

    def dirt(along: float, across: float) -> Point:
        """It stops at the kerb."""
        node, part, off, _ = main.locate(*lane.spot(along, across)[:2], int(along))
        if abs(off) > kerb_m:
            return at(along, across)
        mouth = apart[0] if along < (apart[0] + apart[-1]) / 2 else apart[-1]
        x, y, z, _ = main.spot(node + part, kerb_m if off_main(mouth, 0) > 0 else -kerb_m)
        return x, y, z + LIFT_M

    apart = [along for along in alongs if abs(off_main(along, 0)) > main.wall_m + half] or alongs[-1:]
    if far:
        skipped = {along for index, along in enumerate(apart[:-1]) if index % FAR_STRIDE}
        alongs = [along for along in alongs if along not in skipped]
    for index, (start, end) in enumerate(pairwise(alongs)):
        parts = []
        for (right, light), (left, _) in pairwise(FAR_RUTS if far else RUTS):
            corners = [dirt(start, right * half), dirt(end, right * half), dirt(end, left * half)]
            colour = shaded(palette.dirt, light * (1 if index // 2 % 2 else 0.95))
            parts.append(polygon([*corners, dirt(start, left * half)], colour))
        for edge in (-half, half):
            if abs(off_main((start + end) / 2, edge)) > main.wall_m:
                foot, top = [at(start, edge), at(end, edge)], [at(a, edge, FENCE_M) for a in (end, start)]
                bank = [at(along, edge * 1.6, -3) for along in (start, end)]
                fence = polygon(foot + top, SHORTCUT if index % 2 else WHITE).glowing(palette.neon)
                parts += fence, polygon(bank + top, palette.ground).moved(z=-FENCE_M)
        if start == apart[0]:
            parts.append(_arch(half).turned(lane.spot(start).heading).moved(*at(start, 0, 0)))
        yield int(start), Mesh.join(parts)


def _arch(half: float) -> Mesh:
    posts = [box(0.5, 0.5, 7.2, DARK).moved(y=side * (half + 0.3)) for side in (-1, 1)]
    arrows = [
        polygon([(-0.3, y - 1.1, 5.5), (-0.3, y + 1.1, 5.5), (-0.3, y, 6.9)], WHITE) for y in (-3.2, 0, 3.2)
    ]
    return Mesh.join(
        [*posts, Mesh.join([box(0.4, 2 * half, 2, SHORTCUT).moved(z=5.2), *arrows]).glowing(0.8)]
    )
