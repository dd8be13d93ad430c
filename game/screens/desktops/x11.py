"""A window on X, which is also what Wayland desktops give pyglet."""

import ctypes
from typing import Any

from arcade import key
from pyglet.libs.x11 import xlib
from pyglet.window.key import user_key

from game.screens.desktops.base import PortableWindow, key_at
from systems.view.keyboard import PLACES, Layout

FIRST_KEYCODE = 8
TAB_KEYCODE = 23
CORE_KEYBOARD = 0x100
GROUP_SHIFT = 13
DEAD_KEYS = dict(enumerate("`´^~¯˘˙¨˚˝ˇ¸˛", 0xFE50))

_x11: Any = xlib


class XWindow(PortableWindow):
    _x_display: Any
    _x_ic: Any
    _window: Any

    def read_layout(self) -> Layout:
        state = (ctypes.c_ubyte * 32)()  # An XkbStateRec, which begins with the layout that is in use.
        _x11._lib.XkbGetState(self._x_display, CORE_KEYBOARD, state)
        alone = state[0] << GROUP_SHIFT
        return Layout(
            {
                place: (self._typed(code, alone), self._typed(code, alone | xlib.ShiftMask))
                for code, place in PLACES.items()
            }
        )

    def _typed(self, scan_code: int, state: int) -> str:
        symbol, used, text = ctypes.c_ulong(), ctypes.c_uint(), ctypes.create_string_buffer(16)
        display, keycode = self._x_display, scan_code + FIRST_KEYCODE
        _x11._lib.XkbLookupKeySym(display, keycode, state, ctypes.byref(used), ctypes.byref(symbol))
        _x11._lib.XkbTranslateKeySym(display, ctypes.byref(symbol), 0, text, len(text) - 1, None)
        return DEAD_KEYS.get(symbol.value) or text.value.decode(errors="ignore")

    def _create(self) -> None:
        if self._x_ic and not self._window:  # Full screen makes a new window, which needs its own.
            _x11.XDestroyIC(self._x_ic)
            self._x_ic = None
        super()._create()

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        # Accents are composed for the outer window only, and keys go to the inner one under the pointer.
        event.xkey.window = self._window
        try:
            text, symbol = super()._event_text_symbol(event)
        except (TypeError, UnicodeDecodeError):  # pyglet takes one character, and ASCII in a plain locale.
            text = symbol = None
        if not (keycode := event.xkey.keycode):  # What an accent and a letter made is no key.
            return text, None
        if symbol == user_key(TAB_KEYCODE):  # With Shift, X has another name for it.
            return text, key.TAB
        return text, key_at(keycode - FIRST_KEYCODE, symbol, keycode)
