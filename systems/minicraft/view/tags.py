"""The words over the tile: ids and names, gold that was found, and why an act came to nothing."""

from dataclasses import dataclass

from components.minicraft import Direction
from components.players import Player, Score
from systems.engine.scene import Scene
from systems.minicraft.view.board import PANEL_LEFT_PX
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.figures import Figures
from systems.minicraft.view.survey import Survey
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Group, Label, Plate
from systems.view.stage import Stage

ABOVE_FEET_PX = 52
TEXT_SIZE, BADGE_HEIGHT_PX = 14, 18
NAMED_UP_TO = 12
"""In a larger crowd others show their ids alone."""
POP_SECONDS, NOTE_SECONDS = 0.9, 2.0


@dataclass(slots=True)
class Tag:
    marks: Group
    badge: Plate
    number: Label
    name: Label
    name_px: float
    points: int
    placed: tuple[int, int, bool] | None = None


class Tags(Hud):
    reads = (Player, Score)
    shakes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._figures = stage.find(Survey), stage.find(Figures)
        self._controls = stage.find(Controls)
        self._tags: dict[int, Tag] = {}
        self._pops: list[Label] = []
        self._note = self.labels.add("", PANEL_LEFT_PX / 2, 100, 24, align="center", outline=True)
        self._note_seconds = 0.0
        waiting = "Waiting for someone to enter the world"
        self._vacant = self.labels.add(
            waiting, PANEL_LEFT_PX / 2, 380, 34, theme.PAPER, theme.DISPLAY, "center", True
        )
        self.labels.warm("+1", 30, theme.DISPLAY)
        self.labels.warm("0123456789", TEXT_SIZE)

    def update(self, seconds: float) -> None:
        figures = self._figures.figures
        for seat in [seat for seat in self._tags if seat not in figures or self._renamed(seat)]:
            self._tags.pop(seat).marks.clear()
        for seat, figure in figures.items():
            tag = self._tags[seat] = self._tags.get(seat) or self._make(seat)
            self._place(tag, *figure.feet, named=len(figures) <= NAMED_UP_TO or seat == self.scene.seat)
            # A player who faces up must still see the block that their own tag lies over.
            tag.marks.fade(0.3 if seat == self.scene.seat and figure.facing is Direction.UP else 1.0)
            points = self.scene.of(seat, Score).points
            if points > tag.points:
                x, y = figure.feet
                self._pops.append(
                    self.labels.add("+1", x, y + 76, 30, theme.GOLD, theme.DISPLAY, "center", True)
                )
            tag.points = points
        self._float(seconds)
        self._remark(seconds)

    def _renamed(self, seat: int) -> bool:
        return self._tags[seat].name.text != self.scene.of(seat, Player).name

    def _make(self, seat: int) -> Tag:
        marks, colour = self.labels.group(), theme.seat_colour(seat)
        badge = marks.plate(0, 0, 11 + 8 * len(str(seat)), BADGE_HEIGHT_PX, colour, 6, 1.5, theme.INK)
        number = marks.add(str(seat), 0, 0, TEXT_SIZE, theme.INK, align="center")
        name = marks.add(self.scene.of(seat, Player).name, 0, 0, TEXT_SIZE, outline=True)
        return Tag(marks, badge, number, name, name.width + 4, self.scene.of(seat, Score).points)

    def _place(self, tag: Tag, x: int, y: int, named: bool) -> None:
        if tag.placed == (x, y, named):
            return
        tag.placed, tag.name.visible = (x, y, named), named
        width = tag.badge.width + tag.name_px * named
        left = round(min(max(x - width / 2, 2), PANEL_LEFT_PX - width - 2))
        y = min(y + ABOVE_FEET_PX, self.stage.height - BADGE_HEIGHT_PX // 2)
        tag.badge.left, tag.badge.bottom = left, y - BADGE_HEIGHT_PX / 2
        tag.number.x, tag.number.y = left + tag.badge.width / 2, y
        if named:
            tag.name.x, tag.name.y = left + tag.badge.width + 4, y

    def _float(self, seconds: float) -> None:
        for pop in self._pops:
            pop.alpha -= seconds / POP_SECONDS
            pop.y += 0 if self.stage.preferences.reduced_motion else 45 * seconds
            if pop.alpha <= 0:
                self.labels.remove(pop)
        self._pops = [pop for pop in self._pops if pop.alpha > 0]

    def _remark(self, seconds: float) -> None:
        self._note_seconds = max(self._note_seconds - seconds, 0)
        self._vacant.visible = not self.scene.players
        while self._controls.complaints:
            self._note.text, self._note_seconds = self._controls.complaints.pop(0), NOTE_SECONDS
        self._note.alpha = min(3 * self._note_seconds, 1)
