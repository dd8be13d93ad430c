"""The track from above, with a numbered dot for each car."""

from systems.engine.scene import Scene
from systems.race.view.director import Director
from systems.race.view.outline import TrackOutline
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label, Labels, Plate
from systems.view.stage import Stage

SIZE, SPLIT_SIZE = (210, 170), (150, 112)
MARGIN = 22
DOT, OWN_DOT = 15, 21


class Minimap(Hud):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        width, height = SPLIT_SIZE if stage.panes > 1 else SIZE
        self._road = Labels(stage)  # Apart from the dots, so that it is packed only once.
        box = (stage.width - MARGIN - width, MARGIN + 78, width, height)
        self._outline = TrackOutline(self._road, scene.map, box, lean=1)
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
            x, y = map(round, self._outline.place(runners[seat].pose.x, runners[seat].pose.y))
            if x != number.x or y != number.y:
                dot.left, dot.bottom, number.x, number.y = x - dot.width / 2, y - dot.height / 2, x, y
            number.text = str(runners[seat].standing.place or "")

    def draw(self) -> None:
        if self._director.racing:
            self._road.draw()
            super().draw()

    def _dot(self, seat: int, size: int) -> tuple[Plate, Label]:
        dot = self.labels.plate(0, 0, size, size, theme.seat_colour(seat), size, 1.5, theme.INK)
        return dot, self.labels.add("", 0, 0, size * 0.68, theme.INK, align="center")
