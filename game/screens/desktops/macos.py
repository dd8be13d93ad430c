"""A window on macOS."""

import ctypes
import sys
from ctypes import byref, c_uint16, c_uint32, c_ulong, c_void_p
from typing import Any

import pyglet
from pyglet.app import cocoa

from game.screens.desktops.base import PortableWindow, key_at
from systems.view.keyboard import PLACES, US, Layout

assert sys.platform == "darwin"

KEY_DOWN, KEY_UP = 10, 11
TERMINATE_CANCEL, TERMINATE_NOW = 0, 1
ACTION_DISPLAY, SHIFT, NO_DEAD_KEYS = 3, 2, 1
_ROWS = {0x00: "asdfhgzxcv<bqweryt123465=97-80]ou[ip", 0x25: "lj'k;\\,/nm.", 0x32: "`"}
KEY_PLACES = {first + at: ord(each) for first, row in _ROWS.items() for at, each in enumerate(row)}
"""By a Mac's key code."""
SCAN_CODES = {place: code for code, place in PLACES.items()}

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = c_void_p
_carbon.TISGetInputSourceProperty.restype = c_void_p
_carbon.LMGetKbdType.restype = ctypes.c_uint8
_foundation = ctypes.CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
_foundation.CFDataGetBytePtr.restype = c_void_p


def applicationShouldTerminate_(delegate: object, sender: object) -> int:
    """Cmd-Q and the Dock's Quit close the window. Left to Cocoa, they end the process with nothing saved."""
    windows = list(pyglet.app.windows)
    for window in windows:
        window.dispatch_event("on_close")
    return TERMINATE_CANCEL if windows else TERMINATE_NOW


cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)


def _typed(table: c_void_p, code: int, modifiers: int) -> str:
    accent, length, text = c_uint32(), c_ulong(), (c_uint16 * 4)()
    struck = c_uint16(code), c_uint16(ACTION_DISPLAY), c_uint32(modifiers), c_uint32(_carbon.LMGetKbdType())
    _carbon.UCKeyTranslate(
        table, *struck, NO_DEAD_KEYS, byref(accent), c_ulong(len(text)), byref(length), text
    )
    return bytes(text)[: 2 * length.value].decode("utf-16-le", "ignore")


class MacWindow(PortableWindow):
    @staticmethod
    def screen_size() -> tuple[float, float]:
        """Screens are measured in points already."""
        screen = pyglet.display.get_display().get_default_screen()
        return screen.width, screen.height

    def read_layout(self) -> Layout:
        if not (source := c_void_p(_carbon.TISCopyCurrentKeyboardLayoutInputSource())):
            return US
        try:
            wanted = c_void_p.in_dll(_carbon, "kTISPropertyUnicodeKeyLayoutData")
            if not (data := c_void_p(_carbon.TISGetInputSourceProperty(source, wanted))):
                return US
            table = c_void_p(_foundation.CFDataGetBytePtr(data))
            return Layout(
                {
                    place: (_typed(table, code, 0), _typed(table, code, SHIFT))
                    for code, place in KEY_PLACES.items()
                }
            )
        finally:
            _foundation.CFRelease(source)

    def dispatch_event(self, name: str, *values: Any) -> None:
        if name in ("on_key_press", "on_key_release"):
            event = cocoa.NSApplication.sharedApplication().currentEvent()
            if event is not None and event.type() in (KEY_DOWN, KEY_UP):
                code = event.keyCode()
                values = key_at(SCAN_CODES.get(KEY_PLACES.get(code, 0)), values[0], code + 1), *values[1:]
            elif values[0] is None:
                return
        super().dispatch_event(name, *values)
