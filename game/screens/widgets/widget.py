"""What all widgets share: a plate that answers hover, press and focus."""

from collections.abc import Callable
from typing import NamedTuple

from arcade import key
from arcade.gui import UIEvent, UIInteractiveWidget, UIKeyPressEvent, UIMousePressEvent

from systems.view import sound, theme
from systems.view.labels import Labels
from systems.view.theme import Colour

ENTER_KEYS = (key.ENTER, key.NUM_ENTER)
SIDEWAYS = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}
GLOW_SECONDS = 0.09
DISABLED_ALPHA = 0.4
SURFACE = (66, 46, 46)
WELL = (14, 9, 12)


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float


def blend(start: Colour, end: Colour, share: float) -> tuple[int, int, int]:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start[:3], end[:3], strict=True))
    return red, green, blue


class Widget(UIInteractiveWidget):
    """`build` makes its marks once, and `paint` brings them up to date each frame."""

    surface: Colour = SURFACE
    sheen = 0.25
    hover_share = 0.14

    def __init__(self, box: Box) -> None:
        super().__init__(x=box.left, y=box.bottom, width=box.width, height=box.height)
        self.box = box
        self.middle = box.bottom + box.height / 2
        self.take_focus: Callable[[], None] = lambda: None
        self.pass_focus: Callable[[], None] = lambda: None
        self._glow = 0.0

    @property
    def usable(self) -> bool:
        return bool(self.visible) and not self.disabled

    def build(self, labels: Labels) -> None:
        self.labels = labels.group()
        self.plate = self.labels.plate(*self.box, radius=10, border=2, sheen=self.sheen)

    def paint(self) -> None:
        pass

    def draw_over(self) -> None:
        """Draws what is no mark, after the menu's batch."""

    def submit(self) -> bool:
        """Answers the Enter key."""
        return False

    def handle(self, event: UIEvent) -> bool:
        """Sees the events of a usable widget first, and returns whether it took one."""
        return False

    def animate(self, seconds: float) -> None:
        step = seconds / GLOW_SECONDS
        lit = self.usable and (self.hovered or self.focused)
        self._glow = min(max(self._glow + (step if lit else -step), 0.0), 1.0)

    def repaint(self) -> None:
        self.labels.fade(0.0 if not self.visible else DISABLED_ALPHA if self.disabled else 1.0)
        if self.visible:
            light = self.hover_share * self._glow * (1.5 if self.hovered else 1.0)
            self.plate.colour = blend(self.surface, theme.PAPER, 0 if self.pressed else light)
            self.plate.border = 3 if self.focused else 1.5
            self.plate.border_colour = self.focus_colour() if self.focused else (255, 226, 180, 60)
            self.paint()

    def focus_colour(self) -> Colour:
        return theme.GOLD

    def on_event(self, event: UIEvent) -> bool | None:
        if not self.usable:
            self.hovered = self.pressed = False
            return None
        if isinstance(event, UIMousePressEvent) and self.rect.point_in_rect(event.pos):
            self.take_focus()
        if self.handle(event):
            return True
        if self.focused and isinstance(event, UIKeyPressEvent) and event.symbol in ENTER_KEYS:
            return self.submit()
        was_hovered = self.hovered
        handled = super().on_event(event)
        if self.hovered and not was_hovered:
            sound.play("ui/move")
        return handled
