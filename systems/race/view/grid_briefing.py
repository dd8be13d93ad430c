"""The controls and the count before a race, kept out of the picture's way."""

from components.round import Phase
from systems.race.view.director import Director
from systems.view import hud, theme
from systems.view.hud.briefing import control_lines
from systems.view.labels import Group

ROWS, ROW_PITCH = 2, 27
CAP_SHARE = 0.42


class GridBriefing(hud.Waiting):
    """A strip along the bottom, which gives way to the HUD when the camera comes to rest."""

    def wanted(self) -> bool:
        return self.scene.round.phase < Phase.PLAYING and not self.stage.find(Director).racing

    def fill(self, marks: Group) -> None:
        lines, width = control_lines(self.stage), self.stage.width
        pitch = (width - 20) / -(-len(lines) // ROWS)
        cap = pitch * (CAP_SHARE if self.stage.keys.panes == 1 else 0.5)
        marks.plate(-2, -2, width + 4, ROWS * ROW_PITCH + 14, (*theme.INK, 215), 0)
        for index, (control, effect) in enumerate(lines):
            x, y = 14 + pitch * (index // ROWS), 6 + ROW_PITCH * (ROWS - 0.5 - index % ROWS)
            marks.plate(x, y - 11, cap, 22, theme.PAPER, 6, sheen=0.2)
            marks.add(control, x + cap / 2, y, 15, theme.INK, align="center", max_width=cap - 8)
            marks.add(effect, x + cap + 9, y, 16, max_width=pitch - cap - 14)


class GridCountdown(hud.Countdown):
    """In split screen it stands on the line between the halves, where both players see it."""

    def height_share(self) -> float:
        return 0.5 if self.stage.keys.panes > 1 else super().height_share()
