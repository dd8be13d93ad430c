"""The words in which the menus name a game, and the field for the player's name."""

from collections.abc import Iterable
from dataclasses import replace

from game import catalog
from game.errors import Failure
from game.screens.page import Panel
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import Box
from game.screens.window import Window
from net.limits import NAME_CHARACTERS
from systems.engine.game import Game

_SPELLINGS = {"coop": "Co-op"}


def all_games() -> list[Game]:
    """Each in its default mode."""
    return [catalog.find(name) for name in catalog.names()]


def caption(word: str) -> str:
    """A mode's, a map's or a choice's name, as the menus show it."""
    return _SPELLINGS.get(word) or word[:1].upper() + word[1:].replace("_", " ")


def captions(words: Iterable[str]) -> dict[str, str]:
    return {word: caption(word) for word in words}


def titles(games: Iterable[Game]) -> dict[str, str]:
    return {game.name: game.title for game in games}


def describe(name: str, mode: str) -> str:
    """Names a game that this program may not have."""
    try:
        title, modes = catalog.find(name).title, catalog.modes(name)
    except Failure:
        return f"{name}: {mode}"
    return f"{title}: {caption(mode)}" if len(modes) > 1 else title


def name_row(panel: Panel, window: Window) -> TextField:
    return panel.row("Your name", lambda box: _name_field(box, window))


def name_field(panel: Panel, window: Window) -> None:
    """The same beside the heading, on a page that has no row to spare."""
    field = panel.put(_name_field(Box(panel.right - 260, panel.top + 22, 260, 42), window))
    field.labels.add("Your name", field.left - 14, field.middle, 21, align="right")


def _name_field(box: Box, window: Window) -> TextField:
    """The player's name, which is saved as it is typed."""

    def rename(name: str) -> None:
        window.change_settings(replace(window.settings, name=name.strip()))

    return TextField(box, window.settings.name, "Player", NAME_CHARACTERS, changed=rename)
