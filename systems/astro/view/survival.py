"""What a game with lives shows and sounds: the lives, the hyperspace's charge, and the rising pace."""

from components.astro import PIECES, Jump, Ship, Split
from components.players import Score
from components.round import Phase
from net.layout import NEVER
from systems.astro.lives import POINTS_A_LIFE, lives_left
from systems.astro.steering import RECHARGE_TICKS, is_charged
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud import Banner, Hud
from systems.view.labels import Group
from systems.view.stage import Stage
from systems.view.view import View

_MOST_ICONS, _ICON_PITCH = 8, 26
_GAUGE_WIDTH = 120
_SLOWEST_BEAT_SECONDS, _FASTEST_BEAT_SECONDS = 1.0, 0.28


class Dashboard(Hud):
    """At the top right: an arrowhead for each life, and the hyperspace's gauge."""

    reads = (Ship, Score, Jump)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker, self._right, top = stage.find(Tracker), stage.width - 14, stage.height
        self._panel, self._icons = self.labels.group(), self.labels.group()
        left = self._right - _GAUGE_WIDTH
        self._next = self._panel.add("", self._right, top - 54, 13, theme.MUTED, align="right", outline=True)
        self._panel.add("HYPERSPACE", left - 8, top - 76, 13, theme.MUTED, align="right", outline=True)
        self._panel.plate(left, top - 80, _GAUGE_WIDTH, 8, (*theme.PAPER, 50), 4)
        self._gauge = self._panel.plate(left, top - 80, _GAUGE_WIDTH, 8, theme.GOOD, 4)
        self._banner = Banner(self, 470, 40)
        self._lives: int | None = None
        self._earned = 0

    def update(self, seconds: float) -> None:
        scene, own = self.scene, self._tracker.own
        shown = own is not None and scene.round.phase is not Phase.OVER
        self.labels.fade(shown)
        if not (own and shown):
            return
        score, jump = scene.of(own.player.seat, Score), scene.of(own.player.seat, Jump)
        lives, earned = lives_left(own.ship, score), score.points // POINTS_A_LIFE
        if earned > self._earned and self._lives is not None:
            self._banner.say("Extra life!", colour=theme.GOOD, seconds=2)
            sound.play("astro/life")
        if own.ship.born == NEVER:
            self._banner.say("No lives left", colour=theme.DANGER, seconds=0.4)
        if lives != self._lives:
            self._draw_lives(self._icons, lives, own.colour)
        self._lives, self._earned = lives, earned
        self._next.text = f"Another life at {(earned + 1) * POINTS_A_LIFE:,}"
        charged = is_charged(jump, scene.now)
        self._gauge.width = _GAUGE_WIDTH * (
            1 if charged else max(0.07, (scene.now - jump.at) / RECHARGE_TICKS)
        )
        self._gauge.colour = theme.GOOD if charged else theme.MUTED
        self._banner.update(seconds)

    def _draw_lives(self, marks: Group, lives: int, colour: theme.Colour) -> None:
        marks.clear()
        icons, y = min(lives, _MOST_ICONS), self.stage.height - 26
        for index in range(icons):
            x = self._right - 11 - index * _ICON_PITCH
            for side in (-1, 1):
                marks.plate(x + 4.5 * side - 3, y - 13, 6, 26, colour, 3).angle = 22 * side
        x = self._right - icons * _ICON_PITCH - 4
        marks.add(
            f"{lives} {'LIFE' if lives == 1 else 'LIVES'}", x, y, 17, colour, align="right", outline=True
        )


class Heartbeat(View):
    """Two low notes, which quicken as the field is cleared."""

    reads = (Split,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._tracker = stage.find(Tracker)
        self._wait_seconds, self._high = 0.0, False

    def update(self, seconds: float) -> None:
        self._wait_seconds -= seconds
        chart, now = self._tracker.chart, self.scene.now
        if (
            self._wait_seconds < 0
            and chart.field
            and chart.field.start < now
            and self.scene.round.running(now)
        ):
            cleared = (len(chart.by_number) - len(chart.rocks(now))) / (chart.field.rocks * (PIECES - 1))
            self._wait_seconds = (
                _SLOWEST_BEAT_SECONDS - (_SLOWEST_BEAT_SECONDS - _FASTEST_BEAT_SECONDS) * cleared
            )
            self._high = not self._high
            sound.play("astro/beat", 0.6, 1.06 if self._high else 1.0)
