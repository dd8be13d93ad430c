"""Add-ons to the server: results, scores, recording, discovery, metrics and the like."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Protocol

from game.server.bans import Bans
from game.server.connection import Connection
from game.server.names import Names
from game.server.options import Options
from game.server.room import Room
from game.server.seats import Seat
from game.server.voice import VoiceRelay
from net.listing import Listing
from net.messages import Reason, Redirect, Said
from net.scores import BoardName


@dataclass(slots=True)
class Counters:
    """Totals since the start, for metrics. The tick loop and the port add theirs."""

    ticks: int = 0
    late_ticks: int = 0
    busy_seconds: float = 0
    datagrams_in: int = 0
    datagrams_out: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    refusals: int = 0
    faults: int = 0


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone on the server, as its operator sees them."""

    name: str
    room: Room
    role: str
    account: bytes
    origin: str
    remove: Callable[[str], None]
    """Takes the words that they go with."""


class Host(Protocol):
    """What a service may know of its server."""

    options: Options
    now: float
    rooms: dict[str, Room]
    connections: set[Connection]
    services: list["Service"]
    names: Names
    """A service may put its own in their place as it starts."""
    bans: Bans
    """A service may put others in their place at any time, from any thread."""
    voice: VoiceRelay
    counters: Counters
    draining: bool

    def dismiss(self, connection: Connection, reason: Reason, text: str) -> None: ...


class Service:
    """Every hook runs on the tick's thread, so none may wait for a disk or a network.

    A fault in a hook closes the room that it was called for. One in `tick` closes the rooms of the game
    that the service belongs to, if it belongs to one.
    """

    server: Host

    def start(self, server: Host) -> None:
        """The server listens, and has no room yet. Raise `Failure` to keep it from starting."""
        self.server = server

    def tick(self, now: float) -> None:
        """All rooms have been stepped. A server with no room calls it a few times a second only."""

    def began(self, room: Room) -> None:
        """The room has a new world, which has not been stepped yet."""

    def said(self, room: Room, line: Said) -> None:
        """A line of chat went to the whole room."""

    def left(self, room: Room, seat: Seat) -> None:
        """A player's connection has ended. Their seat is still as they left it."""

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        """The room's round is over. Its snapshots already show that."""

    def cut_short(self, room: Room, result: dict[str, Any]) -> None:
        """The room's round is being thrown away in mid-play. This is what had been earned in it."""

    def ended(self, room: Room) -> None:
        """The room's world is about to be thrown away, finished or not."""

    def route(self, room: str) -> "Future[Redirect | None] | None":
        """Where to send someone who asks for a room that is not open here. None, now or later, means here."""
        return None

    def listings(self) -> Sequence[Listing]:
        """The rooms of other servers."""
        return ()

    def visitors(self) -> Sequence[Visitor]:
        """Those who have come in by a port of its own. It is for the service to keep the banned out."""
        return ()

    def scores(self, board: BoardName) -> "Future[bytes] | None":
        """The encoded answer to `AskScores`, if this service keeps any."""
        return None

    def close(self) -> None:
        """The server is stopping, and its rooms have ended. It may wait, and raise `Failure` for a loss."""


class Broadcast:
    """Tells every service what happens in a room. A fault in one is raised once all have been told."""

    def __init__(self, services: list[Service]) -> None:
        self._services = services

    def began(self, room: Room) -> None:
        self._tell(lambda service: service.began(room))

    def said(self, room: Room, line: Said) -> None:
        self._tell(lambda service: service.said(room, line))

    def left(self, room: Room, seat: Seat) -> None:
        self._tell(lambda service: service.left(room, seat))

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        self._tell(lambda service: service.finished(room, result))

    def cut_short(self, room: Room, result: dict[str, Any]) -> None:
        self._tell(lambda service: service.cut_short(room, result))

    def ended(self, room: Room) -> None:
        self._tell(lambda service: service.ended(room))

    def _tell(self, hook: Callable[[Service], None]) -> None:
        with ExitStack() as calls:
            for service in reversed(self._services):
                calls.callback(hook, service)
