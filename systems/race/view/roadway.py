"""The meshes of the road itself: tarmac, kerbs, walls, bridges, strips and gates."""

from collections.abc import Iterator, Sequence

from systems.race.track import JUMP_HEIGHTS_M, STRIP_HALF_WIDTH_M, STRIP_NODES, Track
from systems.race.view.palettes import BOOST, CONCRETE, DARK, HAZARD, WHITE, Palette, shaded
from systems.race.view.terrain import Terrain
from systems.view.space.mesh import Colour, Mesh, Point, box, polygon

WALL_HEIGHT_M = 1.1
WALL_THICKNESS_M = 0.5
KERB_WIDTH_M = 1.3
DECK_THICKNESS_M = 1.2
PAINT_LIFT_M = 0.03
TWIST_M2 = 20
FAR_STRIDE = 3
EMBANKMENT_M = 4.0
GAP_STEPS = 4

Edge = tuple[float, float]
"""A line that runs along the road: how far left of the middle, and how far above the surface."""


class Roadway:
    def __init__(self, track: Track, palette: Palette, terrain: Terrain) -> None:
        self._track, self._palette, self._terrain = track, palette, terrain
        self._ramps = {
            (lip - back) % track.count for lip in track.jumps for back in range(len(JUMP_HEIGHTS_M) + 1)
        }
        self._corners: list[tuple[Point, Point, Point]] = []
        self._colours: list[Colour] = []
        self._glows: list[float] = []

    def stretch(self, nodes: range, *, far: bool) -> Mesh:
        """The road over these nodes. Seen from `far`, it has longer steps and no paint."""
        self._corners, self._colours, self._glows = [], [], []
        stride = FAR_STRIDE if far else 1
        for node in nodes[::stride]:
            self._segment(node, min(node + stride, nodes.stop), far)
        surface = Mesh.of(self._corners, self._colours)
        surface.looks[:, 4] = self._glows
        return Mesh.join([surface, *self._structures(nodes), *(() if far else self._paint(nodes))])

    def _at(self, along: float, edge: Edge) -> Point:
        x, y, z, _ = self._track.spot(along, edge[0])
        if 0 < edge[1] < WALL_HEIGHT_M:  # Paint: a bend on a slope twists the road's faces up through it.
            node = int(along) % self._track.count
            z += abs(self._track.slopes[node] * self._track.nodes[node].bend) * TWIST_M2
        return x, y, max(z + edge[1], -0.3)

    def _band(
        self, start: float, end: float, right: Edge, left: Edge, colour: Colour, glow: float = 0
    ) -> None:
        a, b, c, d = self._at(start, right), self._at(end, right), self._at(end, left), self._at(start, left)
        self._corners += (a, b, c), (a, c, d)
        self._colours += colour, colour
        self._glows += glow, glow

    def _segment(self, node: int, end: int, far: bool) -> None:
        track, palette = self._track, self._palette
        road, wall, outside = track.road_m, track.wall_m, track.wall_m + WALL_THICKNESS_M
        ramp, odd = node in self._ramps, node % 2
        raised = track.lift(node) > 0.05 and not ramp
        shade = 1.0 if far or node // 2 % 2 else 0.95
        tarmac = (HAZARD if odd else DARK) if ramp else shaded(palette.tarmac, shade)
        verge = tarmac if ramp else shaded(CONCRETE if raised else palette.verge, shade)
        barrier = palette.wall if node // FAR_STRIDE % 2 else WHITE
        self._band(node, end, (-road, 0), (road, 0), tarmac)
        for side in (-1, 1):
            kerb, top = side * (road if far else road + KERB_WIDTH_M), (side * outside, WALL_HEIGHT_M)
            self._band(node, end, (kerb, 0), (side * wall, 0), verge)
            for start, stop in self._walled(node, end, side):
                self._band(start, stop, (side * wall, 0), top, barrier, palette.neon)
                if track.ground[node] > 0.05 and not raised:
                    foot = (side * (outside + EMBANKMENT_M), -EMBANKMENT_M)
                    self._band(start, stop, (side * wall, 0), foot, palette.ground)
            if not far:
                self._band(
                    node, end, (side * road, 0), (kerb, 0), palette.kerb if odd else WHITE, palette.neon / 2
                )
            if raised or ramp:
                self._band(node, end, top, (side * outside, -DECK_THICKNESS_M - ramp), CONCRETE)
        if raised:
            self._band(node, end, (-outside, -DECK_THICKNESS_M), (outside, -DECK_THICKNESS_M), CONCRETE)
        if odd and not far and not ramp:
            self._band(node, node + 0.8, (-0.15, PAINT_LIFT_M), (0.15, PAINT_LIFT_M), WHITE)

    def _walled(self, node: int, end: int, side: int) -> list[tuple[float, float]]:
        """The parts of a stretch that have a wall on that side. A shortcut's mouth has none."""
        track = self._track
        if not any(lane.leaves <= end and node <= lane.joins for lane in track.shortcuts):
            return [(node, end)]
        starts = [step / GAP_STEPS for step in range(node * GAP_STEPS, end * GAP_STEPS)]
        middles = [track.spot(start + 0.5 / GAP_STEPS, side * track.wall_m) for start in starts]
        walled = [
            (start, start + 1 / GAP_STEPS)
            for start, (x, y, _, _) in zip(starts, middles, strict=True)
            if track.road_under(x, y, int(start)) is track
        ]
        return [(node, end)] if len(walled) == len(starts) else walled

    def _patch(self, corners: Sequence[tuple[float, float]], colour: Colour, layer: int = 1) -> Mesh:
        """Paint on the road, with its corners as along and across."""
        return polygon([self._at(along, (across, layer * PAINT_LIFT_M)) for along, across in corners], colour)

    def _paint(self, nodes: range) -> Iterator[Mesh]:
        track, half = self._track, STRIP_HALF_WIDTH_M
        for first, middle in track.strips:
            for node in range(first, first + STRIP_NODES):
                if node % track.count in nodes:
                    left, right = middle + half, middle - half
                    pad = [(node, right), (node + 1, right), (node + 1, left), (node, left)]
                    yield self._patch(pad, (20, 70, 200), 2).glowing()
                    for edge in (left, right):
                        arm = [(node, edge), (node + 0.45, edge), (node + 1, middle), (node + 0.55, middle)]
                        yield self._patch(arm, BOOST, 3).glowing()
        if 0 in nodes:
            side = track.road_m / 6
            for row in range(3):
                for column in range(-6, 6):
                    near, far = row * side / track.step_m, (row + 1) * side / track.step_m
                    right, left = column * side, (column + 1) * side
                    square = [(near, right), (far, right), (far, left), (near, left)]
                    yield self._patch(square, WHITE if (row + column) % 2 else DARK, 2)

    def _structures(self, nodes: range) -> Iterator[Mesh]:
        track = self._track
        for node in nodes:
            x, y, z, heading = track.spot(node)
            if node == 0:
                yield self._gantry().turned(heading).moved(x, y, z)
            elif node in track.gates:
                yield self._gate().turned(heading).moved(x, y, z)
            if node % 4 == 0 and track.lift(node) > 2.5:
                for side in (-1, 1):
                    foot = track.spot(node, side * (track.wall_m - 1))
                    if not self._over_road(foot.x, foot.y, z):
                        low = self._terrain.height(foot.x, foot.y) - 0.5
                        yield (
                            box(1.6, 1.6, z - 1.2 - low, CONCRETE).turned(heading).moved(foot.x, foot.y, low)
                        )

    def _over_road(self, x: float, y: float, z: float) -> bool:
        reach = (self._track.wall_m + 2) ** 2
        return any(
            z - node.z > 2.5 and (node.x - x) ** 2 + (node.y - y) ** 2 < reach for node in self._track.nodes
        )

    def _posts(self, side: float, height: float, colour: Colour) -> Mesh:
        post = box(side, side, height + 3, colour).moved(z=-3)
        return post.moved(y=self._track.wall_m + 1) + post.moved(y=-self._track.wall_m - 1)

    def _gantry(self) -> Mesh:
        span = 2 * self._track.wall_m + 2
        side = span / 24
        squares = [
            polygon(
                [
                    (-0.45, (column + dy) * side, 7.2 + (row + dz) * side)
                    for dy, dz in ((0, 0), (1, 0), (1, 1), (0, 1))
                ],
                WHITE if (row + column) % 2 else DARK,
            ).glowing(0.6)
            for row in range(2)
            for column in range(-12, 12)
        ]
        beam = box(0.8, span, 2 * side + 0.6, self._palette.kerb).moved(z=6.9)
        return Mesh.join([self._posts(1.2, 7.8 + 2 * side, self._palette.kerb), beam, *squares])

    def _gate(self) -> Mesh:
        beam = box(0.4, 2 * self._track.wall_m + 2, 0.7, HAZARD).moved(z=6.3).glowing(0.5)
        return self._posts(0.6, 7, WHITE) + beam
