"""Finding servers on the local network: the two datagrams, and how often a server answers.

A browser multicasts a query, and each server replies to it alone. Servers never speak first, and
a query is as large as the largest answer, so a forged one gains its sender nothing.

    query     "FNQ1"  nonce (8 bytes)  zeros up to 1,200 bytes
    answer    "FNA1"  that nonce       ADVERT
"""

import os
import socket
from dataclasses import dataclass, replace

from construct import Int16ul, Struct

from net.codec import Codec
from net.errors import ProtocolError
from net.interfaces import port_from_environment
from net.limits import DATAGRAM_BYTES, ROOM_CHARACTERS, TokenBucket
from net.listing import LISTING, Listing, Listings
from net.messages import Key, Word
from net.text import plain

GROUP = "239.255.41.1"
DEFAULT_PORT = 9875
PORT_VARIABLE = "FRUIT_NINJAS_DISCOVERY_PORT"

QUERY_MAGIC, ANSWER_MAGIC = b"FNQ1", b"FNA1"
NONCE_BYTES = 8
MOST_ROOMS = 64
ANSWERS_A_SECOND = 400
ANSWERS_A_SECOND_TO_ONE_HOST = 20
_PREFIX_BYTES = len(QUERY_MAGIC) + NONCE_BYTES


@dataclass(frozen=True, slots=True)
class Advert:
    """What a server says of itself. `identity` tells that one server was heard on two interfaces."""

    identity: bytes
    port: int
    server: str
    rooms: tuple[Listing, ...] = ()


ADVERT = Codec(
    Advert, Struct("identity" / Key, "port" / Int16ul, "server" / Word, "rooms" / Listings(MOST_ROOMS))
)


def discovery_port() -> int:
    return port_from_environment(PORT_VARIABLE, DEFAULT_PORT)


def computer_name() -> str:
    return socket.gethostname().partition(".")[0]


def query(nonce: bytes) -> bytes:
    return (QUERY_MAGIC + nonce).ljust(DATAGRAM_BYTES, b"\0")


def read_answer(data: bytes) -> tuple[bytes, Advert]:
    """An answer's nonce, and its advert with the text made plain; or ProtocolError."""
    if len(data) > DATAGRAM_BYTES or not data.startswith(ANSWER_MAGIC):
        raise ProtocolError("not an answer to a discovery query")
    advert = ADVERT.unpack_whole(data, _PREFIX_BYTES)
    server = plain(advert.server, ROOM_CHARACTERS)
    return data[len(ANSWER_MAGIC) : _PREFIX_BYTES], replace(advert, server=server)


class Responder:
    """A server's side of discovery, with no socket and no clock of its own."""

    def __init__(self, port: int, server: str) -> None:
        self.rooms: tuple[Listing, ...] = ()
        """Another thread may replace them. As many as fit in an answer are listed, from the first."""
        self.identity = os.urandom(NONCE_BYTES)
        """The peers of one game share theirs, so that it is listed once."""
        self._port, self._server = port, server
        self._packed: tuple[Advert | None, bytes] = None, b""
        self._everyone = TokenBucket(ANSWERS_A_SECOND, ANSWERS_A_SECOND)
        self._hosts: dict[str, TokenBucket] = {}

    def answer(self, data: bytes, host: str, now: float) -> bytes | None:
        """The reply that `host` is owed for `data`, if any."""
        if len(data) != DATAGRAM_BYTES or not data.startswith(QUERY_MAGIC) or not self._allows(host, now):
            return None
        advert = Advert(self.identity, self._port, self._server, self.rooms[:MOST_ROOMS])
        if advert != self._packed[0]:
            self._packed = advert, _fitted(advert)
        return ANSWER_MAGIC + data[len(QUERY_MAGIC) : _PREFIX_BYTES] + self._packed[1]

    def _allows(self, host: str, now: float) -> bool:
        if self._everyone.left(now) < 1:
            return False
        if host not in self._hosts:
            if len(self._hosts) >= ANSWERS_A_SECOND:
                del self._hosts[next(iter(self._hosts))]
            self._hosts[host] = TokenBucket(ANSWERS_A_SECOND_TO_ONE_HOST, ANSWERS_A_SECOND_TO_ONE_HOST)
        return self._hosts[host].take(now) and self._everyone.take(now)


def _fitted(advert: Advert) -> bytes:
    listed = []
    space = (
        DATAGRAM_BYTES - _PREFIX_BYTES - len(ADVERT.pack(replace(advert, rooms=()))) - 1
    )  # A longer count.
    for room in advert.rooms:
        space -= len(LISTING.pack(room))
        if space < 0:
            break
        listed.append(room)
    return ADVERT.pack(replace(advert, rooms=tuple(listed)))
