"""The HUD where players form a team, and the rivals' HUD made to give way to it."""

import esper

from components.fruit import Feats, Lives
from components.players import Score
from components.round import Phase
from systems.engine.scene import Scene
from systems.fruit.view.stamps import Stamps
from systems.view import sound, theme
from systems.view.hud import Hud, Podium, Scores
from systems.view.hud.scores import Card
from systems.view.stage import Stage

PANEL_WIDTH, PANEL_HEIGHT, GAP = 230, 64, 8
TAG_WIDTH, TAG_HEIGHT, TAG_LEFTS = 158, 30, (244, 408, 714)
HEART_PX, HEART_PITCH_PX = 30, 58
BREAK_SECONDS = 0.6


def team_lives() -> Lives | None:
    """None in a mode where players are rivals."""
    return next(
        (lives for entity, lives in esper.get_component(Lives) if not esper.has_component(entity, Score)),
        None,
    )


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
        self._left = 0
        self._since_loss = BREAK_SECONDS

    def update(self, seconds: float) -> None:
        if lives := team_lives():
            self._since_loss += seconds
            if lives.left < self._left:
                self._since_loss = 0.0
                self.stage.shake(10)
                sound.play("fruit/life")
            self._left, self._points.text = lives.left, str(team_points(self.scene))

    def draw(self) -> None:
        if not (lives := team_lives()) or self.scene.round.phase is Phase.OVER:
            return
        super().draw()
        for life in range(lives.of):
            x = self.stage.width - GAP - (lives.of - life - 0.5) * HEART_PITCH_PX
            self._stamps.add(
                "heart", x, self._y, HEART_PX, 0, theme.PAPER if life < lives.left else (50, 90, 70)
            )
            if life == lives.left and (broken := self._since_loss / BREAK_SECONDS) < 1:
                self._stamps.add("heart", x, self._y, HEART_PX * self.pop(2 * broken), alpha=1 - broken)
        self._stamps.draw()


class Rivals(Scores):
    def order(self) -> list[int]:
        return [] if team_lives() else super().order()


class Teammates(Scores):
    """Names and pings beside the team's score, with the middle left free for a clock."""

    def order(self) -> list[int]:
        return super().order() if team_lives() else []

    def make_card(self, seat: int) -> Card:
        left, y = TAG_LEFTS[seat // 2], self.stage.height - GAP - TAG_HEIGHT / 2 - seat % 2 * (TAG_HEIGHT + 4)
        marks, colour, border = self.labels.group(), theme.seat_colour(seat), 1.5 * (seat == self.scene.seat)
        marks.plate(left, y - TAG_HEIGHT / 2, TAG_WIDTH, TAG_HEIGHT, (*theme.INK, 190), 8, border, colour)
        name = marks.add("", left + 9, y, 15, colour, max_width=TAG_WIDTH - 58)
        ping = marks.add("", left + TAG_WIDTH - 7, y, 12, face=theme.PLAIN, align="right")
        points = marks.add("", left, y)
        points.visible = False
        return Card(marks, name, points, ping)


class Results(Podium):
    """A team has no winner: its players stand by how much they sliced."""

    def rank(self, entity: int) -> int:
        return -self._sliced(entity) if team_lives() else int(super().rank(entity))

    def headline(self, entity: int) -> str:
        return f"{self._sliced(entity)} fruit" if team_lives() else super().headline(entity)

    def verdict(self, places: dict[int, int]) -> tuple[str, str]:
        if lives := team_lives():
            return (
                f"The team scored {team_points(self.scene)}",
                "Time is up" if lives.left else "No lives left",
            )
        return super().verdict(places)

    def _sliced(self, entity: int) -> int:
        return int(self.scene.components[entity].get(Feats, Feats()).sliced)
