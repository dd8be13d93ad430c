"""One client, as the server knows it."""

import hmac
import secrets
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import Any

from net import limits
from net.datagrams import NONCE_BYTES, TOKEN_BYTES, challenge
from net.errors import ProtocolError
from net.framing import Reader
from net.messages import DOWN, UP, StartTls, Welcome
from net.sealing import KEY_BYTES, Opener, Sealer, Unsealed
from net.tls import Identity, TlsStream

IN_PROCESS = "this process"
"""The origin of the server's own bots and of a player alone, who need no password and no encryption."""
_CHALLENGES = 4
_SPEAKER_KEY = secrets.token_bytes(32)
_LONGEST_RETRY_BYTES = 256  # A TLS answer that asks for another hello has no certificate in it.


def speaker_id(account: bytes, origin: str) -> bytes:
    """What others may know someone by. Neither the key nor the address can be worked out from it."""
    return hmac.digest(_SPEAKER_KEY, b"key" + account if account else b"at " + origin.encode(), "sha256")[:8]


class ConnectionState(Enum):
    """NEW → GREETED → (ROUTING →) (NAMING →) INSIDE, and from each → CLOSED. `Handshake` holds the table."""

    NEW = auto()
    GREETED = auto()
    ROUTING = auto()
    NAMING = auto()
    INSIDE = auto()
    CLOSED = auto()


class Connection:
    def __init__(
        self, origin: str, now: float, datagrams: list[tuple[bytes, Any]], pending: set["Connection"]
    ) -> None:
        self.origin, self.state = origin, ConnectionState.NEW
        self.opened_at = self.heard_at = now
        self._reader, self.unsent = Reader(UP), bytearray()
        self._tls: TlsStream | None = None
        self._overhead = limits.TokenBucket(limits.TLS_OVERHEAD_A_SECOND, limits.TLS_OVERHEAD_BURST)
        self.exchanged_keys = False
        """The costly part of its handshake is done."""
        self.server_key = self.account = b""
        """The key that its client saw, and the account that it has proved. Either may be empty."""
        self.sealer: Sealer | Unsealed = Unsealed()
        self.opener: Opener | Unsealed = Unsealed()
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

    @property
    def damaged(self) -> bool:
        """Whether TLS has found bytes that its client did not send."""
        return bool(self._tls and self._tls.damaged)

    @cached_property
    def speaker(self) -> bytes:
        """Once it is inside."""
        return speaker_id(self.account, self.origin)

    def read(self, data: bytes, now: float) -> Iterator[Any]:
        """Yields each message that is now complete. Raises ProtocolError."""
        return self._reader.feed(self._decrypt(self._tls, data, now) if self._tls else data)

    def start_tls(self, identity: Identity, now: float) -> None:
        self.send(StartTls())
        self._tls, self.server_key = TlsStream(identity), identity.key
        self._decrypt(self._tls, self._reader.take_rest(), now)  # It cannot hold a message yet.

    def welcome(self, room: str) -> None:
        """Its datagrams get keys of their own, so none from another connection or direction opens."""
        up, down = (secrets.token_bytes(KEY_BYTES) if self._tls else b"" for _ in range(2))
        self.opener = Opener(up, self.token) if self._tls else Unsealed(self.token)
        self.sealer = Sealer(down) if self._tls else Unsealed()
        self.send(Welcome(room, self.token, self.secret, up, down))

    def send(self, message: object) -> None:
        self.write(DOWN.frame(message))

    def write(self, frame: bytes) -> None:
        """Sends a message that has been encoded once for many."""
        if self.state is not ConnectionState.CLOSED:
            if self._tls:
                self._tls.encrypt(frame)
            self.unsent += self._tls.outgoing() if self._tls else frame
            self._pending.add(self)

    def challenge(self, address: Any, received_bytes: int, now: float) -> None:
        """Answers a datagram that opens, but comes from an unproven address."""
        if not self._challenges.take(now):
            return
        if address not in self._challenged:
            if len(self._challenged) == _CHALLENGES:
                del self._challenged[next(iter(self._challenged))]
            self._challenged[address] = secrets.token_bytes(NONCE_BYTES)
        datagram = self.sealer.seal(challenge(self._challenged[address]))
        if len(datagram) <= received_bytes:
            self.datagrams.append((datagram, address))

    def prove(self, nonce: bytes) -> None:
        for address, expected in self._challenged.items():
            if secrets.compare_digest(nonce, expected):
                self.address = address

    def _decrypt(self, tls: TlsStream, data: bytes, now: float) -> bytes:
        try:
            plain = tls.decrypt(data)
        finally:
            if answer := tls.outgoing():
                self.unsent += answer
                self._pending.add(self)
                self.exchanged_keys = self.exchanged_keys or len(answer) > _LONGEST_RETRY_BYTES
        if len(data) > len(plain) and not self._overhead.take(now, len(data) - len(plain)):
            raise ProtocolError("it sends TLS records with nothing in them")
        return plain
