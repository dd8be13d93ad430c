"""A track from above, in strokes."""

import math
from itertools import pairwise

from systems.race.road import Road
from systems.race.track import DECK_M, Track
from systems.race.view.palettes import SHORTCUT
from systems.view import theme
from systems.view.labels import Group

STROKES, LANE_STROKES = 64, 10
ROAD_WIDTH, EDGE_WIDTH = 5, 10
LANE_WIDTH, LANE_EDGE_WIDTH = 3, 7
HAZARD_SIZE = 8

Place = tuple[float, float]


class TrackOutline:
    """As large as fits the box. It stands in the middle, or with `lean` 1 in the bottom right corner."""

    def __init__(
        self, marks: Group, track: Track, box: tuple[float, float, float, float], lean: float = 0
    ) -> None:
        self._marks, (left, bottom, width, height) = marks, box
        xs, ys = zip(*(node[:2] for road in (track, *track.shortcuts) for node in road.nodes), strict=True)
        across, up = max(xs) - min(xs), max(ys) - min(ys)
        self._scale = scale = min(width / across, height / up)
        self._left = left + (width - across * scale) * (1 + lean) / 2 - min(xs) * scale
        self._bottom = bottom + (height - up * scale) * (1 - lean) / 2 - min(ys) * scale
        for lane in track.shortcuts:
            steps = range(LANE_STROKES + 1)
            legs = list(pairwise(lane.leaves + (lane.joins - lane.leaves) * n / LANE_STROKES for n in steps))
            self._trace(lane, legs, LANE_EDGE_WIDTH, theme.INK)
            self._trace(lane, legs, LANE_WIDTH, SHORTCUT)
        legs = list(pairwise(track.count * index / STROKES for index in range(STROKES + 1)))
        lifts = {leg: sum(track.lift(round(along)) for along in leg) for leg in legs}
        # A bridge's deck is outlined again, over the road below it.
        for edged_above, filled_above in ((-1, -1), (2 * DECK_M - 1, 3)):
            self._trace(track, [leg for leg in legs if lifts[leg] > edged_above], EDGE_WIDTH, theme.INK)
            self._trace(track, [leg for leg in legs if lifts[leg] > filled_above], ROAD_WIDTH, theme.PAPER)
        one, other = (self.place(*track.spot(0, side / scale)[:2]) for side in (7, -7))
        self._stroke(one, other, 4, theme.DANGER)
        for hazard in track.course.hazards:
            x, y = (middle - HAZARD_SIZE / 2 for middle in self.place(*hazard.patch.middle))
            marks.plate(x, y, HAZARD_SIZE, HAZARD_SIZE, theme.WARNING, 1, 1.5, theme.INK).angle = 45

    def place(self, x: float, y: float) -> Place:
        return self._left + x * self._scale, self._bottom + y * self._scale

    def _trace(self, road: Road, legs: list[tuple[float, float]], width: float, colour: theme.Colour) -> None:
        for start, end in legs:
            self._stroke(self.place(*road.spot(start)[:2]), self.place(*road.spot(end)[:2]), width, colour)

    def _stroke(self, start: Place, end: Place, width: float, colour: theme.Colour) -> None:
        length, x, y = math.dist(start, end) + width, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        plate = self._marks.plate(x - length / 2, y - width / 2, length, width, colour, width)
        plate.angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
