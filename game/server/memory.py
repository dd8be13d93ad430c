"""A link to a server in the same process."""

from typing import Any, Protocol

from game.server.connection import IN_PROCESS, Connection, ConnectionState
from net.errors import LinkError


class Endpoint(Protocol):
    """The server's side of a link."""

    pending: set[Connection]

    def accept(self, origin: str) -> Connection: ...

    def receive(self, connection: Connection, data: bytes) -> None: ...

    def datagram(self, data: bytes, address: Any) -> None: ...

    def hang_up(self, connection: Connection) -> None: ...


class MemoryLink:
    """Carries the same bytes as sockets would, at once. For bots, single players and the tests."""

    def __init__(self, server: Endpoint, origin: str = IN_PROCESS) -> None:
        self._server = server
        self.connection = server.accept(origin)
        self.address: Any = (origin, 1)
        self._datagrams = self.connection.datagrams = list[tuple[bytes, Any]]()

    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        connection = self.connection
        self._server.pending.discard(connection)
        stream, datagrams = (
            bytes(connection.unsent),
            [data for data, to in self._datagrams if to == self.address],
        )
        connection.unsent.clear()
        self._datagrams.clear()
        if connection.state is ConnectionState.CLOSED and not stream:
            raise LinkError("the connection was closed")
        return stream, datagrams

    def send(self, now: float, stream: bytes, datagram: bytes = b"") -> None:
        if stream:
            self._server.receive(self.connection, stream)
        if datagram:
            self._server.datagram(datagram, self.address)

    def close(self) -> None:
        self._server.hang_up(self.connection)
        self._server.pending.discard(self.connection)
