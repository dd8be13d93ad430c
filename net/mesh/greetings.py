"""What peers say in the clear, so that all releases can refuse each other politely.

Every release begins a link and a version notice with the magic number and its edition, and reads no
further if the edition is not its own. Release 0.1.0 parses the whole first, so both are padded to its forms.
"""

import struct
import zlib
from enum import IntEnum

from net.errors import ProtocolError

VERSION = 3
MAGIC = b"FNP1"

_NOTICE = struct.Struct("<4sH4xH13x")
_CALL = struct.Struct("<Ix4sH4xH6xB?")
_CALL_START = struct.Struct("<5x4sH")
_ANSWER = struct.Struct("<4sHB")
CALL_BYTES, CALL_START_BYTES, ANSWER_BYTES = _CALL.size, _CALL_START.size, _ANSWER.size
NOT_A_PEER = "something else answers there"


class Verdict(IntEnum):
    WELCOME = 0
    OTHER_VERSION = 1
    PASSWORD_NEEDED = 2
    NO_PASSWORD = 3
    WRONG_PASSWORD = 4
    OUTSIDER = 5
    BUSY = 6

    @property
    def final(self) -> bool:
        """Whether it is no use to call again."""
        return self not in (Verdict.OUTSIDER, Verdict.BUSY)


CAUSES = {
    Verdict.OTHER_VERSION: "it plays another version of the game",
    Verdict.PASSWORD_NEEDED: "that game needs a password",
    Verdict.NO_PASSWORD: "that game has no password, and you gave one",
    Verdict.WRONG_PASSWORD: "that game has another password",
    Verdict.OUTSIDER: "a game without a password takes players from its own network only",
    Verdict.BUSY: "it has had too many calls or wrong passwords",
}


def edition_of(shape: str) -> int:
    """Stands for the mesh's version and all that shapes a game's records."""
    return zlib.crc32(f"{VERSION} {shape}".encode()) & 0xFFFF


def notice(edition: int) -> bytes:
    return _NOTICE.pack(MAGIC, edition, 1)


def noticed_edition(datagram: bytes) -> int | None:
    """None if the datagram is not a version notice. Every pulse of 0.1.0 is one."""
    if datagram.startswith(MAGIC) and len(datagram) >= _NOTICE.size:
        return int(_NOTICE.unpack_from(datagram)[1])
    return None


def call(edition: int, *, locked: bool) -> bytes:
    return _CALL.pack(CALL_BYTES - 4, MAGIC, edition, 1, 1, locked)


def called_edition(start: bytes) -> int:
    magic, edition = _CALL_START.unpack(start)
    if magic != MAGIC:
        raise ProtocolError("the caller is not a peer")
    return int(edition)


def answer(edition: int, verdict: Verdict) -> bytes:
    return _ANSWER.pack(MAGIC, edition, verdict)


def read_answer(data: bytes, our_edition: int) -> Verdict:
    magic, edition, verdict = _ANSWER.unpack(data)
    if magic == MAGIC and edition != our_edition:
        return Verdict.OTHER_VERSION
    if magic != MAGIC or verdict > max(Verdict):
        raise ProtocolError(NOT_A_PEER)
    return Verdict(verdict)
