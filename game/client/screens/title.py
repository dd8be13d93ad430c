"""The title screen."""

import importlib
import math
from collections.abc import Callable

from game import catalog
from game.client.gui.button import Button
from game.client.gui.menu import Menu
from game.client.gui.widget import Box
from game.client.screens.screen import Screen
from game.client.window import Window
from systems.view import theme

# By name, because importing them all would hold up the first frame.
PAGES = {
    "Single Player": "single.SinglePlayer",
    "Host Game": "host.HostGame",
    "Join Game": "join.JoinGame",
    "Replays": "replays.Replays",
    "High Scores": "scores.HighScoresPage",
    "Settings": "settings.SettingsPage",
}
MIDDLE = 290
BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_PITCH = 320, 50, 58


class Title(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        menu = Menu(self.stage)
        labels = menu.labels
        labels.plate(MIDDLE - 200, -20, 400, 760, (*theme.INK, 170), 0, 2)
        self._words = [
            labels.add("Fruit", MIDDLE - 28, 632, 112, (255, 110, 64), theme.DISPLAY, "center", True),
            labels.add("Ninjas", MIDDLE + 8, 532, 122, theme.GOLD, theme.DISPLAY, "center", True),
        ]
        actions = {text: self._opener(page) for text, page in PAGES.items()} | {"Quit": window.quit}
        for index, (text, action) in enumerate(actions.items()):
            box = Box(MIDDLE - BUTTON_WIDTH / 2, 390 - index * BUTTON_PITCH, BUTTON_WIDTH, BUTTON_HEIGHT)
            menu.put(Button(box, text, action, primary=index == 0))
        labels.add(
            f"{len(catalog.names())} games to play together", MIDDLE, 20, 15, theme.MUTED, align="center"
        )
        self._seconds = 0.0
        self.use_menu(menu)

    def on_update(self, delta_time: float) -> None:
        self._seconds += delta_time * (not self.window.settings.reduced_motion)
        for index, word in enumerate(self._words):
            word.angle = 5 + math.sin(self._seconds * 1.3 + index * 2)

    def escape(self) -> None:
        if self.menu:
            self.menu.focus(self.menu.widgets[-1])

    def _opener(self, page: str) -> Callable[[], None]:
        module, _, name = page.partition(".")

        def build() -> Screen:
            screen: Screen = getattr(importlib.import_module(f"{__package__}.{module}"), name)(
                self.window, lambda: self
            )
            return screen

        return lambda: self.window.go(build)
