"""A set of widgets on the field, worked by mouse or keyboard."""

from typing import Any, TypeVar

from arcade import key
from arcade.gui import UIEvent, UIKeyPressEvent, UIManager, UIOnUpdateEvent, UITextMotionEvent
from arcade.gui.experimental.focus import UIFocusGroup

from game.screens.widgets.widget import SIDEWAYS, Widget
from systems.view import sound
from systems.view.labels import Labels
from systems.view.stage import Stage

AnyWidget = TypeVar("AnyWidget", bound=Widget)

FOCUS_STEPS = {key.MOTION_UP: -1, key.MOTION_DOWN: 1}


class Menu(UIManager):
    """arcade routes the events; the widgets paint into one batch, which follows the letterbox."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.window)
        self.stage = stage
        self.labels = Labels(stage)
        self.widgets: list[Widget] = []
        self.hidden = False
        self._group = self.add(UIFocusGroup())  # type: ignore[no-untyped-call]

    def put(self, widget: AnyWidget) -> AnyWidget:
        """Adds a widget. The keyboard visits them in this order."""
        self.widgets.append(self._group.add(widget))
        self._group.detect_focusable_widgets()  # type: ignore[no-untyped-call]
        widget.take_focus = lambda: self.focus(widget)
        widget.pass_focus = lambda: self.step_focus(1)
        widget.build(self.labels)
        if self.focused is None:
            self.focus(widget)
        return widget

    @property
    def focused(self) -> Widget | None:
        return next((widget for widget in self.widgets if widget.focused), None)

    def focus(self, widget: Widget | None) -> None:
        if widget is not self.focused:
            self._group.set_focus(widget)

    def step_focus(self, step: int) -> None:
        start = self.widgets.index(self.focused) if self.focused else -1
        count = len(self.widgets)
        ahead = (self.widgets[(start + step * steps) % count] for steps in range(1, count + 1))
        self.focus(next((widget for widget in ahead if widget.usable), None))

    def adjust_mouse_coordinates(self, x: float, y: float) -> tuple[float, float]:
        return self.stage.to_field(x, y)

    def on_event(self, event: UIEvent) -> bool | None:
        if isinstance(event, UIOnUpdateEvent):
            if self.focused and not self.focused.usable:
                self.step_focus(1)
            for widget in self.widgets:
                widget.animate(event.dt)
            return None
        # The focus group's own Tab also stops at hidden widgets.
        if isinstance(event, UIKeyPressEvent) and event.symbol == key.TAB:
            return self._walk(-1 if event.modifiers & key.MOD_SHIFT else 1)
        if super().on_event(event):
            return True
        if isinstance(event, UITextMotionEvent) and event.motion in FOCUS_STEPS:
            return self._walk(FOCUS_STEPS[event.motion])
        if isinstance(event, UITextMotionEvent) and event.motion in SIDEWAYS:
            return self._sidestep(SIDEWAYS[event.motion])
        return None

    def draw(self, **_: Any) -> None:
        if self.hidden:
            return
        self.stage.use()
        for widget in self.widgets:
            widget.repaint()
        self.labels.draw()
        for widget in self.widgets:
            if widget.visible:
                widget.draw_over()

    def _sidestep(self, side: int) -> bool:
        """Moves to the nearest widget beside the focused one."""
        if here := self.focused:
            level = [each for each in self.widgets if each.usable and each.bottom < here.middle < each.top]
            beside = {(each.center_x - here.center_x) * side: each for each in level}
            if ahead := [distance for distance in beside if distance > 0]:
                sound.play("ui/move")
                self.focus(beside[min(ahead)])
        return True

    def _walk(self, step: int) -> bool:
        sound.play("ui/move")
        self.step_focus(step)
        return True
