"""A text field.

arcade 3.3.3's own loses its caret when the player clicks from one field to another and back.
"""

from collections.abc import Callable
from itertools import accumulate

import arcade
from arcade import key
from arcade.gui import (
    UIEvent,
    UIKeyPressEvent,
    UIMouseDragEvent,
    UIMousePressEvent,
    UITextInputEvent,
    UITextMotionEvent,
    UITextMotionSelectEvent,
)

from game.key_files import holds_account
from game.screens.widgets.clipboard import clipboard_text
from game.screens.widgets.draft import Draft
from game.screens.widgets.widget import WELL, Box, Widget
from systems.view import keyboard, theme
from systems.view.labels import Labels
from systems.view.marks import text_width

TEXT_SIZE = 20
PADDING = 14
BLINK_SECONDS = 1.0
ACCOUNT_WITHHELD = "(secret)"
"""Stands in for an account that is still on the clipboard, which one slip would send to a whole room."""


class TextField(Widget):
    """`hint` shows while it is empty. A `secret` shows as dots and cannot be copied."""

    surface = WELL
    sheen = 0.0
    hover_share = 0.04

    def __init__(
        self,
        box: Box,
        text: str = "",
        hint: str = "",
        longest: int = 100,
        secret: bool = False,
        entered: Callable[[], object] | None = None,
        changed: Callable[[str], object] = lambda text: None,
    ) -> None:
        super().__init__(box)
        self.hint, self.secret, self.entered, self.changed = hint, secret, entered, changed
        self._draft = Draft(text, longest)
        self._first = 0
        self._idle_seconds = 0.0

    @property
    def text(self) -> str:
        return self._draft.text

    @text.setter
    def text(self, text: str) -> None:
        self._draft.select_all()
        self._draft.type(text)

    def show_start(self) -> None:
        self._draft.place(0)

    def build(self, labels: Labels) -> None:
        super().build(labels)
        self._selection = self.labels.plate(0, self.middle - 13, 0, 26, (*theme.GOLD, 90), radius=3)
        self._label = self.labels.add("", self.left + PADDING, self.middle, TEXT_SIZE, face=theme.PLAIN)
        self._caret = self.labels.plate(0, self.middle - 12, 2, 24, theme.GOLD, radius=0)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        self._idle_seconds = self._idle_seconds + seconds if self.focused else 0.0

    def paint(self) -> None:
        draft, shown, edges = self._draft, self._shown(), self._edges()
        room = self.width - 2 * PADDING
        first_fitting = next(at for at, edge in enumerate(edges) if edges[draft.caret] - edge <= room)
        self._first = first = min(max(self._first, first_fitting), max(draft.caret - 1, 0))
        last = max(at for at, edge in enumerate(edges) if edge - edges[first] <= room)
        self._label.text = shown[first:last] or self.hint
        self._label.colour = theme.PAPER if shown else (*theme.MUTED, 170)

        def x_of(index: int) -> float:
            return self.left + PADDING + edges[min(max(index, first), last)] - edges[first]

        self._caret.left = x_of(draft.caret) - 1
        self._caret.visible = self.focused and self._idle_seconds % BLINK_SECONDS < BLINK_SECONDS * 0.6
        self._selection.left = x_of(draft.span[0])
        self._selection.width = x_of(draft.span[1]) - self._selection.left
        self._selection.visible = self.focused

    def submit(self) -> bool:
        if self.entered:
            self.entered()
        return True

    def handle(self, event: UIEvent) -> bool:
        if not self.focused:
            return False
        before = self.text
        match event:
            case UIMousePressEvent() if self.rect.point_in_rect(event.pos):
                self._point(event.x, select=bool(event.modifiers & key.MOD_SHIFT))
                return False
            case UIMouseDragEvent() if self.pressed:
                self._point(event.x, select=True)
            case UITextInputEvent() if event.text != "\r":
                self._draft.type(event.text)
            case UITextMotionEvent() if self._draft.move(event.motion):
                pass
            case UITextMotionSelectEvent():
                self._draft.move(event.selection, select=True)
            case UIKeyPressEvent() if event.modifiers & key.MOD_ACCEL and not event.modifiers & key.MOD_ALT:
                self._shortcut(keyboard.layout.letter(event.symbol))
            case UIKeyPressEvent(symbol=key.SPACE):
                pass  # It comes again as text, and must not press the field like a button.
            case _:
                return False
        self._idle_seconds = 0.0
        if self.text != before:
            self.changed(self.text)
        return True

    def _shortcut(self, symbol: int) -> None:
        window, draft = arcade.get_window(), self._draft
        if symbol == key.A:
            draft.select_all()
        elif symbol == key.V:
            pasted = clipboard_text(window).strip("\r\n")
            draft.type(ACCOUNT_WITHHELD if holds_account(pasted) else pasted)
        elif symbol in (key.C, key.X) and draft.selected and not self.secret:
            window.set_clipboard_text(draft.selected)
            if symbol == key.X:
                draft.type("")

    def _shown(self) -> str:
        return "•" * len(self.text) if self.secret else self.text

    def _edges(self) -> list[float]:
        return [0.0, *accumulate(text_width(each, TEXT_SIZE, theme.PLAIN) for each in self._shown())]

    def _point(self, x: float, select: bool) -> None:
        edges = self._edges()
        wanted = x - self.left - PADDING + edges[min(self._first, len(edges) - 1)]
        self._draft.place(min(range(len(edges)), key=lambda at: abs(edges[at] - wanted)), select)
