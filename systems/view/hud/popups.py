"""Points and words that float up from where something happened."""

from dataclasses import dataclass
from typing import NamedTuple

from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud.banner import Banner
from systems.view.labels import Label
from systems.view.stage import Stage
from systems.view.theme import Colour
from systems.view.view import Hud

MOST_POPUPS = 28
POP_SECONDS = 0.18
FADE_SECONDS = 0.25
CAPTION_SIZE = 24
HUD_HEIGHT_PX = 120
MARGIN_PX = 12
SIDESTEPS_PX = (0, -40, 40, -80, 80, -120, -160)


class PopupStyle(NamedTuple):
    size: float = 36
    seconds: float = 0.85
    rise_px: float = 40
    tidy: bool = True
    """It is moved onto the field, below the scores, and apart from other words where there is room."""


POINTS = PopupStyle()


@dataclass(slots=True, eq=False)
class Popup:
    """A line of text, and perhaps a caption below it. `y` is where the middle of both starts."""

    lines: list[tuple[Label, float]]
    style: PopupStyle
    x: float
    y: float
    age: float = 0.0


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def covers(self, other: "_Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


class Popups(Hud):
    """Shows what the views after it in the list ask for. When there are too many the oldest give way."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.banners: list[Banner] = []
        """Tidy popups keep clear of these."""
        self.shown: dict[Popup, _Box] = {}

    def to_field(self, x: float, y: float) -> tuple[float, float] | None:
        """Where a popup's place is in this frame, or None if out of sight. Override it to follow a camera."""
        return x, y

    def warm(self, characters: str, style: PopupStyle = POINTS) -> None:
        self.labels.warm(characters, style.size, theme.DISPLAY)

    def show(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = theme.PAPER,
        style: PopupStyle = POINTS,
        caption: str = "",
    ) -> Popup:
        if len(self.shown) == MOST_POPUPS:
            self.dismiss(next(iter(self.shown)))
        below = CAPTION_SIZE * bool(caption)
        lines = [(self._label(text, style.size, colour), below / 2)]
        if caption:
            lines.append((self._label(caption, CAPTION_SIZE, theme.PAPER), -style.size / 2 - 2))
        box = _Box(x, y, max(label.width for label, _ in lines), style.size + below)
        if style.tidy:
            box = self._tidied(box, style)
        popup = Popup(lines, style, box.x, box.y)
        self.shown[popup] = box
        self._animate(popup)
        return popup

    def dismiss(self, popup: Popup | None) -> None:
        if popup in self.shown:
            del self.shown[popup]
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

    def _tidied(self, wanted: _Box, style: PopupStyle) -> _Box:
        _, _, width, height = wanted
        x = min(max(wanted.x, width / 2 + MARGIN_PX), self.stage.width - width / 2 - MARGIN_PX)
        top = self.stage.height - HUD_HEIGHT_PX - style.rise_px - height / 2
        words = [label for banner in self.banners for label in (banner.title, banner.line) if label.text]
        taken = [*self.shown.values(), *(_Box(word.x, word.y, word.width, word.size) for word in words)]
        for sidestep in (*SIDESTEPS_PX, 0):
            box = _Box(x, max(min(min(wanted.y, top) + sidestep, top), height / 2 + MARGIN_PX), width, height)
            if not any(map(box.covers, taken)):
                break
        return box

    def _animate(self, popup: Popup) -> None:
        age, style, seen = popup.age, popup.style, self.to_field(popup.x, popup.y)
        rise = (
            0
            if self.stage.preferences.reduced_motion
            else style.rise_px * theme.ease_out(age / style.seconds)
        )
        for label, offset in popup.lines:
            label.visible = seen is not None
            if seen:
                label.x, label.y = seen[0], round(seen[1] + rise) + offset
            if age < 2 * POP_SECONDS:
                label.scale = self.pop(0.7 * (theme.ease_back(age / POP_SECONDS) - 1))
            if age > style.seconds - FADE_SECONDS:
                label.alpha = (style.seconds - age) / FADE_SECONDS
