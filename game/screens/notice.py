"""A message, and the way on from it."""

import math

from game.screens.page import Page
from game.screens.toast import sentence
from game.screens.window import Destination, Window

WIDTH, HEIGHT = 720, 290


class Notice(Page):
    """Leads `back` by itself after `seconds`, so that a window nobody attends does not stay open."""

    def __init__(
        self,
        window: Window,
        back: Destination,
        title: str,
        text: str,
        offer: tuple[str, Destination] | None = None,
        seconds: float = math.inf,
    ) -> None:
        super().__init__(window, back, title, WIDTH, HEIGHT)
        self.panel.paragraph(sentence(text))
        if offer:
            self.panel.button(offer[0], lambda: window.go(offer[1]), primary=True)
        self._close = self.panel.back_button(self.escape)
        self._seconds_left = seconds

    def on_update(self, delta_time: float) -> None:
        self._seconds_left -= delta_time
        if self._seconds_left <= 0:
            self.window.go(self.back)
        elif self._seconds_left < math.inf:
            self._close.text = f"Close ({math.ceil(self._seconds_left)})"
