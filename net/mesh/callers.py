"""The links that other peers have dialled to us."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from net.errors import ProtocolError
from net.framing import Reader
from net.limits import HANDSHAKE_SECONDS, HANDSHAKES_AN_ADDRESS, MESSAGE_BURST, MESSAGES_A_SECOND, TokenBucket
from net.mesh.network import Network
from net.mesh.wire import CONTACTS, MESSAGES, Greeting
from net.tcp import Received

_MOST_CALLERS = CONTACTS + HANDSHAKES_AN_ADDRESS


@dataclass(slots=True)
class Caller:
    since: float
    peer: int | None = None
    reader: Reader = field(default_factory=lambda: Reader(MESSAGES))
    messages: TokenBucket = field(default_factory=lambda: TokenBucket(MESSAGES_A_SECOND, MESSAGE_BURST))


class Callers:
    """Cuts their bytes into messages, and bounds how many links there are and how much they may say."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._callers: dict[int, Caller] = {}

    def read(self, event: Received[int], now: float) -> Iterator[tuple[int, Any]]:
        """Each complete message, with the peer that the link's greeting named."""
        if not event.data:
            self._callers[event.link] = Caller(now)
        if caller := self._callers.get(event.link):
            for message in caller.reader.feed(event.data):
                if isinstance(message, Greeting) != (caller.peer is None) or not caller.messages.take(now):
                    raise ProtocolError("a message is out of turn, or one too many")
                caller.peer = message.peer if caller.peer is None else caller.peer
                yield caller.peer, message

    def drop(self, link: int) -> None:
        if self._callers.pop(link, None):
            self._network.hang_up(link)

    def sweep(self, in_use: Container[int | None], now: float) -> None:
        """Drops links that never greeted or have been outdated: when they are old, or too many."""
        for link, caller in list(self._callers.items()):
            spare = now - caller.since > HANDSHAKE_SECONDS or len(self._callers) > _MOST_CALLERS
            if spare and link not in in_use:
                self.drop(link)
