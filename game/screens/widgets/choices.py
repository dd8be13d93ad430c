"""Widgets that hold one value: a stepper through named choices, and a slider."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from arcade.gui import UIEvent, UIMouseDragEvent, UIMousePressEvent, UIOnClickEvent, UITextMotionEvent

from game.screens.widgets.widget import SIDEWAYS, WELL, Box, Widget
from systems.view import sound, theme
from systems.view.labels import Labels

Value = TypeVar("Value")

ON_OFF = {False: "Off", True: "On"}
ARROW_WIDTH = 36
TRACK_MARGIN = 22


class Stepper(Widget, Generic[Value]):
    """Shows one of `choices` (value: caption). Left, right and clicks step through them."""

    def __init__(
        self,
        box: Box,
        choices: Mapping[Value, str],
        value: Value | None = None,
        changed: Callable[[Value], object] = lambda value: None,
    ) -> None:
        super().__init__(box)
        self.changed = changed
        self.read_only = False
        self.offer(choices, value)

    def offer(self, choices: Mapping[Value, str], value: Value | None = None) -> None:
        """Replaces the choices. The value is the first of them unless `value` is another."""
        self.choices = choices
        self._index = next((index for index, each in enumerate(choices) if each == value), 0)

    @property
    def usable(self) -> bool:
        return super().usable and not self.read_only

    @property
    def value(self) -> Value:
        return list(self.choices)[self._index]

    def build(self, labels: Labels) -> None:
        super().build(labels)
        self._label = self.labels.add("", self.center_x, self.middle, 21, align="center")
        self._label.max_width = self.box.width - 2 * ARROW_WIDTH
        self._arrows = [
            self.labels.add(arrow, x, self.middle, 18, theme.GOLD, align="center")
            for arrow, x in (("◄", self.left + ARROW_WIDTH / 2), ("►", self.right - ARROW_WIDTH / 2))
        ]

    def paint(self) -> None:
        self._label.text = self.choices[self.value]
        for arrow in self._arrows:
            arrow.visible = len(self.choices) > 1 and self.usable

    def step(self, step: int) -> bool:
        if len(self.choices) > 1:
            sound.play("ui/press")
            self._index = (self._index + step) % len(self.choices)
            self.changed(self.value)
        return True

    def handle(self, event: UIEvent) -> bool:
        if self.focused and isinstance(event, UITextMotionEvent) and event.motion in SIDEWAYS:
            return self.step(SIDEWAYS[event.motion])
        return False

    def submit(self) -> bool:
        return self.step(1)

    def on_click(self, event: UIOnClickEvent) -> None:
        self.step(-1 if event.x < self.left + self.width / 3 else 1)


class Slider(Widget):
    """A share from 0 to 1. Left and right move it by `key_step`."""

    def __init__(
        self,
        box: Box,
        share: float,
        changed: Callable[[float], object],
        caption: Callable[[], str],
        key_step: float = 0.05,
    ) -> None:
        super().__init__(box)
        self.share, self.changed, self.caption, self.key_step = share, changed, caption, key_step
        self._start = box.left + TRACK_MARGIN
        self._length = box.width - 2 * TRACK_MARGIN - 12 * max(len(caption()), 5)

    def build(self, labels: Labels) -> None:
        super().build(labels)
        self.labels.plate(self._start, self.middle - 4, self._length, 8, WELL)
        self._filled = self.labels.plate(self._start, self.middle - 4, 0, 8, theme.GOLD)
        self._thumb = self.labels.plate(0, self.middle - 11, 22, 22, theme.PAPER, sheen=0.2)
        self._label = self.labels.add("", self.right - 14, self.middle, 19, align="right")

    def paint(self) -> None:
        self._filled.width = self._length * self.share
        self._thumb.left = self._start + self._filled.width - 11
        self._label.text = self.caption()

    def handle(self, event: UIEvent) -> bool:
        grabbed = isinstance(event, UIMousePressEvent) and self.rect.point_in_rect(event.pos)
        if isinstance(event, UIMousePressEvent | UIMouseDragEvent) and (grabbed or self.pressed):
            self._set((event.x - self._start) / self._length)
        elif self.focused and isinstance(event, UITextMotionEvent) and event.motion in SIDEWAYS:
            self._set(self.share + SIDEWAYS[event.motion] * self.key_step)
            return True
        return False

    def _set(self, share: float) -> None:
        self.share = min(max(share, 0.0), 1.0)
        self.changed(self.share)
