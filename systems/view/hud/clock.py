"""The countdown to a round, and the time left in it."""

import math

from components.round import Phase, Round, Timer
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.view import sound, theme
from systems.view.hud.banner import Banner
from systems.view.stage import Stage
from systems.view.view import Hud, play_width

YELLOW_FROM_SECONDS = 20
RED_FROM_SECONDS = 10
BEEPS_FROM_SECONDS = 5
COUNT_FROM_SECONDS = 3
GO_SECONDS = 0.8
CLOCK_SIZE = 44
COUNT_SIZE = 150


class Clock(Hud):
    """Yellow at 20 seconds, then red and pulsing at 10. The last five beep."""

    reads = (Round, Timer)
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("ui")
        middle, y = self.place()
        self.labels.plate(middle - 66, y - 32, 132, 64, (*theme.INK, 190))
        self.labels.warm(":0123456789", CLOCK_SIZE, theme.DISPLAY)
        self._time = self.labels.add("", middle, y, CLOCK_SIZE, face=theme.DISPLAY, align="center")
        self._left = 0
        self._age_seconds = 0.0

    def place(self) -> tuple[float, float]:
        """Its middle."""
        return self.stage.width / 2, self.stage.height - 40

    def seconds_left(self) -> int | None:
        """None hides it."""
        return None if self.scene.round.ends_at == NEVER else self.scene.one(Timer).left

    def update(self, seconds: float) -> None:
        left = self.seconds_left()
        self.labels.fade(self.scene.round.phase in (Phase.COUNTDOWN, Phase.PLAYING) and left is not None)
        if left is None:
            return
        self._age_seconds += seconds
        if left != self._left:
            if left == self._left - 1 and left <= BEEPS_FROM_SECONDS:
                sound.play("ui/beep", pitch=1.0 if left else 0.75)
            self._left, self._age_seconds = left, 0.0
        red = left <= RED_FROM_SECONDS
        self._time.text = f"{left // 60}:{left % 60:02}"
        self._time.colour = (
            theme.DANGER if red else theme.WARNING if left <= YELLOW_FROM_SECONDS else theme.PAPER
        )
        self._time.scale = self.pop(0.3 * red * (1 - theme.ease_out(self._age_seconds * 2)))


class Countdown(Hud):
    """Three, two, one, go."""

    reads = (Round,)
    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        x, y = play_width(stage) / 2, stage.height * self.height_share()
        self._count = Banner(self, y, COUNT_SIZE, x=x, swell=0.6)
        self._count.warm("123GO!")

    def height_share(self) -> float:
        return 0.73

    def target(self) -> int:
        """The tick that it counts down to."""
        return self.scene.round.starts_at

    def update(self, seconds: float) -> None:
        since_start = (self.scene.now - self.target()) / TICK_HZ
        to_start = max(math.ceil(-since_start), 0)
        text = str(to_start) if 0 < to_start <= COUNT_FROM_SECONDS else ""
        before = self._count.title.text
        if not to_start and 0 <= since_start < GO_SECONDS and before:
            text = "GO!"
        if text and text != before:
            sound.play("ui/count" if to_start else "ui/go")
        if to_start:
            self._count.say(text)
        else:
            self._count.say(text, colour=theme.GOOD, seconds=GO_SECONDS - since_start)
        self._count.update(seconds)
