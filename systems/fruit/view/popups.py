"""The layer of words and numbers that float up from the field."""

import string
from dataclasses import dataclass
from typing import NamedTuple

from systems.engine.scene import Scene
from systems.fruit.view.looks import Colour
from systems.fruit.view.sparks import Sparks
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label
from systems.view.stage import Stage

MOST_POPUPS = 28
POP_SECONDS = 0.18
FADE_SECONDS = 0.25
HUD_HEIGHT_PX = 120
MARGIN_PX = 12
LETTERS = string.ascii_uppercase + string.digits + " +-×!"
SIDESTEPS_PX = (0, -40, 40, -80, 80, -120, -160)


class Style(NamedTuple):
    size: float
    seconds: float
    rise_px: float


SMALL = Style(24, 0.7, 30)
POINTS = Style(36, 0.85, 40)
SHOUT = Style(58, 1.3, 26)


@dataclass(slots=True, eq=False)
class Popup:
    """A line of text, and perhaps a caption below it. `y` is where the middle of both starts."""

    lines: list[tuple[Label, float]]
    style: Style
    x: float
    y: float
    width: float
    height: float
    age: float = 0.0

    def covers(self, other: "Popup") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


class Popups(Hud):
    """Shows what announcers say: on the field, below the scores, and apart where there is room."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        for style in (SMALL, POINTS, SHOUT):
            self.labels.warm(LETTERS, style.size, theme.DISPLAY)
        self.shown: list[Popup] = []

    def show(self, text: str, place: complex, colour: Colour, style: Style, caption: str = "") -> Popup:
        if len(self.shown) == MOST_POPUPS:
            self.dismiss(self.shown[0])
        below = SMALL.size * bool(caption)
        lines = [(self._label(text, style.size, colour), below / 2)]
        if caption:
            lines.append((self._label(caption, SMALL.size, theme.PAPER), -style.size / 2 - 2))
        width, height = max(label.width for label, _ in lines), style.size + below
        x = min(max(place.real, width / 2 + MARGIN_PX), self.stage.width - width / 2 - MARGIN_PX)
        popup = Popup(lines, style, x, 0, width, height)
        top = self.stage.height - HUD_HEIGHT_PX - style.rise_px - height / 2
        for sidestep in (*SIDESTEPS_PX, 0):
            popup.y = max(min(min(place.imag, top) + sidestep, top), height / 2 + MARGIN_PX)
            if not any(map(popup.covers, self.shown)):
                break
        for label, _ in lines:
            label.x = x
        self.shown.append(popup)
        self._animate(popup)
        return popup

    def dismiss(self, popup: Popup | None) -> None:
        if popup in self.shown:
            self.shown.remove(popup)
            for label, _ in popup.lines:
                self.labels.remove(label)

    def update(self, seconds: float) -> None:
        for popup in list(self.shown):
            popup.age += seconds
            if popup.age < popup.style.seconds:
                self._animate(popup)
            else:
                self.dismiss(popup)

    def _label(self, text: str, size: float, colour: Colour) -> Label:
        return self.labels.add(text, 0, 0, size, colour, theme.DISPLAY, "center", outline=True)

    def _animate(self, popup: Popup) -> None:
        age, style = popup.age, popup.style
        y = round(popup.y + style.rise_px * theme.ease_out(age / style.seconds))
        for label, offset in popup.lines:
            label.y = y + offset
            if age < 2 * POP_SECONDS:
                label.scale = self.pop(0.7 * (theme.ease_back(age / POP_SECONDS) - 1))
            elif age > style.seconds - FADE_SECONDS:
                label.alpha = (style.seconds - age) / FADE_SECONDS


class Announcer(Hud):
    """A view that answers events with popups and sparks."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.popups, self.sparks = stage.find(Popups), stage.find(Sparks)
