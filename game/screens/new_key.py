"""The warning that a server's key has changed, and the offer to trust the new one."""

import math

from game.screens.notice import Notice
from game.screens.window import Destination, Window
from systems.view import sound

ADVICE = (
    "Trust the new key only if its owner says that it has changed. "
    "An invite from them gets you in too, but for that visit only."
)
ATTENDED_SECONDS = 60


class NewKey(Notice):
    """Going back has the focus, so that an Enter too many trusts nobody."""

    def __init__(
        self, window: Window, back: Destination, why: str, trust: Destination, seconds: float = math.inf
    ) -> None:
        super().__init__(window, back, "Is this the same server?", f"{why} {ADVICE}", seconds=seconds)
        self.panel.button("Trust the new key", lambda: window.go(trust), width=270)
        sound.play("ui/refuse")

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._give_time()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._give_time()

    def _give_time(self) -> None:
        self.seconds_left = max(self.seconds_left, ATTENDED_SECONDS)
