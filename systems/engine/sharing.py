"""What a game with no server says about its components: how each gets from one peer to the others."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol


class Fact(Protocol):
    """A component that belongs to no peer and never changes, such as "this rock was split".

    Any peer may spawn one. Of those with one key, every world keeps only that of the lowest rank,
    so the order in which they arrive does not matter. Despawning one forgets it here alone:
    do that by a rule that every peer comes to apply.
    """

    @property
    def key(self) -> Hashable: ...

    @property
    def rank(self) -> tuple[float, ...]: ...


class Showcase(Protocol):
    """Draws what a player is choosing, in a menu."""

    def show(self, outfit: object) -> None:
        """None leaves it empty."""

    def update(self, seconds: float) -> None: ...

    def draw(self, area: tuple[float, float, float, float]) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Outfits:
    """What each player brings along: one of the game's `choices`, or a file of their own."""

    noun: str
    """The game's word for one, in lower case. It names the menu's row and the option of `peer`."""
    folder: str
    """Where the menu looks for the player's files, inside the settings folder."""
    suffix: str
    """Of those files, in lower case and with its dot."""
    load: Callable[[str], object]
    """Reads a choice or a file's path into `world.options["outfit"]`. Raises ValueError."""
    showcase: Callable[[], Showcase]
    """A function, so that its imports wait until a window opens."""


@dataclass(frozen=True, kw_only=True)
class Sharing:
    """Every peer runs the server's list, and `World.controls` is true for its own `Player` entity.

    Whatever is not named here stays on each peer, which works it out for itself.
    """

    lasting: tuple[type, ...]
    """Components of a peer's `Player` entity that must arrive: TCP, when they change."""
    streamed: tuple[type, ...]
    """Components of that entity that soon go out of date: in every multicast pulse."""
    announced: tuple[type, ...]
    """Entities of one component that are multicast once, and that every peer despawns by itself."""
    facts: tuple[type[Fact], ...]
    """Entities of one component that outlive the peer that made them: TCP."""
    outfits: Outfits
