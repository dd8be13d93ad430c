"""One client, as the server knows it."""

import secrets
from enum import Enum, auto
from typing import Any

from net import limits
from net.datagrams import NONCE_BYTES, TOKEN_BYTES, challenge
from net.framing import Reader
from net.messages import DOWN, UP

IN_PROCESS = "this process"
"""The origin of the server's own bots and of a player alone, who need no password."""
_CHALLENGES = 4


class ConnectionState(Enum):
    """NEW → GREETED → (ROUTING →) INSIDE, and from each of them → CLOSED. `Handshake` holds the table."""

    NEW = auto()
    GREETED = auto()
    ROUTING = auto()
    INSIDE = auto()
    CLOSED = auto()


class Connection:
    def __init__(
        self, origin: str, now: float, datagrams: list[tuple[bytes, Any]], pending: set["Connection"]
    ) -> None:
        self.origin, self.state = origin, ConnectionState.NEW
        self.opened_at = self.heard_at = now
        self.reader, self.unsent = Reader(UP), bytearray()
        self.datagrams, self._pending = datagrams, pending
        self.messages = limits.TokenBucket(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        self.requests = limits.TokenBucket(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        self.chat = limits.TokenBucket(limits.CHAT_LINES_A_SECOND, limits.CHAT_BURST)

        self.nonce, self.secret = secrets.token_bytes(16), secrets.token_bytes(16)
        self.token = secrets.token_bytes(TOKEN_BYTES)
        self.address: Any = None
        """Where its datagrams come from and go to, once it has proved that it listens there."""
        self._challenges = limits.TokenBucket(limits.TICK_HZ, limits.TICK_HZ)
        self._challenged: dict[Any, bytes] = {}

    def send(self, message: object) -> None:
        self.write(DOWN.frame(message))

    def write(self, frame: bytes) -> None:
        """Sends a message that has been encoded once for many."""
        if self.state is not ConnectionState.CLOSED:
            self.unsent += frame
            self._pending.add(self)

    def challenge(self, address: Any, received_bytes: int, now: float) -> None:
        """Answers a datagram that has the right token but comes from an unproven address."""
        if not self._challenges.take(now):
            return
        if address not in self._challenged:
            if len(self._challenged) == _CHALLENGES:
                del self._challenged[next(iter(self._challenged))]
            self._challenged[address] = secrets.token_bytes(NONCE_BYTES)
        datagram = challenge(self._challenged[address])
        if len(datagram) <= received_bytes:
            self.datagrams.append((datagram, address))

    def prove(self, nonce: bytes) -> None:
        for address, expected in self._challenged.items():
            if secrets.compare_digest(nonce, expected):
                self.address = address
