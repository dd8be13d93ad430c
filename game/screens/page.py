"""A titled panel over the scenery: the frame of the menu screens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from game.screens.screen import Destination, Screen
from game.screens.widgets.button import Button
from game.screens.widgets.menu import Menu
from game.screens.widgets.widget import Box, Widget
from game.screens.window import Window
from systems.view import sound, theme
from systems.view.labels import Label
from systems.view.marks import wrapped
from systems.view.theme import Colour

AnyWidget = TypeVar("AnyWidget", bound=Widget)

MARGIN = 36
HEADING_HEIGHT = 92
HEADING_SIZE = 40
ROW_HEIGHT = 44
ROW_GAP = 10
BUTTON_HEIGHT = 52
BUTTON_WIDTH = 190
CAPTION_WIDTH, NARROW_CAPTION_WIDTH = 210, 150
NOTE_SIZE = 18


class Panel(Menu):
    """A menu that is filled from the top down, with its buttons along the foot."""

    def __init__(self, window: Window, title: str, width: float, height: float, bare: bool = False) -> None:
        """A `bare` one leaves the scenery in view, and has a plate behind its heading alone."""
        super().__init__(window.stage)
        left, bottom = (theme.FIELD_WIDTH - width) / 2, (theme.FIELD_HEIGHT - height) / 2
        self.left, self.right = left + MARGIN, left + width - MARGIN
        self.width = self.right - self.left
        self.top = bottom + height - HEADING_HEIGHT
        self.foot = bottom + MARGIN - 8
        self._next_right, self._caption_width = self.right, CAPTION_WIDTH
        floor = self.top + 10 if bare else bottom
        self.labels.plate(left, floor, width, bottom + height - floor, (36, 24, 28, 250), 20, 2, sheen=0.35)
        self.heading = self.labels.add(
            title,
            self.left,
            self.top + 42,
            HEADING_SIZE,
            theme.GOLD,
            theme.DISPLAY,
            outline=True,
            max_width=self.width,
        )

    def take(self, height: float = ROW_HEIGHT, indent: float = 0) -> Box:
        """The next free box down the panel."""
        self.top -= height + ROW_GAP
        return Box(self.left + indent, self.top + ROW_GAP, self.width - indent, height)

    @contextmanager
    def column(self, index: int) -> Iterator[None]:
        """Rows made inside it fill one half of the panel, from the same height as those of the other."""
        whole = self.left, self.right, self.width, self.top
        self.width = (self.width - MARGIN) / 2
        self.left += index * (self.width + MARGIN)
        self.right, self._caption_width = self.left + self.width, NARROW_CAPTION_WIDTH
        yield
        (self.left, self.right, self.width, self.top), self._caption_width = whole, CAPTION_WIDTH

    def row(self, caption: str, make: Callable[[Box], AnyWidget]) -> AnyWidget:
        widget = self.put(make(self.take(indent=self._caption_width)))
        widget.labels.add(caption, self.left, widget.middle, 21, max_width=self._caption_width - 10)
        return widget

    def note(self, text: str = "", colour: Colour = theme.MUTED, indent: float = 0) -> Label:
        box = self.take(20, indent)
        return self.labels.add(
            text, box.left, box.bottom + 10, NOTE_SIZE, colour, theme.PLAIN, max_width=box.width
        )

    def lines(self, count: int, colour: Colour = theme.MUTED) -> Callable[[str], None]:
        """Keeps room for a text that changes, and returns the function that writes it."""
        labels = [self.note("", colour) for _ in range(count)]

        def write(text: str) -> None:
            lines = wrapped(text, NOTE_SIZE, theme.PLAIN, self.width)
            for index, label in enumerate(labels):
                label.text = " ".join(lines[index : index + 1 if label is not labels[-1] else None])

        return write

    def paragraph(self, text: str) -> None:
        self.lines(4, theme.PAPER)(text)

    def button(
        self, text: str, action: Callable[[], object], primary: bool = False, width: float = BUTTON_WIDTH
    ) -> Button:
        """Adds a button to the foot, from the right."""
        self._next_right -= width + ROW_GAP
        box = Box(self._next_right + ROW_GAP, self.foot, width, BUTTON_HEIGHT)
        return self.put(Button(box, text, action, primary))

    def back_button(self, action: Callable[[], object], text: str = "Back") -> Button:
        return self.put(Button(Box(self.left, self.foot, 150, BUTTON_HEIGHT), text, action))


class Page(Screen):
    """Esc leads `back`."""

    def __init__(
        self, window: Window, back: Destination, title: str, width: float, height: float, bare: bool = False
    ) -> None:
        super().__init__(window)
        self.back = back
        self.panel = Panel(window, title, width, height, bare)
        self.use_menu(self.panel)

    def escape(self) -> None:
        sound.play("ui/press", pitch=0.8)
        self.window.go(self.back)
