"""What a game ranks its players by in the high scores."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ranking:
    """One kind of board. There is a board of it for each map and, unless it is timed, each round length."""

    name: str = "points"
    """What its boards are shown and stored under, so a new name starts new boards."""
    field: str = "score"
    """`score`, or a field of the game's `statistics`."""
    timed: bool = False
    """The field holds milliseconds: the lowest leads, and 0 means that no time was set."""
    earns_for: Callable[[int, int], bool] | None = None
    """Whether one seat's play counts towards another's figure. A figure that a bot helped with is not ranked.

    The round's world is the current one when it is asked.
    """
