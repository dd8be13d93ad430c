"""The base of every screen."""

import functools

import arcade
from arcade import key

from game.screens.backdrop import Backdrop
from game.screens.menu_pad import REPEAT_SECONDS, MenuPad
from game.screens.widgets.menu import Menu
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window

__all__ = ["Destination", "Screen"]

CONTROLLERS_AFTER_SECONDS = 0.3


def _types(symbol: int) -> bool:
    """Whether a text field has a use for this key."""
    return not (key.F1 <= symbol <= key.F24 or key.LCTRL <= symbol <= key.RALT)


@functools.cache
def _watch_controllers(window: Window) -> None:
    """Once, and after the first frames, which should not wait for it."""

    def watch(_: float) -> None:
        from game.screens.pads import pads

        def has_menu() -> bool:
            return isinstance(screen := window.current_view, Screen) and screen.menu is not None

        pads().menus = menus = MenuPad(window.dispatch_event, has_menu)
        arcade.schedule(menus.update, REPEAT_SECONDS / 2)

    arcade.schedule_once(watch, CONTROLLERS_AFTER_SECONDS)


class Screen(arcade.View):
    """Its menu, if it has one, sees each event first."""

    window: Window
    wants_backdrop = True
    toast_drop = 0
    """How much of its top a toast must leave free."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.stage = window.stage
        self.menu: Menu | None = None
        self._shown = False

    def use_menu(self, menu: Menu | None) -> None:
        if self.menu:
            self.menu.disable()
        self.menu = menu
        if menu and self._shown:
            menu.enable()

    def on_show_view(self) -> None:
        if self.wants_backdrop and self.window.scenery is None:
            self.window.set_scenery(Backdrop(self.window))
        _watch_controllers(self.window)
        self._shown = True
        self.use_menu(self.menu)

    def on_hide_view(self) -> None:
        self._shown = False
        self.use_menu(self.menu)

    def on_draw(self) -> None:
        if self.menu:
            self.menu.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.ESCAPE:
            self.escape()
        elif not (self.menu and isinstance(self.menu.focused, TextField) and _types(symbol)):
            self.window.voice.press(symbol)
        return symbol == key.ESCAPE

    def escape(self) -> None:
        """Answers the Esc key."""
