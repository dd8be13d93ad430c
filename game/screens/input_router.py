"""Carries the player's keys and pointer to the views."""

import time

import arcade

from game.screens.pads import pads
from game.screens.visit import Visit

STALL_SECONDS = 0.4


class InputRouter:
    """The pointer is the first pane's; every pane hears the keyboard, and knows its own keys."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._frame_at = time.perf_counter()
        self._has_pads = False

    def update(self) -> None:
        self._frame_at = time.perf_counter()
        players = [pane.stage.keys for pane in self._visit.panes]
        if any(action.pad for action in players[0].actions):
            self._has_pads, pads().players = True, players

    def key(self, symbol: int, pressed: bool) -> None:
        for pane in self._visit.panes:
            pane.stage.keys.move(symbol, pressed)

    def point(self, x: float, y: float) -> None:
        # What piled up during a stall arrives at once, and would pass for one impossibly fast stroke.
        if time.perf_counter() - self._frame_at > STALL_SECONDS:
            self.lose_pointer()
        pane = self._visit.panes[0]
        for view in pane.views():
            view.on_pointer(*pane.stage.to_field(x, y))

    def click(self, x: float, y: float, button: int, pressed: bool) -> None:
        pane = self._visit.panes[0]
        for view in pane.views():
            if button == arcade.MOUSE_BUTTON_LEFT:
                view.on_click(*pane.stage.to_field(x, y), pressed)
            elif button == arcade.MOUSE_BUTTON_RIGHT:
                view.on_right_click(*pane.stage.to_field(x, y), pressed)

    def lose_pointer(self) -> None:
        for view in self._visit.panes[0].views():
            view.on_pointer_lost()

    def let_go(self) -> None:
        """Releases everything: the keys' own releases will go elsewhere."""
        self.lose_pointer()
        for pane in self._visit.panes:
            pane.stage.keys.release_all()
        if self._has_pads:
            pads().players = ()
