"""A ready-made cup, as a catalog file offers it in `CUPS`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from systems.engine.game import Game

MOST_LEGS = 12


class Leg(NamedTuple):
    game: Game
    map: str = ""
    """One of the game's own. No name means any."""


@dataclass(frozen=True, eq=False)
class Cup:
    """A playlist. The menus show it beside its game's modes."""

    title: str
    blurb: str
    legs: Sequence[Leg]

    def __post_init__(self) -> None:
        if not 1 <= len(self.legs) <= MOST_LEGS:
            raise ValueError(f"{self.title} has {len(self.legs)} legs, and a cup has from 1 to {MOST_LEGS}")
        for game, _ in self.legs:
            if game.lasting or game.peers:
                raise ValueError(f"{self.title} cannot have {game.key}, which has no rounds on a server")
