"""A room, as a list of games shows it."""

from dataclasses import dataclass

from construct import Flag, Int8ul, Struct

from net.codec import Codec
from net.errors import ProtocolError
from net.layout import Blob, Text
from net.limits import NAME_CHARACTERS, ROOM_CHARACTERS
from net.text import plain

LISTINGS, LISTED_NAMES = 1024, 8
_LONGEST_BYTES = 2**11


@dataclass(frozen=True, slots=True)
class Listing:
    """What anyone may know of a room."""

    room: str
    game: str
    mode: str
    state: str
    players: int
    seats: int
    locked: bool
    map: str = ""
    names: tuple[str, ...] = ()
    """Its first few people, the host first. Bots are not among them."""


class _Word(Text):
    """No longer than a room's name, whoever sent it."""

    def from_wire(self, raw: bytes) -> str:
        return plain(raw.decode(errors="replace"), ROOM_CHARACTERS)


class _Names(Blob):
    """A line each."""

    def to_wire(self, value: tuple[str, ...]) -> bytes:
        return super().to_wire("\n".join(value[:LISTED_NAMES]).encode(errors="replace"))

    def from_wire(self, raw: bytes) -> tuple[str, ...]:
        lines = raw.decode(errors="replace").split("\n")[:LISTED_NAMES]
        return tuple([plain(line, NAME_CHARACTERS) for line in lines if line])


LISTING = Codec(
    Listing,
    Struct(
        "room" / _Word(128),
        "game" / _Word(128),
        "mode" / _Word(128),
        "state" / _Word(128),
        "players" / Int8ul,
        "seats" / Int8ul,
        "locked" / Flag,
        "map" / _Word(128),
        "names" / _Names(LISTED_NAMES * (4 * NAME_CHARACTERS + 1)),
    ),
)


class Listings(Blob):
    """At most `count`, back to back. As a `Many`, a thousand would take construct several ticks."""

    def __init__(self, count: int) -> None:
        super().__init__(count * _LONGEST_BYTES)
        self._count = count

    def to_wire(self, value: tuple[Listing, ...]) -> bytes:
        return super().to_wire(b"".join(map(LISTING.pack, value)))

    def from_wire(self, raw: bytes) -> tuple[Listing, ...]:
        listings: list[Listing] = []
        at = 0
        while at < len(raw):
            if len(listings) == self._count:
                raise ProtocolError("too many rooms")
            listing, at = LISTING.unpack(raw, at)
            listings.append(listing)
        return tuple(listings)
