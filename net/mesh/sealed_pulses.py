"""Seals our pulses under a random key of our own, and opens those of peers who have handed us theirs.

A sealed pulse is the edition, the sender's number and port, and then the rest as `net.sealing` seals it.
"""

import secrets
import struct
from dataclasses import dataclass, field

from net.errors import ProtocolError
from net.limits import DATAGRAM_BYTES
from net.mesh.admission import remember
from net.sealing import KEY_BYTES, SEAL_BYTES, WINDOW, Opener, Sealer

_EDITION_BYTES, _SENDER_BYTES = 2, 6
_PREFIX = struct.Struct("<HIH")
_PREFIX_BYTES = _PREFIX.size
_HANDOVER = struct.Struct(f"<{_PREFIX_BYTES}s{KEY_BYTES}sQ")
_KEPT_SECONDS = 300  # Too short for a sender's counter to run out of reach.
_UNDER_WAY = 32
_HIGHEST_COUNT = 2**63


class _LateOpener(Opener):
    """For a sender that has been sealing for a while."""

    def skip_to(self, count: int) -> None:
        """Takes all datagrams up to this count as opened, unless it is past there already."""
        if count > self._newest:
            self._newest, self._opened = count, 2**WINDOW - 1


@dataclass(slots=True)
class _Sender:
    key: bytes = field(repr=False)
    opener: _LateOpener
    heard_at: float


class SealedPulses:
    def __init__(self, edition: int, peer: int, port: int) -> None:
        self._prefix, self._key = _PREFIX.pack(edition, peer, port), secrets.token_bytes(KEY_BYTES)
        self._sealer, self._count = Sealer(self._key, self._prefix), 0
        self._senders: dict[bytes, _Sender] = {}

    def seal(self, pulse: bytes) -> bytes:
        """A pulse begins with its sender's number and port, which the prefix holds."""
        self._count += 1
        return self._sealer.seal(pulse[_SENDER_BYTES:])

    def open(self, datagram: bytes, now: float) -> bytes | None:
        sender = self._senders.get(datagram[:_PREFIX_BYTES])
        if not sender or len(datagram) > DATAGRAM_BYTES or (rest := sender.opener.open(datagram)) is None:
            return None
        sender.heard_at = now
        return datagram[_EDITION_BYTES:_PREFIX_BYTES] + rest

    def unknown_sender(self, datagram: bytes) -> tuple[int, int] | None:
        """The number and port in what looks like a pulse under a key that we lack. Nothing proves them."""
        prefix = datagram[:_PREFIX_BYTES]
        if prefix == self._prefix or prefix in self._senders:
            return None
        fits = _PREFIX_BYTES + SEAL_BYTES < len(datagram) <= DATAGRAM_BYTES
        if not fits or not prefix.startswith(self._prefix[:_EDITION_BYTES]):
            return None
        _, peer, port = _PREFIX.unpack(prefix)
        return (peer, port) if port else None

    def handover(self) -> bytes:
        """Our key, for a sealed link. With it goes our count, so that no earlier pulse can be replayed."""
        return _HANDOVER.pack(self._prefix, self._key, self._count)

    def take_over(self, handover: bytes, now: float) -> None:
        if len(handover) != _HANDOVER.size:
            raise ProtocolError("malformed pulse key")
        prefix, key, count = _HANDOVER.unpack(handover)
        if prefix == self._prefix or count > _HIGHEST_COUNT:
            raise ProtocolError("that pulse key is our own, or used up")
        sender = self._senders.get(prefix)
        if sender and secrets.compare_digest(sender.key, key):
            sender.opener.skip_to(count - _UNDER_WAY)
        else:
            sender = _Sender(key, _LateOpener(key, prefix), now)
            sender.opener.skip_to(count)
        sender.heard_at = now
        remember(self._senders, prefix, sender)

    def forget_silent(self, now: float) -> None:
        self._senders = {
            at: each for at, each in self._senders.items() if now - each.heard_at < _KEPT_SECONDS
        }
