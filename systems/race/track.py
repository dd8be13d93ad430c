"""A course worked out for racing: the main road, with evenly spaced nodes, and what lies along it."""

import math
from collections import defaultdict

from systems.race.centreline import centreline
from systems.race.course import BadTrack, Bridge, Course, Hazard, Kind, Point
from systems.race.road import Node, Road, Shortcut, node_between
from systems.race.shortcuts import EASING_NODES, in_mouth, lay_shortcut

DECK_M = 7.0
"""The height of a bridge."""
HEADROOM_M = 5.0
RAMP_NODES = 18
JUMP_HEIGHTS_M = (0.5, 1.1, 1.8)
STRIP_NODES = 3
STRIP_HALF_WIDTH_M = 2.2
FEWEST_CHECKPOINTS, MOST_CHECKPOINTS = 2, 20
MOST_CRATE_ROWS, MOST_JUMPS, MOST_STRIPS = 10, 20, 40
HIGHEST_ROAD_M = 20
"""With a bridge and a jump on top of that, a car's height still fits on the wire."""
STEEPEST_SLOPE = 0.3


class Track(Road):
    """Refuses, with the cause and the place, a course that cannot be raced."""

    def __init__(self, course: Course) -> None:
        loop, road_m = centreline(course.points), course.width_m / 2
        super().__init__(len(loop), abs(loop[1] - loop[0]), road_m, road_m + course.verge_m)
        self.course, self._loop = course, loop
        starts = self._marked(Kind.START, 1, 1)
        self._loop = self._loop[starts[0] :] + self._loop[: starts[0]]
        self.gates = [*self._marked(Kind.CHECKPOINT, FEWEST_CHECKPOINTS, MOST_CHECKPOINTS), self.count]
        """The nodes to pass in order in one lap. The last is the finish line."""
        self.jumps = self._marked(Kind.JUMP, 0, MOST_JUMPS)
        self.crate_rows = self._marked(Kind.CRATES, 0, MOST_CRATE_ROWS)
        self.ground = [course.ground(place.real, place.imag) for place in self._loop]
        """The height of each node, less any bridge or ramp."""
        self.nodes = self._lay_nodes()
        self.slopes = [
            (self.ground[node + 1 - self.count] - self.ground[node - 1]) / (2 * self.step_m)
            for node in range(self.count)
        ]
        self.strips = [self._strip(point) for point in self._points(Kind.BOOST, 0, MOST_STRIPS)]
        """Each boost strip's first node, and how far across its middle is."""
        self.strips_at: list[tuple[float, ...]] = [()] * self.count
        for first, across in self.strips:
            for node in range(first, first + STRIP_NODES):
                self.strips_at[node % self.count] += (across,)
        self._check_gates()
        self._check_bends()
        self._check_crossings()
        self._check_slopes(self)
        self.shortcuts: list[Shortcut] = []
        self._shortcut_at: list[Shortcut | None] = [None] * self.count
        for points in course.shortcuts:
            self._add_shortcut(points)
        self.hazards_at: list[tuple[Hazard, ...]] = [()] * self.count
        """Those that a car at each node may be on."""
        self.hazard_nodes = [self._add_hazard(hazard) for hazard in course.hazards]

    def road_under(self, x: float, y: float, node: int) -> Road:
        """The main road, unless the point is on a shortcut that cuts off that node."""
        shortcut = self._shortcut_at[node % self.count]
        return shortcut if shortcut is not None and shortcut.holds(x, y, node) else self

    def find(self, x: float, y: float, node: int) -> tuple[int, float, float, float]:
        """As `locate`, on whichever road the point is."""
        return self.road_under(x, y, node).locate(x, y, node)

    def lift(self, node: int) -> float:
        """How far a bridge or a ramp holds the road above the ground."""
        return self.nodes[node % self.count].z - self.ground[node % self.count]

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
            z = self.ground[index] + heights[index] + kicks[index]
            nodes.append(node_between(before, here, after, z, self.step_m))
        return nodes

    def _bridge_heights(self, bridge: Bridge) -> list[float]:
        one, other = (self._node_under(end, "bridge's end") for end in bridge)
        half = self.lead(other, one) / 2
        beyond = (abs(self.lead(node, one + half)) - abs(half) for node in range(self.count))
        rises = (max(0.0, min(1.0, 1 - nodes / RAMP_NODES)) for nodes in beyond)
        return [DECK_M * rise * rise * (3 - 2 * rise) for rise in rises]

    def _add_shortcut(self, points: tuple[Point, ...]) -> None:
        one, other = (
            self._node_under(points[0], "shortcut's end"),
            self._node_under(points[-1], "shortcut's end"),
        )
        leaves, joins = min(one, other) - EASING_NODES, max(one, other) + EASING_NODES
        through = list(points[1:-1]) if one < other else list(points[-2:0:-1])
        try:
            if any(leaves <= gate <= joins for gate in [0, *self.gates]):
                raise BadTrack(
                    "cuts off a checkpoint or the start, or ends beside one; move that clear of it"
                )
            if any(self._shortcut_at[node] is not None for node in range(leaves, joins + 1)):
                raise BadTrack("cuts off some of the same road as another")
            shortcut = lay_shortcut(self, leaves, joins, through, self.course.ground)
            self._check_lane(shortcut)
        except BadTrack as error:
            raise BadTrack(f"the shortcut at {points[0]} {error}") from None
        self._check_slopes(shortcut)
        self.shortcuts.append(shortcut)
        for node in range(leaves, joins + 1):
            self._shortcut_at[node] = shortcut

    def _check_lane(self, shortcut: Shortcut) -> None:
        reach_m = self.wall_m + shortcut.wall_m
        margin = math.ceil(reach_m / self.step_m) + 1
        middle, half = (shortcut.leaves + shortcut.joins) / 2, (shortcut.joins - shortcut.leaves) / 2
        others = [node for n, node in enumerate(self.nodes) if abs(self.lead(n, middle)) > half + margin]
        others += [
            node for each in self.shortcuts for node in each.nodes[each.leaves + margin : each.joins - margin]
        ]
        cut_off = self.nodes[shortcut.leaves : shortcut.joins + 1]
        for index in range(shortcut.leaves, shortcut.joins + 1):
            x, y, z, _, _, _ = shortcut.nodes[index]
            mouth = in_mouth(self, complex(x, y), index)
            if mouth and self.lift(self.locate(x, y, index)[0]) > 0.01:
                raise BadTrack(f"meets the road on a bridge or a ramp, at {Point(x, y)}")
            for node in others if mouth else others + cut_off:
                if (
                    abs(node.x - x) < reach_m
                    and math.hypot(node.x - x, node.y - y) < reach_m - 1
                    and abs(node.z - z) < HEADROOM_M
                ):
                    raise BadTrack(f"runs into another road at {Point(x, y)}")

    def _add_hazard(self, hazard: Hazard) -> int:
        """Gives the node that its middle is nearest."""
        middle, length_m, width_m, _ = hazard.patch
        reach_m, home = max(length_m, width_m) + self.wall_m + self.step_m, -1
        near: set[int] = set()
        for shortcut in self.shortcuts:
            for node in range(shortcut.leaves, shortcut.joins + 1):
                gap_m = math.hypot(shortcut.nodes[node].x - middle.x, shortcut.nodes[node].y - middle.y)
                if gap_m < reach_m:
                    near.add(node)
                if gap_m < shortcut.wall_m + 1:
                    home = node
        if home < 0:
            home = self._node_under(middle, hazard.danger.name.lower())
        span = math.ceil(reach_m / self.step_m)
        for node in near | {each % self.count for each in range(home - span, home + span + 1)}:
            self.hazards_at[node] += (hazard,)
        return home

    def _check_slopes(self, road: Road) -> None:
        for index, node in enumerate(road.nodes):
            height_m, slope = node.z - self.lift(index) * (node == self.nodes[index]), abs(road.slopes[index])
            if height_m > HIGHEST_ROAD_M:
                raise BadTrack(
                    f"the road climbs past {HIGHEST_ROAD_M} m at {Point(node.x, node.y)}; lower the hill"
                )
            if slope > STEEPEST_SLOPE:
                raise BadTrack(
                    f"the road is steeper than {STEEPEST_SLOPE:.0%} at {Point(node.x, node.y)}; "
                    "make the hill there wider or lower"
                )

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
