"""The layer of words and numbers that float up from the field."""

import string
from collections import deque
from typing import NamedTuple

from systems.fruit.view.looks import Colour
from systems.fruit.view.sparks import Sparks
from systems.scene import Scene
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label
from systems.view.stage import Stage

MOST_POPUPS = 28
POP_SECONDS = 0.18
FADE_SECONDS = 0.25
HUD_HEIGHT_PX = 80
LETTERS = string.ascii_uppercase + string.digits + " +-×!"


class Style(NamedTuple):
    size: float
    seconds: float
    rise_px: float


SMALL = Style(24, 0.7, 36)
POINTS = Style(36, 0.85, 54)
SHOUT = Style(58, 1.1, 26)
CAPTION = SHOUT._replace(size=SMALL.size)


class Popup(NamedTuple):
    label: Label
    style: Style
    y: float
    born: float


class Popups(Hud):
    """Shows what announcers have to say. Nothing strays off the field or under the scores."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        for style in (SMALL, POINTS, SHOUT):
            self.labels.warm(LETTERS, style.size, theme.DISPLAY)
        self.popups: deque[Popup] = deque()
        self._now = 0.0

    def show(self, text: str, place: complex, colour: Colour, style: Style, tilt: float = 0) -> Label:
        if len(self.popups) == MOST_POPUPS:
            self.labels.remove(self.popups.popleft().label)
        label = self.labels.add(text, 0, 0, style.size, colour, theme.DISPLAY, "center", outline=True)
        margin, top = label.width / 2 + 12, self.stage.height - HUD_HEIGHT_PX - style.rise_px - style.size / 2
        label.x, label.angle = min(max(place.real, margin), self.stage.width - margin), tilt
        self.popups.append(Popup(label, style, min(max(place.imag, style.size), top), self._now))
        self._animate(self.popups[-1])
        return label

    def update(self, seconds: float) -> None:
        self._now += seconds
        for popup in list(self.popups):
            if self._now - popup.born < popup.style.seconds:
                self._animate(popup)
            else:
                self.popups.remove(popup)
                self.labels.remove(popup.label)

    def _animate(self, popup: Popup) -> None:
        label, style, y, born = popup
        age = self._now - born
        label.y = y + style.rise_px * theme.ease_out(age / style.seconds)
        if age < 2 * POP_SECONDS:
            label.scale = self.pop(0.7 * (theme.ease_back(age / POP_SECONDS) - 1))
        elif age > style.seconds - FADE_SECONDS:
            label.alpha = (style.seconds - age) / FADE_SECONDS


class Announcer(Hud):
    """A view that answers events with popups and sparks."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.popups, self.sparks = stage.find(Popups), stage.find(Sparks)
