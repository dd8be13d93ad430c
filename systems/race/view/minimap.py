"""The track from above, with a numbered dot for each car."""

import math
from itertools import pairwise

from systems.engine.scene import Scene
from systems.race.track import Track
from systems.race.view.director import Director
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label, Labels, Plate
from systems.view.stage import Stage

SIZE, SPLIT_SIZE = (210, 170), (150, 112)
MARGIN = 22
STROKES = 64
ROAD_WIDTH, EDGE_WIDTH = 5, 10
DOT, OWN_DOT = 15, 21


class Minimap(Hud):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        track: Track = scene.map
        width, height = SPLIT_SIZE if stage.panes > 1 else SIZE
        xs, ys = [node.x for node in track.nodes], [node.y for node in track.nodes]
        self._scale = min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)))
        self._left = stage.width - MARGIN - max(xs) * self._scale
        self._bottom = MARGIN + 78 - min(ys) * self._scale
        self._road = Labels(stage)  # Apart from the dots, so that it is packed only once.
        self._draw_road(track)
        self._dots: dict[int, tuple[Plate, Label]] = {}
        self._seats: list[int] = []

    def update(self, seconds: float) -> None:
        runners, own = self._pack.runners, self._pack.followed
        seats = sorted(runners, key=lambda seat: runners[seat] is own)
        if seats != self._seats:
            self._seats = seats
            self.labels.clear()
            self._dots = {seat: self._dot(seat, OWN_DOT if runners[seat] is own else DOT) for seat in seats}
        for seat, (dot, number) in self._dots.items():
            x, y = map(round, self._on_map(runners[seat].pose.x, runners[seat].pose.y))
            if x != number.x or y != number.y:
                dot.left, dot.bottom, number.x, number.y = x - dot.width / 2, y - dot.height / 2, x, y
            number.text = str(runners[seat].standing.place or "")

    def draw(self) -> None:
        if self._director.racing:
            self._road.draw()
            super().draw()

    def _on_map(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * self._scale, self._bottom + y * self._scale

    def _dot(self, seat: int, size: int) -> tuple[Plate, Label]:
        dot = self.labels.plate(0, 0, size, size, theme.seat_colour(seat), size, 1.5, theme.INK)
        return dot, self.labels.add("", 0, 0, size * 0.68, theme.INK, align="center")

    def _draw_road(self, track: Track) -> None:
        spots = [track.spot(track.count * index / STROKES) for index in range(STROKES + 1)]
        strokes = [(self._on_map(a.x, a.y), self._on_map(b.x, b.y), a.z + b.z) for a, b in pairwise(spots)]
        # A bridge's deck is outlined again, over the road below it.
        for edged_above, filled_above in ((-1, -1), (13, 3)):
            for lowest, width, colour in (
                (edged_above, EDGE_WIDTH, theme.INK),
                (filled_above, ROAD_WIDTH, theme.PAPER),
            ):
                for start, end, heights in strokes:
                    if heights > lowest:
                        self._stroke(start, end, width, colour)
        left, right = (self._on_map(*track.spot(0, side / self._scale)[:2]) for side in (7, -7))
        self._stroke(left, right, 4, theme.DANGER)

    def _stroke(
        self, start: tuple[float, float], end: tuple[float, float], width: float, colour: theme.Colour
    ) -> None:
        length, x, y = math.dist(start, end) + width, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        plate = self._road.plate(x - length / 2, y - width / 2, length, width, colour, width)
        plate.angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
