"""What client and server say to each other over TCP. docs/protocol.md gives the order.

`net.scores`, `net.voice` and `net.evening` declare further messages. Each states its own number.
"""

from dataclasses import dataclass, field
from enum import IntEnum

from construct import Flag, Int8ul, Int16ul, Int32ul, Struct

from net import limits
from net.address import Address
from net.framing import MessageTypes
from net.layout import Blob, Many, Moment, Nested, Symbol, Text
from net.listing import LISTINGS, Listing, Listings

VERSION = 2
MAGIC = int.from_bytes(b"FRNJ", "little")
NO_SEAT = 255

WAITING_TEXT = "This round has begun. You have a seat for the next one."
STOPPED_TEXT = "The server has stopped."

UP = MessageTypes(limits.CLIENT_MESSAGE_BYTES)
DOWN = MessageTypes(limits.SERVER_MESSAGE_BYTES)

Word = Text(128)
Line = Text(4 * limits.CHAT_CHARACTERS)
Key = Blob(32)


class Verb(IntEnum):
    """What a client may ask of its room. Those from START to before RENAME are for the host alone."""

    READY = 0  # number: 1 or 0. After a round it dismisses the results.
    CHOOSE = 1  # text: one of the game's choices
    SIT = 2  # a spectator takes a free seat
    TEAM = 3  # number: the team's place in the game's list
    START = 4
    ADD_BOT = 5  # number: skill in percent
    REMOVE = 6  # number: the seat
    SET_GAME = 7  # text: "game/mode"
    SET_MAP = 8  # text: the map's name, or none for any
    ABANDON = 9  # back to the lobby, with no result
    REMOVE_SPECTATOR = 10  # text: their name in the `Roster`
    SILENCE = 20  # text: the name of someone in the room; number: 1 to stop their voice, 0 to allow it
    INVITE = 11  # answered with `Invitation`
    REVOKE_INVITE = 12
    SET_LEVEL = 21  # number: a bot's skill in percent; text: its name
    END_CUP = 22
    RESTART = 23  # the round, with no result; where there is no host, one who plays alone may ask
    RENAME = 30  # text: the name that is wanted; a spectator may ask too
    COLOUR = 31  # number: from 0 to 7
    VOTE = 32  # number: a place on the cup's ballot
    WEAR = 33  # text: the player's `Looks` for this round
    STAND_IN = 34  # number: skill in percent; a bot takes over from an opponent who has dropped out
    CLAIM = 35  # the round ends, and an opponent who has dropped out forfeits it


class Reason(IntEnum):
    """Why a connection ends."""

    FINISHED = 0  # the room has played its last round
    STOPPED = 1  # the server was stopped
    FULL = 2  # no seat is free, but watching is possible
    PASSWORD = 3
    VERSION = 4
    BUSY = 5  # one of the server's limits
    REMOVED = 6
    EXPIRED = 7  # the seat is no longer held
    FAULT = 8
    INVITE = 9  # it takes one, or the one shown has been revoked
    PRIVATE = 10  # the room takes its own password
    TAKEN = 11  # the room was to be new


@UP.message(0, Struct("magic" / Int32ul, "version" / Int16ul))
@dataclass(slots=True)
class Hello:
    """Opens every connection, in the clear. It and `Farewell` keep their form in all versions."""

    magic: int = MAGIC
    version: int = VERSION


JOIN_LAYOUT = Struct(
    "name" / Word,
    "room" / Word,
    "spectate" / Flag,
    "bot" / Flag,
    "lobby" / Flag,
    "game" / Word,
    "seats" / Int8ul,
    "secret" / Key,
    "proof" / Key,
    "account" / Key,
    "signature" / Blob(64),
    "invite" / Key,
    "room_key" / Key,
    "private" / Flag,
    "fresh" / Flag,
    "redirected" / Flag,
)


@UP.message(1, JOIN_LAYOUT)
@dataclass(slots=True)
class Join:
    """Asks for a place in a room. `lobby`, `game` ("game/mode") and `seats` count if this opens it."""

    name: str = ""
    room: str = ""
    spectate: bool = False
    bot: bool = False
    lobby: bool = False
    game: str = ""
    seats: int = 0
    secret: bytes = field(default=b"", repr=False)
    proof: bytes = field(default=b"", repr=False)
    account: bytes = field(default=b"", repr=False)
    signature: bytes = field(default=b"", repr=False)
    invite: bytes = field(default=b"", repr=False)
    room_key: bytes = field(default=b"", repr=False)
    private: bool = False
    """The room is to be one that only `room_key` or its invite opens."""
    fresh: bool = False
    """The room is to be a new one."""
    redirected: bool = False


@UP.message(2, Struct("proof" / Key, "invite" / Key))
@dataclass(slots=True)
class ListRooms:
    """Asks for `Rooms` instead of joining."""

    proof: bytes = field(default=b"", repr=False)
    invite: bytes = field(default=b"", repr=False)


@UP.message(3, Struct("serial" / Int32ul))
@dataclass(slots=True)
class Fetch:
    """Asks for the map that the `Begin` with this serial named."""

    serial: int


@UP.message(4, Struct("serial" / Int32ul))
@dataclass(slots=True)
class Loaded:
    """The client is ready for the world of the `Begin` with this serial."""

    serial: int


@UP.message(5, Struct("nonce" / Key))
@dataclass(slots=True)
class Prove:
    """Returns a challenge that came over UDP, which proves the address that it was sent to."""

    nonce: bytes


@UP.message(6, Struct("datagram" / Blob(limits.DATAGRAM_BYTES)))
@dataclass(slots=True)
class Inputs:
    """An input datagram without token and seal, for as long as UDP does not get through."""

    datagram: bytes


@UP.message(7, Struct("text" / Line))
@dataclass(slots=True)
class Say:
    """A line of chat."""

    text: str


@UP.message(8, Struct("verb" / Symbol(Verb), "number" / Int8ul, "text" / Word))
@dataclass(slots=True)
class Request:
    """Asks something of the room. If it cannot be done, a `Said` from no seat says why."""

    verb: Verb
    number: int = 0
    text: str = ""


@UP.message(9, Struct())
@dataclass(slots=True)
class Goodbye:
    """The player leaves for good, and the seat is not held."""


@UP.message(10, Struct())
@dataclass(slots=True)
class Count:
    """Asks for `Counted`, to learn how many datagrams get lost."""


@DOWN.message(0, Struct("reason" / Symbol(Reason), "text" / Line))
@dataclass(slots=True)
class Farewell:
    """The server's last message."""

    reason: Reason
    text: str


@DOWN.message(1, Struct("salt" / Key, "nonce" / Key))
@dataclass(slots=True)
class Greeting:
    """The first message inside TLS. `salt` is empty unless the server has a password."""

    salt: bytes = b""
    nonce: bytes = b""


@DOWN.message(2, Struct("room" / Word, "token" / Key, "secret" / Key, "up_key" / Key, "down_key" / Key))
@dataclass(slots=True)
class Welcome:
    """Accepts `Join`. `token` and the keys are for datagrams; `secret` gets a lost seat back."""

    room: str
    token: bytes
    secret: bytes = field(repr=False)
    up_key: bytes = field(repr=False)
    down_key: bytes = field(repr=False)


@DOWN.message(
    3,
    Struct(
        "serial" / Int32ul,
        "game" / Word,
        "mode" / Word,
        "shape" / Text(4096),
        "seat" / Int8ul,
        "waiting" / Flag,
        "map" / Word,
        "digest" / Key,
    ),
)
@dataclass(slots=True)
class Begin:
    """Announces a new world, and the client's seat in it (255: none). The old world is void."""

    serial: int
    game: str
    mode: str
    shape: str
    seat: int
    waiting: bool
    """It watches this world, and has a seat in the next."""
    map: str
    digest: bytes


@DOWN.message(4, Struct("data" / Blob(limits.MAP_BYTES)))
@dataclass(slots=True)
class Parcel:
    """Answers `Fetch` with the packed map."""

    data: bytes


@DOWN.message(
    5, Struct("tick" / Moment, "echo" / Moment, "whole" / Flag, "records" / Blob(limits.SERVER_MESSAGE_BYTES))
)
@dataclass(slots=True)
class State:
    """A snapshot that is too large for a datagram or cannot travel as one. A whole one replaces the world."""

    tick: int
    echo: int
    whole: bool
    records: bytes


@DOWN.message(6, Struct("seat" / Int8ul, "name" / Word, "text" / Line, "speaker" / Key))
@dataclass(slots=True)
class Said:
    """A line of chat. The room's own notices have no name, and no `speaker`."""

    seat: int
    name: str
    text: str
    speaker: bytes = b""
    """The same for one account under any name, or without one for one address, until the server stops."""


@DOWN.message(7, Struct("rooms" / Listings(LISTINGS), "withheld" / Flag))
@dataclass(slots=True)
class Rooms:
    """Answers `ListRooms`, and ends the connection."""

    rooms: tuple[Listing, ...]
    withheld: bool = False
    """The server is locked, so this is `main` alone, without names."""


@DOWN.message(8, Struct("host" / Text(255), "port" / Int16ul, "key" / Key))
@dataclass(slots=True)
class Redirect:
    """Answers `Join` when the room lives on the server with that key, and ends the connection."""

    host: str
    port: int
    key: bytes


@DOWN.message(9, Struct("tick" / Moment, "datagrams" / Int32ul))
@dataclass(slots=True)
class Counted:
    """Answers `Count`: the snapshots sent over UDP since `Loaded`, up to and with that of `tick`."""

    tick: int
    datagrams: int


@DOWN.message(10, Struct())
@dataclass(slots=True)
class StartTls:
    """Answers `Hello`, in the clear. All that follows it is TLS."""


@dataclass(frozen=True, slots=True)
class Attendee:
    name: str
    speaker: bytes
    watching: bool


_ATTENDEE = Nested(Attendee, Struct("name" / Word, "speaker" / Key, "watching" / Flag))


@DOWN.message(11, Struct("people" / Many(_ATTENDEE, 512)))
@dataclass(slots=True)
class Roster:
    """Who is connected to a room with a lobby. Those who wait for its next round are `watching` too."""

    people: tuple[Attendee, ...]


@DOWN.message(
    14,
    Struct(
        "secret" / Key, "addresses" / Many(Nested(Address, Struct("host" / Text(255), "port" / Int16ul)), 8)
    ),
)
@dataclass(slots=True)
class Invitation:
    """Answers the request INVITE with the room's secret, and further addresses of the server."""

    secret: bytes = field(repr=False)
    addresses: tuple[Address, ...]
