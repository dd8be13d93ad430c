"""A window on Windows."""

import ctypes
import sys
from typing import Any

from pyglet import gl
from pyglet.libs.win32 import constants
from pyglet.window.win32 import Win32EventHandler

from game.screens.desktops.base import PortableWindow, key_at
from game.screens.desktops.fragments import Surrogates
from systems.view.keyboard import PLACES, Layout

assert sys.platform == "win32"

GL_POINT_SPRITE = 0x8861
EXTENDED_KEY = 1 << 24
KEY_TO_SCAN_CODE, SCAN_CODE_TO_KEY = 0, 1
KEEP_DEAD_KEYS = 4

_user32 = ctypes.WinDLL("user32")


def _typed(scan_code: int, shift: bool) -> str:
    held, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    held[constants.VK_SHIFT] = 0x80 * shift
    virtual = _user32.MapVirtualKeyW(scan_code, SCAN_CODE_TO_KEY)
    count = _user32.ToUnicode(virtual, scan_code, held, text, len(text) - 1, KEEP_DEAD_KEYS)
    return text.value[: abs(count)]  # Below zero for a dead key.


class WindowsWindow(PortableWindow):
    def __init__(self, width: int, height: int, title: str, **options: Any) -> None:
        self._surrogates = Surrogates()
        self._struck: tuple[int, int] | None = None
        """The scan code and the virtual key of the message in hand."""
        super().__init__(width, height, title, **options)
        # Windows cascades new windows, and would hang a large one over the edge of the screen.
        screen, (across, down) = self.screen, self.get_framebuffer_size()
        if across < screen.width and down < screen.height:
            self.set_location(screen.x + (screen.width - across) // 2, screen.y + (screen.height - down) // 2)
        profile = gl.GLint()
        gl.glGetIntegerv(gl.GL_CONTEXT_PROFILE_MASK, profile)
        if not profile.value & gl.GL_CONTEXT_CORE_PROFILE_BIT:
            gl.glEnable(GL_POINT_SPRITE)  # Without it `gl_PointCoord` is undefined.

    def read_layout(self) -> Layout:
        return Layout({place: (_typed(code, False), _typed(code, True)) for code, place in PLACES.items()})

    def set_vsync(self, vsync: bool) -> None:
        """In a window pyglet leaves it to the compositor, and since Windows 8 does not wait for that."""
        super().set_vsync(vsync)
        self.context.set_vsync(self.vsync)

    def dispatch_event(self, name: str, *values: Any) -> None:
        if name in ("on_key_press", "on_key_release") and self._struck:
            (scan_code, virtual), self._struck = self._struck, None
            values = key_at(scan_code, values[0], virtual), *values[1:]
        elif name == "on_mouse_scroll":  # The one event that pyglet leaves in pixels.
            values = values[0] / self._mouse_scale, values[1] / self._mouse_scale, *values[2:]
        elif name == "on_text" and not (values := (self._surrogates.join(values[0]),))[0]:
            return
        super().dispatch_event(name, *values)

    @Win32EventHandler(constants.WM_KEYDOWN)
    @Win32EventHandler(constants.WM_KEYUP)
    @Win32EventHandler(constants.WM_SYSKEYDOWN)
    @Win32EventHandler(constants.WM_SYSKEYUP)
    def _event_key(self, message: int, virtual: int, details: int) -> Any:
        if not virtual:
            return None
        # Keys that a program presses, such as an on-screen keyboard, may have no scan code.
        scan_code = details >> 16 & 0xFF or _user32.MapVirtualKeyW(virtual, KEY_TO_SCAN_CODE)
        self._struck = 0 if details & EXTENDED_KEY else scan_code, virtual
        try:
            return super()._event_key(message, virtual, details)
        finally:
            self._struck = None
