"""The rows with which the menus choose a game, and the words in which they name one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from game import catalog
from game.errors import Failure
from game.screens.page import Panel
from game.screens.widgets.choices import Stepper
from game.screens.widgets.text_field import TextField
from game.screens.window import Window
from net.limits import NAME_CHARACTERS
from systems.engine.game import Game


def all_games() -> list[Game]:
    """Each in its default mode."""
    return [catalog.find(name) for name in catalog.names()]


def room_games() -> list[Game]:
    """Those that any server can open a room for."""
    return [game for game in all_games() if not (game.peers or game.lasting)]


def caption(word: str) -> str:
    """A mode's, a map's or a choice's name, as the menus show it."""
    return word[:1].upper() + word[1:].replace("_", " ")


def captions(words: Iterable[str]) -> dict[str, str]:
    return {word: caption(word) for word in words}


def titles(games: Iterable[Game]) -> dict[str, str]:
    return {game.name: game.title for game in games}


def modes_of(name: str) -> dict[str, str]:
    """A `featured` one comes first."""
    return captions(game.mode for game in sorted(catalog.modes(name), key=lambda game: not game.featured))


def describe(name: str, mode: str) -> str:
    """Names a game that this program may not have."""
    try:
        title, modes = catalog.find(name).title, catalog.modes(name)
    except Failure:
        return f"{name}: {mode}"
    return f"{title}: {caption(mode)}" if len(modes) > 1 else title


def name_row(panel: Panel, window: Window) -> TextField:
    """The player's name, which is saved as it is typed."""

    def rename(name: str) -> None:
        window.change_settings(replace(window.settings, name=name.strip()))

    name = window.settings.name
    return panel.row("Your name", lambda box: TextField(box, name, "Player", NAME_CHARACTERS, changed=rename))


class GameRows:
    """A game, one of its modes, and a line on how that is played."""

    def __init__(self, panel: Panel, games: Iterable[Game], changed: Callable[[], None]) -> None:
        self._changed = changed
        self._name = panel.row("Game", lambda box: Stepper(box, titles(games), None, self._on_game))
        modes = modes_of(self._name.value)
        self._mode = panel.row("Mode", lambda box: Stepper(box, modes, None, self._on_mode))
        self._blurb = panel.lines(2)
        self._blurb(self.game.blurb)

    @property
    def game(self) -> Game:
        return catalog.find(self._name.value, self._mode.value)

    def _on_game(self, name: str) -> None:
        self._mode.offer(modes_of(name))
        self._on_mode(self._mode.value)

    def _on_mode(self, mode: str) -> None:
        self._blurb(self.game.blurb)
        self._changed()
