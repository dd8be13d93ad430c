"""The part of a window that every desktop shares."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import arcade
import pyglet
from arcade import key
from pyglet.window.key import user_key

from game.screens.desktops.fragments import Wheel
from systems.view import keyboard

SCREEN_SHARE = 0.85
LAYOUT_SECONDS = 1.0
ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


def fitted(size: tuple[int, int], screen: tuple[float, float]) -> tuple[int, int]:
    """The same shape, no larger than leaves room for the title bar and the task bar."""
    share = min(1.0, *(SCREEN_SHARE * room / side for side, room in zip(size, screen, strict=True)))
    return round(size[0] * share), round(size[1] * share)


def key_at(scan_code: int | None, symbol: int | None, own_code: int) -> int:
    """The symbol for a key: its place if it types something, and else what pyglet calls it, if anything."""
    if symbol and (symbol == key.SPACE or 0xFF00 <= symbol < user_key(1)):
        return symbol
    return keyboard.PLACES.get(scan_code or 0) or user_key(own_code)


class PortableWindow(arcade.Window):
    """Its key events tell places, its wheel turns by whole steps, and a signal closes it between frames."""

    def __init__(self, width: int, height: int, title: str, **options: Any) -> None:
        self._wheel, self._signalled = Wheel(), False
        super().__init__(width, height, title, **options)
        self._follow_layout()
        arcade.schedule(self._follow_layout, LAYOUT_SECONDS)

    @staticmethod
    def screen_size() -> tuple[float, float]:
        """In the units of a window's size, which the desktop scales."""
        screen = pyglet.display.get_display().get_default_screen()
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def read_layout(self) -> keyboard.Layout:
        raise NotImplementedError

    def dispatch_event(self, *event: Any) -> None:
        if event[0] != "on_mouse_scroll":
            super().dispatch_event(*event)
        elif steps := self._wheel.turn(event[4]):
            super().dispatch_event(*event[:4], steps)

    def close(self) -> None:
        arcade.unschedule(self._follow_layout)
        super().close()

    @contextmanager
    def closing_on_signals(self) -> Iterator[None]:
        """On macOS pyglet would end the process unsaved. A second signal interrupts a frame that is stuck."""

        def note(*_: object) -> None:
            if self._signalled:
                raise KeyboardInterrupt
            self._signalled = True

        numbers = [getattr(signal, name) for name in ENDING_SIGNALS if hasattr(signal, name)]
        before = {number: signal.signal(number, note) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _dispatch_updates(self, delta_time: float) -> None:
        if self._signalled:
            arcade.exit()
        super()._dispatch_updates(delta_time)

    def _follow_layout(self, _: float = 0.0) -> None:
        keyboard.layout = self.read_layout()
