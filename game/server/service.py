"""Add-ons to the server: results, scores, recording, discovery, metrics and the like."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from net.address import Address
from net.messages import Listing, Said

if TYPE_CHECKING:
    from game.server.core import Server
    from game.server.room import Room


class Service:
    """Every hook runs on the tick's thread, so none may wait for a disk or a network."""

    server: "Server"

    def start(self, server: "Server") -> None:
        """The server listens, and has no room yet. Raise `Failure` to keep it from starting."""
        self.server = server

    def tick(self, now: float) -> None:
        """All rooms have been stepped. A server with no room calls it a few times a second only."""

    def began(self, room: "Room") -> None:
        """The room has a new world, which has not been stepped yet."""

    def said(self, room: "Room", line: Said) -> None:
        """A line of chat went to the whole room."""

    def finished(self, room: "Room", result: dict[str, Any]) -> None:
        """The room's round is over. Its snapshots already show that."""

    def ended(self, room: "Room") -> None:
        """The room's world is about to be thrown away, finished or not."""

    def route(self, room: str) -> "Future[Address | None] | None":
        """Where to send someone who asks for a room that is not open here. None, now or later, means here."""
        return None

    def listings(self) -> Sequence[Listing]:
        """The rooms of other servers."""
        return ()

    def close(self) -> None:
        """The server is stopping, and its rooms have ended. This hook may wait."""
