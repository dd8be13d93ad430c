"""The TCP links between peers: the one that we keep open to each, and those that they have dialled."""

import math
from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from net.address import Address
from net.errors import ProtocolError
from net.framing import Reader
from net.limits import HANDSHAKE_SECONDS, HANDSHAKES_AN_ADDRESS, MESSAGE_BURST, MESSAGES_A_SECOND, TokenBucket
from net.mesh.greetings import CAUSES, Verdict
from net.mesh.network import Network
from net.mesh.wire import MESSAGES, MOST_PEERS, Introduction, Sender
from net.tcp import Received

_MOST_INCOMING = MOST_PEERS + HANDSHAKES_AN_ADDRESS
_QUICK_TRIES = 15
_QUICK_SECONDS, _SLOW_SECONDS = 0.1, 1.0
_ATTEMPTS_AT_ONCE = 6


class OutgoingLink:
    """Only the sender decides which link counts, so two peers never have to agree on one.

    TCP waits a whole second after a lost SYN, so several attempts race and the first to connect wins.
    """

    def __init__(self, network: Network, address: Address, first_dial: float, *, eager: bool) -> None:
        self.address = address
        self.link: int | None = None
        self.opened_at = -math.inf
        self.cause = "no answer"
        """Why the last link or attempt ended."""
        self.refusal: Verdict | None = None
        self._network = network
        self._attempts: deque[int] = deque()
        self._wanted, self._dial_at = True, first_dial
        self._quick_tries = _QUICK_TRIES if eager else 0

    def __contains__(self, link: int) -> bool:
        return link == self.link or link in self._attempts

    def tend(self, now: float) -> None:
        if self._wanted and now >= self._dial_at:
            self._dial_at = now + (_QUICK_SECONDS if self._quick_tries > 0 else _SLOW_SECONDS)
            self._quick_tries -= 1
            self._attempts.append(self._network.dial(self.address))
            if len(self._attempts) > _ATTEMPTS_AT_ONCE:
                self._network.hang_up(self._attempts.popleft())

    def renew(self) -> None:
        """Asks for a new link. The old one serves until then."""
        if not self._wanted:
            self._wanted, self._quick_tries = True, _QUICK_TRIES

    def hurry(self, now: float) -> None:
        """Someone is known to be there, so if a link is wanted it is tried at once, and often."""
        self._dial_at, self._quick_tries = (
            min(self._dial_at, now + _QUICK_SECONDS * bool(self._attempts)),
            _QUICK_TRIES,
        )

    def connected(self, link: int, now: float) -> None:
        self._attempts.remove(link)
        self.close()
        self.link, self.opened_at, self._wanted, self.cause = link, now, False, "it does not call back"
        self.refusal = None

    def closed(self, link: int, cause: str) -> None:
        self.cause, self.refusal = cause, None
        if link == self.link:
            self.link, self._wanted = None, True
        else:
            self._attempts.remove(link)

    def refused(self, link: int, verdict: Verdict) -> None:
        self.closed(link, CAUSES[verdict])
        self.refusal, self._quick_tries = verdict, 0

    def write(self, data: bytes) -> int:
        """Returns the bytes sent. Without a link there are none: the next one begins with everything."""
        if self.link is None:
            return 0
        self._network.write(self.link, data)
        return len(data)

    def close(self) -> None:
        for link in (*self._attempts, self.link):
            if link is not None:
                self._network.hang_up(link)
        self._attempts.clear()
        self.link = None


@dataclass(slots=True)
class IncomingLink:
    since: float
    sender: Sender | None = None
    reader: Reader = field(default_factory=lambda: Reader(MESSAGES))
    messages: TokenBucket = field(default_factory=lambda: TokenBucket(MESSAGES_A_SECOND, MESSAGE_BURST))


class IncomingLinks:
    """Cuts what other peers write into messages, and bounds how many links they open and what they say."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._links: dict[int, IncomingLink] = {}

    def read(self, event: Received[int], now: float) -> Iterator[tuple[Sender, Any]]:
        """Each complete message, with the peer that the link's introduction named."""
        if not event.data:
            self._links[event.link] = IncomingLink(now)
        if incoming := self._links.get(event.link):
            for message in incoming.reader.feed(event.data):
                if isinstance(message, Introduction) != (
                    incoming.sender is None
                ) or not incoming.messages.take(now):
                    raise ProtocolError("a message is out of turn, or one too many")
                incoming.sender = incoming.sender or Sender(message.peer, message.port)
                yield incoming.sender, message

    def drop(self, link: int) -> None:
        if self._links.pop(link, None):
            self._network.hang_up(link)

    def sweep(self, in_use: Container[int | None], now: float) -> None:
        """Drops links that brought no introduction or have been outdated: when they are old, or too many."""
        for link, incoming in list(self._links.items()):
            spare = now - incoming.since > HANDSHAKE_SECONDS or len(self._links) > _MOST_INCOMING
            if spare and link not in in_use:
                self.drop(link)
