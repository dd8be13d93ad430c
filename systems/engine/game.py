"""What a catalog file says about one mode of one game."""

from argparse import ArgumentParser
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from random import Random
from typing import Any, Protocol, TypeAlias

from systems.engine.preview import Area, Preview
from systems.engine.ranking import Ranking
from systems.engine.sharing import Sharing
from systems.engine.tick import Pilot


class Maps(Hashable, Protocol):
    """A game's layouts or tracks. Both methods raise ValueError, naming the cause, for a bad one."""

    def names(self) -> Sequence[str]:
        """Those that come with the game."""

    def pack(self, name: str) -> bytes:
        """One of `names`, or a file's path, as the bytes that clients are sent."""

    def unpack(self, data: bytes) -> Any:
        """What systems find as `world.map`. The bytes may come from anyone."""


class Idle:
    """The bot that does nothing, in any game."""

    def __init__(self, skill: float, rng: Random) -> None:
        pass

    def inputs(self, scene: object, tick: object) -> Sequence[Any]:
        return ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: str = ""
    mode: str = "classic"
    blurb: str = ""
    """One sentence on how it is played."""
    featured: bool = False
    """The menus offer this mode first. The commands' default is the first of `MODES` all the same."""

    server: Sequence[type]
    client: Sequence[type]
    """Like all the lists, these hold subclasses of `System`."""
    view: Callable[[], Sequence[type]] = tuple
    """A function, so that its imports wait until a window opens."""
    predicts: Sequence[type] = ()
    """What `--predict` adds to the client's list."""

    input: type
    """A `replicated` dataclass of fixed size."""
    paced: bool = False
    """At most one input a tick, which the server buffers against jitter and applies evenly."""
    snapshot_ticks: int = 1
    """The server sends a snapshot on every so many ticks."""
    bots: Mapping[str, Callable[[float, Random], Pilot]] = field(default_factory=dict)
    """By style, each made from a skill between 0 and 1. The first is the default."""

    seats: int = 5
    fewest_players: int = 1
    usual_bots: int = 2
    """How many one player takes on unless they say otherwise, as far as there are seats."""
    teams: Sequence[str] = ()
    """Their names. A newcomer joins the smallest, and a team scores the sum of its players' points."""
    keeps_seats: bool = False
    """During a round a vacated seat stays as it is, for anyone to take over."""
    latecomers: bool = True
    """Whether someone who takes a seat during a round plays in it. If not, they watch until the next."""
    lasting: bool = False
    """One world without rounds, open for as long as the server runs."""
    peers: Sharing | None = None
    """Set for a game with no server: each peer runs the server's list for what it owns."""
    seconds: float | None = 60
    countdown_seconds: float = 3
    game_over_seconds: float = 5

    settings: Any = None
    """The game's own, which systems find as `world.game.settings`."""
    statistics: type | None = None
    """A component of `Player` entities whose fields go into the results."""
    won_by: str = "score"
    """Or a field of `statistics`. The highest wins the round, and points part those who are level."""
    boards: Sequence[Ranking] = (Ranking(),)
    """What the high scores rank its players by."""
    maps: Maps | None = None
    choices: Sequence[str] = ()
    """What a player may choose from in the lobby. The first is the default."""
    preview: Callable[[Any, Area], Preview] | None = None
    """Given a stage and an area, makes what shows the choice and the map in the menus."""
    looks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What a player may wear, by kind, each with its default first. Only views read a player's `Looks`."""

    arguments: Callable[[ArgumentParser], None] | None = None
    """Adds the game's own server options, which systems find in `world.options`."""
    services: Callable[[], Sequence[Any]] = tuple
    """Makes the game's own `game.server.service.Service` objects."""

    def __post_init__(self) -> None:
        known = ["score", *(each.name for each in (fields(self.statistics) if self.statistics else ()))]
        if self.won_by not in known:
            raise ValueError(
                f"{self.key} is won by {self.won_by!r}, but its results have only {', '.join(known)}"
            )
        for ranking in self.boards:
            if ranking.field not in known:
                raise ValueError(
                    f"{self.key} ranks {ranking.name!r} by {ranking.field!r}, "
                    f"but its results have only {', '.join(known)}; add that field to its `statistics`"
                )
        if len({ranking.name for ranking in self.boards}) < len(self.boards):
            raise ValueError(f"{self.key} has two boards of one name; give each `Ranking` its own")

    @property
    def key(self) -> str:
        return f"{self.name}/{self.mode}"

    def bot(self, style: str, skill: float, rng: Random) -> Pilot:
        """A style that this game does not have gets its default."""
        styles = {**self.bots, "idle": Idle}
        return styles.get(style, next(iter(styles.values())))(skill, rng)


FindGame: TypeAlias = Callable[[str, str], Game]
"""Looks a game up by its name and mode, as the catalog does."""


class OpenToGames:
    """It is never compiled, so a compiled class with this base still takes a game's own attributes."""
