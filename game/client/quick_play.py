"""Which room Quick Play takes a player to."""

import itertools
from collections.abc import Iterable, Set
from typing import TypeVar

from net.listing import Listing
from net.text import likeness
from systems.engine.game import Game

AnyListing = TypeVar("AnyListing", bound=Listing)

_BETWEEN_ROUNDS = ("lobby", "waiting", "over")
_OWN_CHARACTERS = 26


def best_room(rooms: Iterable[AnyListing], game: Game) -> AnyListing | None:
    """The one with the most people, of those with a free seat. One in mid-round is the last resort."""
    fitting = (room for room in rooms if (room.game, room.mode) == (game.name, game.mode))
    return max(
        (room for room in fitting if room.names and room.players < room.seats),
        key=lambda room: (room.state in _BETWEEN_ROUNDS, len(room.names), room.players),
        default=None,
    )


def new_room_name(game: Game, taken: Set[str]) -> str:
    """`taken` holds likenesses. All who look at one moment come to the same name, and so meet."""
    stem = f"Quick {game.name} {game.mode}"[:_OWN_CHARACTERS].rstrip()
    return next(name for n in itertools.count(1) if likeness(name := f"{stem} {n}") not in taken)
