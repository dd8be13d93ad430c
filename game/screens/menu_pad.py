"""Works the menus from a controller, by pressing the keys that they already know."""

from collections.abc import Callable

from arcade import key

from systems.view.actions import HELD_FROM

MOTIONS = {
    **dict.fromkeys(("dpup", "lefty+"), key.MOTION_UP),
    **dict.fromkeys(("dpdown", "lefty-"), key.MOTION_DOWN),
    **dict.fromkeys(("dpleft", "leftx-"), key.MOTION_LEFT),
    **dict.fromkeys(("dpright", "leftx+"), key.MOTION_RIGHT),
}
KEYS = {
    "a": (key.ENTER, 0),
    "b": (key.ESCAPE, 0),
    "start": (key.ESCAPE, 0),
    "rightshoulder": (key.TAB, 0),
    "leftshoulder": (key.TAB, key.MOD_SHIFT),
}
FIRST_REPEAT_SECONDS, REPEAT_SECONDS = 0.4, 0.12
RELEASED_BELOW = 0.3


class MenuPad:
    """In a game it leaves everything alone but Start. What is held as a menu opens does nothing there."""

    def __init__(self, dispatch: Callable[..., object], has_menu: Callable[[], bool]) -> None:
        self._dispatch, self._has_menu = dispatch, has_menu
        self._held: set[str] = set()
        self._repeating, self._wait_seconds = "", 0.0

    def move(self, part: str, value: float) -> None:
        if value < RELEASED_BELOW:
            self._held.discard(part)
        elif value >= HELD_FROM and part not in self._held:
            self._held.add(part)
            if part == "start" or self._has_menu():
                self._press(part)

    def update(self, seconds: float) -> None:
        self._wait_seconds -= seconds
        if not (self._repeating in self._held and self._has_menu()):
            self._repeating = ""
        elif self._wait_seconds <= 0:
            self._wait_seconds = REPEAT_SECONDS
            self._dispatch("on_text_motion", MOTIONS[self._repeating])

    def release_all(self) -> None:
        self._held.clear()

    def _press(self, part: str) -> None:
        if part in MOTIONS:
            self._repeating, self._wait_seconds = part, FIRST_REPEAT_SECONDS
            self._dispatch("on_text_motion", MOTIONS[part])
        elif part in KEYS:
            self._dispatch("on_key_press", *KEYS[part])
            self._dispatch("on_key_release", *KEYS[part])
