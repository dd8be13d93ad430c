"""Speech between peers: one datagram for all that multicast reaches, and a message for each of the others."""

import struct
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from construct import Flag, Int16ul, Struct

from net.layout import Blob
from net.limits import TokenBucket
from net.mesh.wire import MESSAGES
from net.voice import FRAME_BURST, FRAME_BYTES, frame_allowance

DATAGRAM = struct.Struct("<IHH4s")
"""The sender's number and port, a serial, and a mark where a pulse has its time. The frame follows."""
MARK = b"\xff" * 4
"""No pulse has this time."""

Hear = Callable[[int, int, bytes], None]
"""Is given a peer, a serial number and a frame."""


@MESSAGES.message(4, Struct("wanted" / Flag))
@dataclass(slots=True)
class Listen:
    """Whether the sender wants this peer's speech. On a new link it does not, until it says so."""

    wanted: bool


@MESSAGES.message(5, Struct("serial" / Int16ul, "frame" / Blob(FRAME_BYTES)))
@dataclass(slots=True)
class Speech:
    serial: int
    frame: bytes


@dataclass(slots=True)
class VoiceTerms:
    """What we and one other peer have agreed."""

    wants_ours: bool = False
    asked_on: int | None = None
    """The link on which we have asked for its speech."""
    _allowance: TokenBucket = field(default_factory=frame_allowance)
    _serials: deque[int] = field(default_factory=lambda: deque(maxlen=FRAME_BURST))

    def admits(self, serial: int, now: float) -> bool:
        """Whether a frame from it is new, and within its rate. One may come by multicast and over TCP too."""
        if serial in self._serials or not self._allowance.take(now):
            return False
        self._serials.append(serial)
        return True

    def wish(self, link: int | None, wanted: bool) -> Listen | None:
        """What it has yet to be told."""
        if link is None or wanted == (self.asked_on == link):
            return None
        self.asked_on = link if wanted else None
        return Listen(wanted)


def is_speech(datagram: bytes) -> bool:
    return datagram[DATAGRAM.size - len(MARK) : DATAGRAM.size] == MARK
