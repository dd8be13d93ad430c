"""A way round a track: a loop of nodes between two walls.

A place on it is `along` (nodes from the start line) and `across` (metres left of the middle).
A car remembers its node, so where the road crosses itself there is no doubt which level it is on.
"""

import cmath
import math
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

KERB_M = 1.0
"""A car this far over the edge of the tarmac still has its grip."""
SHORTCUT_HALF_WIDTH_M = 5.5
_LEVELLING_M = 8.0
"""Within this of the main road's wall, a shortcut comes to that road's height."""


class Node(NamedTuple):
    x: float
    y: float
    z: float
    dx: float
    """With dy, the unit vector in which the road runs."""
    dy: float
    bend: float
    """One over the radius in metres; above zero to the left."""


class Spot(NamedTuple):
    x: float
    y: float
    z: float
    heading: float


def node_between(before: complex, here: complex, after: complex, z: float, step_m: float) -> Node:
    way = cmath.rect(1, cmath.phase(after - before))
    bend = cmath.phase((after - here) * (here - before).conjugate()) / step_m
    return Node(here.real, here.imag, z, way.real, way.imag, bend)


class Road:
    def __init__(self, count: int, step_m: float, road_m: float, wall_m: float) -> None:
        self.count, self.step_m = count, step_m
        self.road_m = road_m
        """From the middle to the kerb."""
        self.wall_m = wall_m
        """From the middle to the wall."""
        self.nodes: list[Node] = []
        self.slopes: list[float] = []
        """At each node, the metres by which hills lift the road in one metre."""

    def locate(self, x: float, y: float, node: int) -> tuple[int, float, float, float]:
        """Follows the road from `node` to a point. Gives its node, part of a step, across and height."""
        nodes, count = self.nodes, self.count
        node %= count
        for _ in range(count):
            x0, y0, z0, dx0, dy0, _ = nodes[node]
            x1, y1, z1, dx1, dy1, _ = nodes[node + 1 - count]
            past, short = (x - x0) * dx0 + (y - y0) * dy0, (x1 - x) * dx1 + (y1 - y) * dy1
            if past < 0 < short:
                node = (node - 1) % count
            elif short <= 0 <= past:
                node = (node + 1) % count
            else:
                break
        part = past / (past + short) if past >= 0 < short else 0.0
        across = ((y - y0) * dx0 - (x - x0) * dy0) * (1 - part) + ((y - y1) * dx1 - (x - x1) * dy1) * part
        return node, part, across, z0 + (z1 - z0) * part

    def spot(self, along: float, across: float = 0.0) -> Spot:
        """The place on the ground there, facing the way that the road runs."""
        node, part = divmod(along, 1)
        here, there = self.nodes[int(node) % self.count], self.nodes[int(node + 1) % self.count]
        x, y, z, dx, dy, _ = (a + (b - a) * part for a, b in zip(here, there, strict=True))
        return Spot(x - dy * across, y + dx * across, z, math.atan2(dy, dx))

    def onward(self, along: float, metres: float) -> float:
        """The `along` that lies so much further on."""
        return along + metres / self.step_m

    def lead(self, along: float, other: float) -> float:
        """How many nodes `along` is ahead of `other`, the shorter way round."""
        return (along - other + self.count / 2) % self.count - self.count / 2

    def way(self, node: int, heading: float) -> int:
        """1 if the heading runs with the road at that node, and -1 if against it."""
        _, _, _, dx, dy, _ = self.nodes[node % self.count]
        return 1 if dx * math.cos(heading) + dy * math.sin(heading) >= 0 else -1


class Shortcut(Road):
    """The whole way round for a car that takes a dirt lane between the nodes `leaves` and `joins`.

    The lane has as many nodes as the stretch that it cuts off, closer together. So a node's number tells how
    far a car has come whichever way it went, and nothing about shortcuts need go on the wire.
    """

    def __init__(self, main: Road, leaves: int, lane: list[Node], slopes: list[float]) -> None:
        super().__init__(main.count, main.step_m, SHORTCUT_HALF_WIDTH_M, SHORTCUT_HALF_WIDTH_M)
        self.main, self.leaves, self.joins = main, leaves, leaves + len(lane) - 1
        self.nodes = main.nodes[:leaves] + lane + main.nodes[self.joins + 1 :]
        self.slopes = main.slopes[:leaves] + slopes + main.slopes[self.joins + 1 :]
        steps = [math.hypot(b.x - a.x, b.y - a.y) for a, b in pairwise([*self.nodes, self.nodes[0]])]
        self.least_step_m: float = min(steps)
        self._metres: list[float] = [0.0, *accumulate(steps)]

    def holds(self, x: float, y: float, node: int) -> bool:
        """Whether a point is the lane's. In a mouth, that is off the tarmac and further from its fence."""
        off_main = abs(self.main.locate(x, y, node)[2])
        if off_main <= self.main.road_m + KERB_M:
            return False
        found, _, across, _ = super().locate(x, y, node)
        return self.leaves <= found <= self.joins and self.wall_m - abs(across) > self.main.wall_m - off_main

    def locate(self, x: float, y: float, node: int) -> tuple[int, float, float, float]:
        node, part, across, z = super().locate(x, y, node)
        _, _, off_main, main_z = self.main.locate(x, y, node)
        apart = max(0.0, min(1.0, (abs(off_main) - self.main.wall_m) / _LEVELLING_M))
        return node, part, across, main_z + (z - main_z) * apart

    def onward(self, along: float, metres: float) -> float:
        marks, node = self._metres, int(along // 1) % self.count
        goal = (marks[node] + (marks[node + 1] - marks[node]) * (along % 1) + metres) % marks[-1]
        node = min(bisect_right(marks, goal), self.count) - 1
        return node + (goal - marks[node]) / (marks[node + 1] - marks[node])
