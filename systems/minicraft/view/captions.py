"""The words over the tile: ids and names, gold that was found, and why an act came to nothing."""

from collections.abc import Iterator

from components.minicraft import Direction
from components.players import Player, Score
from systems.engine.scene import Scene
from systems.minicraft.view.board import PANEL_LEFT_PX
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.figures import Figures
from systems.view import theme
from systems.view.hud import Banner, NameTags, Popups, PopupStyle, Tag
from systems.view.stage import Stage

NAMED_UP_TO = 12
"""In a larger crowd others show their ids alone."""
GOLD_FOUND, GOLD_ABOVE_FEET_PX = PopupStyle(30, 0.9, 40, tidy=False), 76
GOLD_KNOCKED_OUT = PopupStyle(46, 1.4, 50, tidy=False)
NOTE_SECONDS = 2.0


class MinerNames(NameTags):
    size, above_px = 14, 52

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._figures, self.right = stage.find(Figures), PANEL_LEFT_PX
        self.labels.warm("0123456789", self.size)

    def tags(self) -> Iterator[Tag]:
        figures = self._figures.figures
        for seat, figure in figures.items():
            (x, y), own = figure.feet, seat == self.scene.seat
            name = self.scene.of(seat, Player).name if own or len(figures) <= NAMED_UP_TO else ""
            # A player who faces up must still see the block that their own tag lies over.
            alpha = 0.3 if own and figure.facing is Direction.UP else 1.0
            yield Tag(seat, name, x, y + self.above_px, theme.seat_colour(seat), alpha, self.badge(seat))

    def badge(self, seat: int) -> str:
        return str(seat)


class Notes(Popups):
    """Gold rises from whoever found or lost it, and a line says why an act came to nothing."""

    reads = (Player, Score)
    shakes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._figures, self._controls = stage.find(Figures), stage.find(Controls)
        self._note = Banner(self, 100, 24, x=PANEL_LEFT_PX / 2, face=theme.BOLD, swell=0)
        self._vacancy = Banner(self, 380, 34, x=PANEL_LEFT_PX / 2, swell=0)
        self._points: dict[int, int] = {}
        self.warm("+1", GOLD_FOUND)

    def worth_showing(self, seat: int, gain: int) -> bool:
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        scene, figures = self.scene, self._figures.figures
        before, self._points = self._points, {seat: scene.of(seat, Score).points for seat in figures}
        for seat, points in self._points.items():
            if (gain := points - before.get(seat, points)) and self.worth_showing(seat, gain):
                (x, y), colour = figures[seat].feet, theme.GOLD if gain > 0 else theme.DANGER
                style = GOLD_KNOCKED_OUT if gain < -1 else GOLD_FOUND
                self.show(f"{gain:+}".replace("-", "−"), x, y + GOLD_ABOVE_FEET_PX, colour, style)
        vacant = scene.game.lasting and not scene.players
        self._vacancy.say("Waiting for someone to enter the world" * vacant, colour=theme.PAPER)
        while self._controls.complaints:
            self._note.say(self._controls.complaints.pop(0), colour=theme.PAPER, seconds=NOTE_SECONDS)
        self._note.update(seconds)
