"""All that peers say to each other under seal: pulses by multicast, and messages over TCP."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from construct import Flag, Int8ul, Int16ul, Int32ul, Struct

from net.codec import Codec
from net.errors import ProtocolError
from net.framing import MessageTypes
from net.layout import Blob, Many, Nested, Within
from net.limits import DATAGRAM_BYTES
from net.messages import Line
from net.records import Record, Schema

GROUP, PORT = "239.255.41.0", 9574

MOST_PEERS = 24
MESSAGE_BYTES = 2**16
LATEST_MS = 2**31

Port = Within(Int16ul, 1, 65535)
Records = Blob(MESSAGE_BYTES)


@dataclass(frozen=True, slots=True)
class Sender:
    """The first two fields of a pulse and of an `Introduction`."""

    peer: int
    port: int


@dataclass(slots=True)
class PulseHeader:
    """Opens every pulse. A newcomer's first pulse is its hello."""

    peer: int
    port: int
    serial: int
    time_ms: int
    revision: int
    """Counts the sender's `Update` messages, so that a stalled link shows."""
    digest: int
    """Of the facts that the sender holds, so that a missed one shows."""
    leaving: bool
    notes: int


@dataclass(slots=True)
class Note:
    """A word in a pulse for one peer. A heartbeat is a pulse with a note for each."""

    peer: int
    serial: int
    """The last pulse that came from that peer, and how long ago: this gives it the round trip."""
    held_ms: int
    by_multicast: bool
    resend: bool


SENDER = Codec(Sender, Struct("peer" / Int32ul, "port" / Port))
HEADER = Codec(
    PulseHeader,
    Struct(
        "peer" / Int32ul,
        "port" / Port,
        "serial" / Int16ul,
        "time_ms" / Within(Int32ul, 0, LATEST_MS),
        "revision" / Int8ul,
        "digest" / Int32ul,
        "leaving" / Flag,
        "notes" / Within(Int8ul, 0, MOST_PEERS),
    ),
)
NOTE = Codec(
    Note,
    Struct("peer" / Int32ul, "serial" / Int16ul, "held_ms" / Int16ul, "by_multicast" / Flag, "resend" / Flag),
)
_SENDER_BYTES, _HEADER_BYTES = SENDER.layout.sizeof(), HEADER.layout.sizeof()


def pack_pulse(header: PulseHeader, notes: Sequence[Note], records: bytes) -> bytes:
    """Fills in the header's count of notes."""
    return HEADER.pack(replace(header, notes=len(notes))) + b"".join(map(NOTE.pack, notes)) + records


def unpack_rest(
    header: PulseHeader, pulse: bytes, schema: Schema, sizes: dict[str, int]
) -> tuple[list[Note], list[Record]]:
    """What follows the header."""
    if len(pulse) > DATAGRAM_BYTES:
        raise ProtocolError("a pulse is too long")
    notes, at = [], _HEADER_BYTES
    for _ in range(header.notes):
        note, at = NOTE.unpack(pulse, at)
        notes.append(note)
    return notes, schema.decode(pulse, at, sizes)


MESSAGES = MessageTypes(MESSAGE_BYTES)


@dataclass(frozen=True, slots=True)
class PeerAddress:
    peer: int
    ipv4: int
    port: int


PEER_ADDRESS = Struct("peer" / Int32ul, "ipv4" / Int32ul, "port" / Port)


@MESSAGES.message(
    0,
    Struct(
        "peer" / Int32ul,
        "port" / Port,
        "serial" / Int32ul,
        "revision" / Int8ul,
        "others" / Many(Nested(PeerAddress, PEER_ADDRESS), MOST_PEERS),
        "records" / Records,
    ),
)
@dataclass(slots=True)
class Introduction:
    """Opens every link with all that must arrive. It outdates the sender's links of a lower serial."""

    peer: int
    port: int
    serial: int
    revision: int
    others: tuple[PeerAddress, ...]
    records: bytes


@MESSAGES.message(1, Struct("records" / Records))
@dataclass(slots=True)
class Update:
    """What changed since the link's last message."""

    records: bytes


@MESSAGES.message(2, Struct("rest" / Blob(DATAGRAM_BYTES)))
@dataclass(slots=True)
class RelayedPulse:
    """A pulse, for a peer that multicast does not reach. The link says who its `Sender` is."""

    rest: bytes


def frame_relayed(header: PulseHeader, notes: Sequence[Note], records: bytes) -> bytes:
    return MESSAGES.frame(RelayedPulse(pack_pulse(header, notes, records)[_SENDER_BYTES:]))


@MESSAGES.message(3, Struct("text" / Line))
@dataclass(slots=True)
class Chat:
    text: str
