"""A live list of the games on the local network."""

import os
from collections import deque
from dataclasses import asdict, dataclass
from ipaddress import IPv4Address

from net.discovery import GROUP, NONCE_BYTES, Advert, discovery_port, query, read_answer
from net.discovery_thread import DiscoveryThread
from net.errors import ProtocolError
from net.interfaces import SocketAddress, is_forbidden
from net.listing import Listing

QUERY_SECONDS = 0.4
QUERIES_REMEMBERED = 5  # A server that answered none of these has gone.
MOST_SERVERS = 256
PERMISSIONS = (
    "On macOS, allow it under System Settings, Privacy & Security, Local Network. "
    "On Windows, let it through the firewall."
)
FORBIDDEN = f"The system forbids this program to search the local network. {PERMISSIONS}"


@dataclass(frozen=True, slots=True, kw_only=True)
class LanGame(Listing):
    """A room, and where its server is."""

    host: str
    port: int
    server: str
    ping_ms: float

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Sighting:
    nonce: bytes
    advert: Advert
    host: str
    ping_ms: float


class Sightings:
    """The answers to the last few queries, with no socket and no clock of its own."""

    def __init__(self) -> None:
        self._asked: deque[tuple[bytes, float]] = deque(maxlen=QUERIES_REMEMBERED)
        self._heard: dict[SocketAddress, Sighting] = {}

    def ask(self, now: float) -> bytes:
        """The next query."""
        nonce = os.urandom(NONCE_BYTES)
        self._asked.append((nonce, now))
        recent = dict(self._asked)
        self._heard = {where: seen for where, seen in self._heard.items() if seen.nonce in recent}
        return query(nonce)

    def hear(self, data: bytes, host: str, now: float) -> None:
        try:
            nonce, advert = read_answer(data)
        except ProtocolError:
            return
        asked = dict(self._asked).get(nonce)
        if asked is not None and ((host, advert.port) in self._heard or len(self._heard) < MOST_SERVERS):
            self._heard[host, advert.port] = Sighting(nonce, advert, host, (now - asked) * 1000)

    def games(self) -> list[LanGame]:
        """Each server's rooms once, under the address that is of most use to others."""
        servers: dict[bytes, Sighting] = {}
        for seen in sorted(self._heard.copy().values(), key=_usefulness):  # Another thread may be hearing.
            servers.setdefault(seen.advert.identity, seen)
        return [
            LanGame(
                **asdict(room),
                host=seen.host,
                port=seen.advert.port,
                server=seen.advert.server,
                ping_ms=seen.ping_ms,
            )
            for seen in servers.values()
            for room in sorted(seen.advert.rooms, key=lambda room: room.room)
        ]


def _usefulness(seen: Sighting) -> tuple[bool, bool, IPv4Address, int]:
    address = IPv4Address(seen.host)
    return address.is_loopback, address.is_link_local, address, seen.advert.port


class Browser(DiscoveryThread):
    """Asks from the moment it is made until it is closed."""

    period_seconds = QUERY_SECONDS

    def __init__(self, address: str | None = None) -> None:
        super().__init__(address)
        self._group = GROUP, discovery_port()
        self._sightings = Sightings()
        self.forbidden = False
        """Whether the last query was kept from every network."""
        self.start()

    def games(self) -> list[LanGame]:
        """What is known now, in a stable order. It never waits for the network."""
        return self._sightings.games()

    def each_period(self, now: float) -> None:
        question = self._sightings.ask(now)
        refused = {at: is_forbidden(sender, question, self._group) for at, sender in self.senders.items()}
        networks = [at for at in refused if not at.is_loopback] or list(refused)
        self.forbidden = bool(networks) and all(refused[at] for at in networks)

    def hear(self, data: bytes, source: SocketAddress, now: float) -> None:
        self._sightings.hear(data, source[0], now)
