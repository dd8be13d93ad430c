"""Words that flash up in one place: a countdown, a new wave, a warning."""

import math

from systems.view import theme
from systems.view.theme import Colour, Face
from systems.view.view import Hud

POP_SECONDS = 0.25
FADE_SECONDS = 0.3
LINE_SIZE = 22
MARGIN_PX = 40


class Banner:
    """A title and a line below it, among a `Hud`'s labels. Its owner calls `update` once a frame.

    A new title starts `swell` of its size too large, or too small if that is negative, and settles.
    """

    def __init__(
        self,
        hud: Hud,
        y: float,
        size: float = 58,
        *,
        x: float | None = None,
        face: Face = theme.DISPLAY,
        swell: float = 0.5,
    ) -> None:
        self._hud, self._swell = hud, swell
        x = hud.stage.width / 2 if x is None else x
        width, below = 2 * min(x, hud.stage.width - x) - 2 * MARGIN_PX, 0.62 * (size + LINE_SIZE)
        self.title = hud.labels.add("", x, y, size, theme.GOLD, face, "center", True, width)
        self.line = hud.labels.add("", x, y - below, LINE_SIZE, align="center", outline=True, max_width=width)
        self.age_seconds = self._left_seconds = 0.0

    def warm(self, characters: str) -> None:
        self._hud.labels.warm(characters, self.title.size, self.title.face)

    def say(self, title: str, line: str = "", colour: Colour = theme.GOLD, seconds: float = math.inf) -> None:
        """Replaces what it shows, which fades as its `seconds` run out. It may be called every frame."""
        if title != self.title.text:
            self.title.text, self.age_seconds = title, 0.0
        self.title.colour, self.line.text, self._left_seconds = colour, line, seconds

    def update(self, seconds: float) -> None:
        title = self.title
        if not (title.text or self.line.text):
            return
        self.age_seconds += seconds
        self._left_seconds -= seconds
        if self._left_seconds <= 0:
            self.say("")
        title.scale = self._hud.pop(self._swell * (1 - theme.ease_back(self.age_seconds / POP_SECONDS)))
        title.alpha = self.line.alpha = min(self._left_seconds / FADE_SECONDS, 1.0)
