"""The games. Each is one module here, with its settings, its system lists and `MODES`."""

import importlib
import pkgutil
from collections.abc import Sequence

from game.errors import Failure
from systems.engine.cup import Cup
from systems.engine.game import Game

DEFAULT = "fruit"
_OWN = sorted((module.name for module in pkgutil.iter_modules(__path__)), key=lambda n: (n != DEFAULT, n))
_guests: dict[str, Sequence[Game]] = {}


def register(game: Game) -> None:
    """Adds a game from outside the package, and makes it the default."""
    _guests[game.name] = [game, *(other for other in _guests.get(game.name, ()) if other.mode != game.mode)]


def names() -> list[str]:
    """The default comes first."""
    return list(dict.fromkeys([*_guests, *_OWN]))


def modes(name: str) -> Sequence[Game]:
    """A game's modes, its default first. A game is imported only when it is asked for."""
    if name not in names():
        raise Failure(f"there is no game named {name!r}; there are {', '.join(names())}")
    return _guests.get(name) or importlib.import_module(f"{__name__}.{name}").MODES


def find(name: str = "", mode: str = "") -> Game:
    """The default stands in for what is left empty."""
    games = modes(name or names()[0])
    for game in games:
        if mode in ("", game.mode):
            return game
    raise Failure(f"{games[0].name} has no mode {mode!r}; it has {', '.join(game.mode for game in games)}")


def cups(name: str) -> Sequence[Cup]:
    """The ready-made cups that a game's module lists in `CUPS`."""
    return () if name in _guests else getattr(importlib.import_module(f"{__name__}.{name}"), "CUPS", ())


def pastime() -> Game | None:
    """What people play by themselves while they wait in a lobby: the first `PASTIME` of any module."""
    offered = (getattr(importlib.import_module(f"{__name__}.{name}"), "PASTIME", None) for name in _OWN)
    return next(filter(None, offered), None)
