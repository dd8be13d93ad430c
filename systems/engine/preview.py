"""How a game shows, in the lobby and in Single Player, what has been chosen."""

from typing import Any, NamedTuple, Protocol

Area = tuple[float, float, float, float]
"""The left, bottom, width and height of a part of the field."""


class Selection(NamedTuple):
    choice: str
    """One of the game's `choices`."""
    colour: tuple[int, int, int]
    """What the player will wear."""
    map_title: str
    map: Any
    """As systems find it, or None if it is yet to be drawn."""


class Preview(Protocol):
    """`Game.preview` makes one from a stage and an area of at least 480 by 180."""

    def show(self, selection: Selection) -> None: ...

    def update(self, seconds: float) -> None: ...

    def draw(self) -> None: ...
