"""Finding servers on the local network: the two datagrams, and whom a server answers.

A browser multicasts a query, and each server replies to it alone. Servers never speak first, and
a query is padded to the size of the largest answer, so a forged one gains its sender nothing.
"""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from construct import (
    Bytes,
    Const,
    ConstructError,
    Flag,
    Int8ub,
    Int16ub,
    Padded,
    PascalString,
    PrefixedArray,
    Struct,
    Terminated,
)

GROUP = "239.255.41.1"
DEFAULT_PORT = 9875
PORT_VARIABLE = "FRUIT_NINJAS_DISCOVERY_PORT"

DATAGRAM_BYTES = 1200
NONCE_BYTES = 8
IDENTITY_BYTES = 8
ANSWERS_A_SECOND = 400
ANSWERS_A_SECOND_TO_ONE_HOST = 20

Word = PascalString(Int8ub, "utf-8")
QUERY = Padded(DATAGRAM_BYTES, Struct(Const(b"FNQ1"), "nonce" / Bytes(NONCE_BYTES)))
ROOM = Struct(
    "room" / Word,
    "game" / Word,
    "mode" / Word,
    "state" / Word,
    "players" / Int16ub,
    "seats" / Int16ub,
    "locked" / Flag,
)
ANSWER = Struct(
    Const(b"FNA1"),
    "nonce" / Bytes(NONCE_BYTES),
    "identity" / Bytes(IDENTITY_BYTES),
    "port" / Int16ub,
    "server" / Word,
    "rooms" / PrefixedArray(Int8ub, ROOM),
    Terminated,
)


@dataclass(frozen=True, slots=True)
class Advert:
    """What anyone on the local network may know of a room."""

    room: str
    game: str
    mode: str
    state: str
    players: int
    seats: int
    locked: bool


@dataclass(frozen=True, slots=True)
class Answer:
    """A server's reply. `identity` tells that one server was heard on two interfaces."""

    nonce: bytes
    identity: bytes
    port: int
    server: str
    rooms: tuple[Advert, ...]


def discovery_port() -> int:
    text = os.environ.get(PORT_VARIABLE, "").strip() or str(DEFAULT_PORT)
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ValueError(f"{PORT_VARIABLE} must be a port number, not {text!r}")
    return int(text)


def query(nonce: bytes) -> bytes:
    return QUERY.build({"nonce": nonce})


def read_answer(data: bytes) -> Answer | None:
    """The answer in a datagram, with its text made plain; None for anything else."""
    if len(data) > DATAGRAM_BYTES:
        return None
    try:
        said = ANSWER.parse(data)
    except (ConstructError, UnicodeError):
        return None
    rooms = tuple(Advert(*(_plain(room[each.name]) for each in fields(Advert))) for room in said.rooms)
    return Answer(said.nonce, said.identity, said.port, _plain(said.server), rooms)


def _plain(value: Any) -> Any:
    return "".join(filter(str.isprintable, value)) if isinstance(value, str) else value


class Responder:
    """A server's side of discovery, with no socket and no clock of its own."""

    def __init__(self, port: int, server: str) -> None:
        self.rooms: Sequence[Advert] = ()
        self._header = {"identity": os.urandom(IDENTITY_BYTES), "port": port, "server": server}
        self._second = 0
        self._answered: Counter[str] = Counter()
        self._built: tuple[Sequence[Advert], bytes] | None = None

    def answer(self, data: bytes, host: str, now: float) -> bytes | None:
        """The reply that `host` is owed for `data`, if any."""
        if len(data) != DATAGRAM_BYTES or not self._allows(host, now):
            return None
        try:
            nonce = QUERY.parse(data).nonce
        except ConstructError:
            return None
        return self._reply(nonce)

    def _allows(self, host: str, now: float) -> bool:
        if int(now) != self._second:
            self._second = int(now)
            self._answered.clear()
        if self._answered[host] >= ANSWERS_A_SECOND_TO_ONE_HOST or self._answered.total() >= ANSWERS_A_SECOND:
            return False
        self._answered[host] += 1
        return True

    def _reply(self, nonce: bytes) -> bytes:
        rooms = self.rooms
        if self._built is None or self._built[0] != rooms:
            self._built = rooms, self._build(rooms)
        return self._built[1].replace(bytes(NONCE_BYTES), nonce, 1)

    def _build(self, rooms: Sequence[Advert]) -> bytes:
        """An answer with a blank nonce, and as many of the rooms as fit, from the first."""
        blank = {**self._header, "nonce": bytes(NONCE_BYTES)}
        space = DATAGRAM_BYTES - len(ANSWER.build({**blank, "rooms": []}))
        listed = []
        for room in map(asdict, rooms):
            space -= len(ROOM.build(room))
            if space < 0:
                break
            listed.append(room)
        return ANSWER.build({**blank, "rooms": listed})
