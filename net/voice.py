"""Voice chat between a client and a server. Nothing here decodes speech.

    up      serial:u16  -127:i8  opus…
    down    talker:u16  -127:i8  serial:u16  opus…

The third byte is a challenge's, which never travels up, and has a 0 where a talker's number stands.
A frame is 20 ms of Opus, and an empty one says that the talker has stopped. `serial` counts frames, unsent
ones included.
"""

import struct
from dataclasses import dataclass

from construct import Flag, Int8ul, Int16ul, Struct

from net.datagrams import CHALLENGE
from net.layout import Blob, Many
from net.limits import TokenBucket
from net.messages import DOWN, UP, Key, Line, Word

FRAMES_A_SECOND = 50
FRAME_BYTES = 160
FRAME_BURST = 25
TALKERS_AT_ONCE = 4
MOST_MUTED = 256
MOST_SILENCED = 64

UP_HEADER, DOWN_HEADER = struct.Struct("<Hb"), struct.Struct("<HbH")
MARK = CHALLENGE & 0xFF
"""The third byte of a datagram with speech."""


def frame_allowance() -> TokenBucket:
    """One talker's. It leaves room for a fast clock, and for catching up after a stall."""
    return TokenBucket(1.1 * FRAMES_A_SECOND, FRAME_BURST)


def pack_numbers(numbers: frozenset[int]) -> bytes:
    return b"".join(number.to_bytes(2, "little") for number in sorted(numbers)[-MOST_MUTED:])


def unpack_numbers(data: bytes) -> frozenset[int]:
    return frozenset(struct.unpack_from(f"<{len(data) // 2}H", data))


@UP.message(20, Struct("wanted" / Flag, "by_udp" / Flag, "muted" / Blob(2 * MOST_MUTED)))
@dataclass(slots=True)
class Listen:
    """Until a client asks, it is sent no speech. `muted` holds talkers' numbers, as u16."""

    wanted: bool = False
    by_udp: bool = False
    muted: bytes = b""


@UP.message(21, Struct("datagram" / Blob(UP_HEADER.size + FRAME_BYTES)))
@dataclass(slots=True)
class Speak:
    """A voice datagram without token and seal, for as long as UDP does not get through."""

    datagram: bytes


@DOWN.message(20, Struct("number" / Int16ul, "seat" / Int8ul, "name" / Word, "speaker" / Key))
@dataclass(frozen=True, slots=True)
class Talker:
    """Says who speaks under a number: before their first frame, and when their name or seat has changed."""

    number: int
    seat: int
    name: str
    speaker: bytes = b""


@DOWN.message(21, Struct("datagram" / Blob(DOWN_HEADER.size + FRAME_BYTES)))
@dataclass(slots=True)
class Spoken:
    """A voice datagram without its seal, for a client that listens by TCP."""

    datagram: bytes


@DOWN.message(22, Struct("refusal" / Line, "silenced" / Many(Word, MOST_SILENCED)))
@dataclass(slots=True)
class VoiceRules:
    """Why this client may not speak, if it may not, and the names that the host has silenced."""

    refusal: str = ""
    silenced: tuple[str, ...] = ()
