"""A course worked out for racing: a loop of evenly spaced nodes, and what lies along it.

A place on the track is `along` (nodes from the start line) and `across` (metres left of the middle).
A car remembers its node, so where the road crosses itself there is no doubt which level it is on.
"""

import cmath
import math
from collections import defaultdict
from typing import NamedTuple

from systems.race.centreline import centreline
from systems.race.course import BadTrack, Bridge, Course, Kind, Point

DECK_M = 7.0
"""The height of a bridge."""
HEADROOM_M = 5.0
RAMP_NODES = 18
JUMP_HEIGHTS_M = (0.5, 1.1, 1.8)
STRIP_NODES = 3
STRIP_HALF_WIDTH_M = 2.2
FEWEST_CHECKPOINTS, MOST_CHECKPOINTS = 2, 20
MOST_CRATE_ROWS, MOST_JUMPS, MOST_STRIPS = 10, 20, 40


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


class Track:
    """Refuses, with the cause and the place, a course that cannot be raced."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.road_m = course.width_m / 2
        """From the middle to the kerb."""
        self.wall_m = self.road_m + course.verge_m
        """From the middle to the wall."""
        self._loop = centreline(course.points)
        self.count = len(self._loop)
        self.step_m = abs(self._loop[1] - self._loop[0])
        starts = self._marked(Kind.START, 1, 1)
        self._loop = self._loop[starts[0] :] + self._loop[: starts[0]]
        self.gates = [*self._marked(Kind.CHECKPOINT, FEWEST_CHECKPOINTS, MOST_CHECKPOINTS), self.count]
        """The nodes to pass in order in one lap. The last is the finish line."""
        self.jumps = self._marked(Kind.JUMP, 0, MOST_JUMPS)
        self.crate_rows = self._marked(Kind.CRATES, 0, MOST_CRATE_ROWS)
        self.nodes = self._lay_nodes()
        self.strips = [self._strip(point) for point in self._points(Kind.BOOST, 0, MOST_STRIPS)]
        """Each boost strip's first node, and how far across its middle is."""
        self.strips_at: list[tuple[float, ...]] = [()] * self.count
        for first, across in self.strips:
            for node in range(first, first + STRIP_NODES):
                self.strips_at[node % self.count] += (across,)
        self._check_gates()
        self._check_bends()
        self._check_crossings()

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

    def lead(self, along: float, other: float) -> float:
        """How many nodes `along` is ahead of `other`, the shorter way round."""
        return (along - other + self.count / 2) % self.count - self.count / 2

    def way(self, node: int, heading: float) -> int:
        """1 if the heading runs with the road at that node, and -1 if against it."""
        _, _, _, dx, dy, _ = self.nodes[node % self.count]
        return 1 if dx * math.cos(heading) + dy * math.sin(heading) >= 0 else -1

    def _node_under(self, point: Point, name: str) -> int:
        place = complex(*point)
        gaps = [abs(node - place) for node in self._loop]
        nearest = gaps.index(min(gaps))
        if gaps[nearest] > self.wall_m:
            raise BadTrack(f"the {name} at {point} is not on the road")
        reach = 3 * self.wall_m / self.step_m
        if any(gap < self.road_m and abs(self.lead(node, nearest)) > reach for node, gap in enumerate(gaps)):
            raise BadTrack(f"the {name} at {point} is on two roads at once; move it clear of the crossing")
        return nearest

    def _marked(self, kind: Kind, fewest: int, most: int) -> list[int]:
        return sorted(
            self._node_under(point, kind.name.lower()) for point in self._points(kind, fewest, most)
        )

    def _points(self, kind: Kind, fewest: int, most: int) -> list[Point]:
        name = kind.name.lower()
        points = [mark.point for mark in self.course.marks if mark.kind is kind]
        if not fewest <= len(points) <= most:
            wanted = f"{fewest} to {most} objects" if fewest < most else "one object"
            raise BadTrack(f"the map needs {wanted} of class {name}, but has {len(points)}")
        return points

    def _strip(self, point: Point) -> tuple[int, float]:
        node, _, across, _ = self.locate(*point, self._node_under(point, "boost"))
        room = self.road_m - STRIP_HALF_WIDTH_M
        return (node - STRIP_NODES // 2) % self.count, max(-room, min(room, across))

    def _lay_nodes(self) -> list[Node]:
        heights = [0.0] * self.count
        for bridge in self.course.bridges:
            heights = list(map(max, heights, self._bridge_heights(bridge)))
        kicks = [0.0] * self.count
        for lip in self.jumps:
            for node, height in enumerate(JUMP_HEIGHTS_M, lip + 1 - len(JUMP_HEIGHTS_M)):
                kicks[node] = max(kicks[node], height)
        nodes = []
        for index, here in enumerate(self._loop):
            before, after = self._loop[index - 1], self._loop[index + 1 - self.count]
            way = cmath.rect(1, cmath.phase(after - before))
            bend = cmath.phase((after - here) * (here - before).conjugate()) / self.step_m
            nodes.append(Node(here.real, here.imag, heights[index] + kicks[index], way.real, way.imag, bend))
        return nodes

    def _bridge_heights(self, bridge: Bridge) -> list[float]:
        one, other = (self._node_under(end, "bridge's end") for end in bridge)
        half = self.lead(other, one) / 2
        beyond = (abs(self.lead(node, one + half)) - abs(half) for node in range(self.count))
        rises = (max(0.0, min(1.0, 1 - nodes / RAMP_NODES)) for nodes in beyond)
        return [DECK_M * rise * rise * (3 - 2 * rise) for rise in rises]

    def _check_gates(self) -> None:
        for before, gate in zip([0, *self.gates], self.gates, strict=False):
            if gate - before < 2:
                place = Point(*self.nodes[before][:2])
                raise BadTrack(f"the checkpoint at {place} is on top of another, or of the start")

    def _check_bends(self) -> None:
        """The inner wall of a bend must not fold over itself."""
        tightest = max(self.nodes, key=lambda node: abs(node.bend))
        if abs(tightest.bend) * (self.wall_m + 1) > 1:
            raise BadTrack(
                f"the bend at {Point(tightest.x, tightest.y)} has a radius of "
                f"{1 / abs(tightest.bend):.0f} m, but a road this wide needs {self.wall_m + 1:.0f} m"
            )

    def _check_crossings(self) -> None:
        width = 2 * self.wall_m
        same_stretch = width * math.pi / 2 / self.step_m + 1
        squares: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for index, node in enumerate(self.nodes):
            column, row = int(node.x // width), int(node.y // width)
            near = (other for i in (-1, 0, 1) for j in (-1, 0, 1) for other in squares[column + i, row + j])
            for other in near:
                if (
                    abs(self.lead(index, other)) > same_stretch
                    and abs(self._loop[index] - self._loop[other]) < width
                    and abs(node.z - self.nodes[other].z) < HEADROOM_M
                ):
                    raise BadTrack(
                        f"the road runs into itself at {Point(node.x, node.y)}; "
                        "move it apart, or carry one part over on a bridge that spans the other"
                    )
            squares[column, row].append(index)
