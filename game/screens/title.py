"""The title screen."""

import importlib
import math
import pkgutil
import string
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game import catalog, screens
from game.screens.page import HEADING_SIZE
from game.screens.screen import Screen
from game.screens.widgets.button import Button
from game.screens.widgets.menu import Menu
from game.screens.widgets.widget import Box
from game.screens.window import Destination, Window
from systems.view import theme
from systems.view.labels import Labels
from systems.view.loading import Resume, Steps, advance, in_background

# By name, because importing them all would hold up the first frame.
PAGES = {
    "Single Player": "single.SinglePlayer",
    "Host Game": "host.HostGame",
    "Join Game": "join.JoinGame",
    "Replays": "replays.Replays",
    "High Scores": "scores.HighScoresPage",
    "Settings": "settings.SettingsPage",
}
ASIDE_PAGES = {"Your Rounds": "last_rounds.LastRounds"}
MIDDLE = 230
ASIDE_LEFT, ASIDE_WIDTH = 990, 250
BUTTON_WIDTH, BUTTON_HEIGHT, BUTTON_PITCH = 320, 50, 58
# What the menus write most in: rows, cards, notes, tables, text fields and buttons.
PAGE_FONTS = {theme.BOLD: (21,), theme.PLAIN: (16, 18, 19, 20), theme.DISPLAY: (20, 25)}


def aside_pages() -> dict[str, str]:
    """The default game's own pages, which a package of its name here lists in `OWN_PAGES`, and the rest."""
    name = catalog.names()[0]
    if not any(module.ispkg and module.name == name for module in pkgutil.iter_modules(screens.__path__)):
        return ASIDE_PAGES
    return {**getattr(importlib.import_module(f"{__package__}.{name}"), "OWN_PAGES", {}), **ASIDE_PAGES}


def page_named(name: str) -> Callable[[Window, Destination], Screen]:
    module, _, kind = (PAGES | aside_pages())[name].rpartition(".")
    page: Callable[[Window, Destination], Screen] = getattr(
        importlib.import_module(f"{__package__}.{module}"), kind
    )
    return page


def _import_pages() -> None:
    with suppress(Exception):  # The menu that needs a broken module meets the same error when it opens.
        for name in PAGES | aside_pages():
            page_named(name)
        for name in catalog.names():
            catalog.modes(name)


class Title(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        menu = Menu(self.stage)
        labels = menu.labels
        labels.plate(-10, -10, 2 * MIDDLE + 10, 740, (*theme.INK, 185), 0, 2)
        for thickness, alpha in ((16, 30), (8, 70), (3, 255)):  # A blade's streak behind the name.
            streak = labels.plate(8, 594 - thickness / 2, 2 * MIDDLE - 16, thickness, (*theme.PAPER, alpha))
            streak.angle = 16
        self._words = [
            labels.add("Fruit", MIDDLE - 28, 640, 104, (255, 110, 64), theme.DISPLAY, "center", True),
            labels.add("Ninjas", MIDDLE + 8, 542, 116, theme.GOLD, theme.DISPLAY, "center", True),
        ]
        actions = {name: partial(self._open, name) for name in PAGES} | {"Quit": partial(window.quit)}
        for index, (text, action) in enumerate(actions.items()):
            box = Box(MIDDLE - BUTTON_WIDTH / 2, 390 - index * BUTTON_PITCH, BUTTON_WIDTH, BUTTON_HEIGHT)
            menu.put(Button(box, text, action, primary=index == 0))
        self._quit, aside = menu.widgets[-1], aside_pages()
        height = len(aside) * BUTTON_PITCH + 28
        labels.plate(ASIDE_LEFT - 18, 24, ASIDE_WIDTH + 36, height, (*theme.INK, 185), 20, 2)
        for index, name in enumerate(aside):
            bottom = 42 + (len(aside) - 1 - index) * BUTTON_PITCH
            menu.put(
                Button(Box(ASIDE_LEFT, bottom, ASIDE_WIDTH, BUTTON_HEIGHT), name, partial(self._open, name))
            )
        labels.add(
            f"{len(catalog.names())} games to play together", MIDDLE, 20, 15, theme.MUTED, align="center"
        )
        self._seconds = 0.0
        self._preparing = self._prepare_pages(labels)
        self.use_menu(menu)

    def on_update(self, delta_time: float) -> None:
        advance(self._preparing)
        self._seconds += delta_time * (not self.window.settings.reduced_motion)
        for index, word in enumerate(self._words):
            word.angle = 5 + math.sin(self._seconds * 1.3 + index * 2)

    def escape(self) -> None:
        if self.menu:
            self.menu.focus(self._quit)

    def _prepare_pages(self, labels: Labels) -> Steps[None]:
        yield Resume.NEXT_FRAME  # The first frame waits for nothing.
        yield from in_background(_import_pages)
        for name in PAGES:
            labels.warm(name, HEADING_SIZE, theme.DISPLAY)
            yield Resume.AT_ONCE
        for letter in string.ascii_letters:
            for face, sizes in PAGE_FONTS.items():
                for size in sizes:
                    labels.warm(letter, size, face)
            yield Resume.AT_ONCE

    def _open(self, name: str) -> None:
        self.window.go(lambda: page_named(name)(self.window, lambda: self))
