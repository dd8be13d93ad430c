"""The HUD where players form a team."""

from components.players import Score
from components.round import Phase
from systems.engine.scene import Scene
from systems.fruit.view.lives import LARGE_HEART_PX, Hearts, team_lives
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud, Scores
from systems.view.hud.scores import Card
from systems.view.stage import Stage

PANEL_WIDTH, PANEL_HEIGHT, GAP = 230, 64, 8
TAG_WIDTH, TAG_HEIGHT, TAG_LEFTS = 158, 30, (244, 408, 714)


def team_points(scene: Scene) -> int:
    return max((scene.of(seat, Score).points for seat in scene.players), default=0)


class SharedScore(Hud):
    """The one score, and a heart for each life."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._stamps = Stamps(stage)
        self._y = y = stage.height - GAP - PANEL_HEIGHT / 2
        self.labels.plate(GAP, y - PANEL_HEIGHT / 2, PANEL_WIDTH, PANEL_HEIGHT, (*theme.INK, 190))
        self.labels.add("TEAM", GAP + 14, y, 18, theme.MUTED)
        self.labels.warm("0123456789", 44, theme.DISPLAY)
        self._points = self.labels.add("", PANEL_WIDTH - GAP, y, 44, theme.GOLD, theme.DISPLAY, "right")
        self._hearts = Hearts(self)

    def update(self, seconds: float) -> None:
        if lives := team_lives(self.scene):
            if self._hearts.follow(lives, seconds):
                self.stage.shake(10)
                sound.play("fruit/life")
            self._points.text = str(team_points(self.scene))

    def draw(self) -> None:
        if (lives := team_lives(self.scene)) and self.scene.round.phase is not Phase.OVER:
            super().draw()
            left = self.stage.width - GAP - 2 * LARGE_HEART_PX * lives.of
            self._hearts.add_to(self._stamps, lives, left, self._y, LARGE_HEART_PX)
            self._stamps.draw()


class Teammates(Scores):
    """Names and pings beside the team's score, with the middle left free for a clock."""

    def order(self) -> list[int]:
        return super().order() if team_lives(self.scene) else []

    def make_card(self, seat: int) -> Card:
        left, y = TAG_LEFTS[seat // 2], self.stage.height - GAP - TAG_HEIGHT / 2 - seat % 2 * (TAG_HEIGHT + 4)
        marks, colour, border = self.labels.group(), theme.seat_colour(seat), 1.5 * (seat == self.scene.seat)
        marks.plate(left, y - TAG_HEIGHT / 2, TAG_WIDTH, TAG_HEIGHT, (*theme.INK, 190), 8, border, colour)
        name = marks.add("", left + 9, y, 15, colour, max_width=TAG_WIDTH - 58)
        ping = marks.add("", left + TAG_WIDTH - 7, y, 12, face=theme.PLAIN, align="right")
        points = marks.add("", left, y)
        points.visible = False
        return Card(marks, name, points, ping)
