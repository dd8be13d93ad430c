"""A button."""

from collections.abc import Callable

from arcade.gui import UIOnClickEvent

from game.screens.widgets.widget import Box, Widget
from systems.view import sound, theme
from systems.view.labels import Labels
from systems.view.theme import Colour


class Button(Widget):
    """A `primary` button is the one that most people want next."""

    def __init__(self, box: Box, text: str, action: Callable[[], object], primary: bool = False) -> None:
        super().__init__(box)
        self.text, self.action, self.primary = text, action, primary
        if primary:
            self.surface = theme.GOLD

    def build(self, labels: Labels) -> None:
        super().build(labels)
        size, colour = min(self.box.height * 0.48, 28), theme.INK if self.primary else theme.PAPER
        self._label = self.labels.add(
            self.text, self.center_x, self.middle, size, colour, theme.DISPLAY, "center"
        )
        self._label.max_width = self.box.width - 12

    def paint(self) -> None:
        self._label.text = self.text
        self._label.y = self.middle - 2 * self.pressed
        self.plate.bottom = self.box.bottom - 2 * self.pressed

    def focus_colour(self) -> Colour:
        return theme.PAPER if self.primary else theme.GOLD

    def submit(self) -> bool:
        sound.play("ui/press")
        self.action()
        return True

    def on_click(self, event: UIOnClickEvent) -> None:
        self.submit()
