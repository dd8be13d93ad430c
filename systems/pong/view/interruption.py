"""A pause: why, and the countdown out of it."""

import math

from components.players import Player, Presence
from components.pong import Play, State
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.pong.view.sidelines import PANEL
from systems.pong.view.vantage import MIDDLE_X, MIDDLE_Y
from systems.view import sound, theme
from systems.view.hud import Countdown, Hud
from systems.view.stage import Stage

CARD_WIDTH, CARD_HEIGHT = 680, 270
FADE_SECONDS = 0.2


class Interruption(Hud):
    """Says whom the game waits for, and for how long."""

    reads = (Play, Player, Presence)
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        labels, left, bottom = self.labels, MIDDLE_X - CARD_WIDTH / 2, MIDDLE_Y - CARD_HEIGHT / 2
        labels.plate(left, bottom, CARD_WIDTH, CARD_HEIGHT, (*PANEL[:3], 245), 16, 2, theme.GOLD)
        labels.add("Paused", MIDDLE_X, MIDDLE_Y + 90, 46, theme.GOLD, theme.DISPLAY, "center")
        self._why = labels.add("", MIDDLE_X, MIDDLE_Y + 34, 25, align="center", max_width=CARD_WIDTH - 40)
        way_out = "They can come back, or anyone may join and take over the paddle."
        labels.add(way_out, MIDDLE_X, MIDDLE_Y - 8, 19, face=theme.PLAIN, align="center")
        if scene.seat is not None:
            choice = "Press Esc to let a bot take over, or to claim the win"
            labels.add(choice, MIDDLE_X, MIDDLE_Y - 54, 22, theme.GOLD, align="center")
        self._limit = labels.add("", MIDDLE_X, MIDDLE_Y - 100, 16, theme.MUTED, theme.PLAIN, "center")
        self._alpha = 0.0
        labels.fade(0)

    def update(self, seconds: float) -> None:
        scene = self.scene
        paused = scene.one(Play).state is State.PAUSED
        if paused:
            if not self._alpha and seconds:
                sound.play("pong/pause")
            gone = [
                scene.of(s, Player).name for s in sorted(scene.players) if not scene.of(s, Presence).present
            ]
            self._why.text = f"{' and '.join(gone)} dropped out" if gone else "A player is loading"
            left = max(0, math.ceil((scene.round.held_until - scene.now) / TICK_HZ))
            self._limit.text = f"Otherwise the round ends in {left // 60}:{left % 60:02}"
        self._alpha = min(max(self._alpha + (seconds if paused else -seconds) / FADE_SECONDS, 0), 1)
        self.labels.fade(self._alpha)


class Resumption(Countdown):
    """Counts down to the start, and to the end of each pause."""

    def target(self) -> int:
        round = self.scene.round
        stopped = self.scene.one(Play).state in (State.PAUSED, State.OVER)
        return NEVER if stopped else max(round.starts_at, round.held_until)
