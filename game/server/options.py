"""How a server is set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.errors import Failure
from net import limits
from net.tls import Identity
from systems.engine.game import FindGame, Game


@dataclass(frozen=True, kw_only=True)
class Options:
    """`python -m game server --help` explains each."""

    game: Game
    games: FindGame | None = None
    """The further games that rooms may be opened for."""
    offered: tuple[Game, ...] = ()
    """If there are any, only these and `game` may be played."""
    map: str = ""
    players: int = 2
    seats: int = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    """By a player's name, which of the game's choices they start with. Single Player sets it."""
    bots: int = 0
    skill: float = 0.5
    seed: int | None = None
    seconds: float | None = None
    rounds: int | None = None
    until_empty: bool = False
    with_parent: bool = False
    """Host Game started it."""
    fixed_main: bool = False
    """The room `main` is as these options say, whatever the visitor who opens it asks for."""
    max_rooms: int = limits.ROOMS
    password: str = field(default="", repr=False)
    identity: Identity | None = field(default=None, repr=False)
    """Without one, only links within its own process can reach it."""
    voice: bool = True
    drain_seconds: float = 120

    bind: str = ""
    port: int = limits.DEFAULT_PORT
    announce: bool = True
    results: Path | None = None
    record: Path | None = None
    data: Path | None = None
    metrics_port: int | None = None
    metrics_bind: str = "127.0.0.1"
    directory: str | None = field(default=None, repr=False)
    database: str | None = field(default=None, repr=False)
    advertise: str | None = None

    own: dict[str, Any] = field(default_factory=dict)
    """The values of the game's own options."""

    def find_game(self, name: str, mode: str) -> Game:
        """Raises Failure for one that is not on offer."""
        if self.games and not self.offered:
            return self.games(name, mode)
        games = list(dict.fromkeys([self.game, *self.offered]))
        for game in games:
            if name in ("", game.name) and mode in ("", game.mode):
                return game
        raise Failure(f"this server offers only {', '.join(game.key for game in games)}")
