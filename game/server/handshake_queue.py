"""Spreads the handshakes of a crowd over the ticks, with each address taking its turn."""

from collections.abc import Iterator

from game.server.connection import Connection, ConnectionState
from net import limits

_LATER_STEP = 0.2  # Of a key exchange: what checking a signature and a password costs at most.


class HandshakeQueue:
    def __init__(self) -> None:
        self.turns = limits.TokenBucket(limits.KEY_EXCHANGES_A_SECOND, limits.KEY_EXCHANGE_BURST)
        self._waiting: dict[str, dict[Connection, bytes]] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, connection: Connection, data: bytes) -> int:
        """Gives the number of bytes that now wait for this connection."""
        theirs = self._waiting.setdefault(connection.origin, {})
        theirs[connection] = theirs.get(connection, b"") + data
        return len(theirs[connection])

    def due(self, now: float) -> Iterator[tuple[Connection, bytes]]:
        while self._waiting and self.turns.left(now) > 0:
            origin = next(iter(self._waiting))
            theirs = self._waiting.pop(origin)
            connection = next(iter(theirs))
            data = theirs.pop(connection)
            if theirs:
                self._waiting[origin] = theirs
            if connection.state is not ConnectionState.CLOSED:
                self.turns.charge(now, _LATER_STEP if connection.exchanged_keys else 1)
                yield connection, data

    def forget_the_closed(self) -> None:
        for origin, theirs in list(self._waiting.items()):
            for connection in [each for each in theirs if each.state is ConnectionState.CLOSED]:
                del theirs[connection]
            if not theirs:
                del self._waiting[origin]
