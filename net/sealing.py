"""Seals datagrams with AES-GCM: the low 16 bits of a counter, then the ciphertext with its full tag.

The counter is the nonce. A key must therefore belong to one `Sealer` alone, for its whole life.
"""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES = 16
_COUNTER_BYTES, _NONCE_BYTES, _TAG_BYTES = 2, 12, 16
SEAL_BYTES = _COUNTER_BYTES + _TAG_BYTES
WINDOW = 60
"""A datagram that so many later ones have overtaken is dropped. So many bits fit a machine's word."""
_WINDOW_MASK = 2**WINDOW - 1


class Sealer:
    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        """`prefix` goes before each datagram, in the clear and under the tag."""
        self._encrypt, self._prefix = AESGCM(key).encrypt, prefix
        self._count = 0

    def seal(self, data: bytes) -> bytes:
        self._count += 1
        nonce = self._count.to_bytes(_NONCE_BYTES, "little")
        return self._prefix + nonce[:_COUNTER_BYTES] + self._encrypt(nonce, data, self._prefix)


class Opener:
    """Opens what the `Sealer` with the same key and prefix made, each datagram once."""

    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        self._decrypt, self._prefix, self._start = AESGCM(key).decrypt, prefix, len(prefix)
        self._newest = 0
        self._opened = 1
        """Bit n stands for the count `_newest - n`. No datagram has the count 0."""

    def open(self, datagram: bytes) -> bytes | None:
        """None for one that is altered, repeated, too late, or sealed under another key."""
        start, newest = self._start, self._newest
        if len(datagram) < start + SEAL_BYTES or not datagram.startswith(self._prefix):
            return None
        # Of all counts with these low bits, the first that is not behind the window.
        ahead = (((datagram[start] | datagram[start + 1] << 8) - newest + WINDOW - 1) & 0xFFFF) - WINDOW + 1
        if ahead <= 0 and (newest + ahead < 0 or self._opened >> -ahead & 1):
            return None
        try:
            nonce = (newest + ahead).to_bytes(_NONCE_BYTES, "little")
            data = self._decrypt(nonce, datagram[start + _COUNTER_BYTES :], self._prefix)
        except InvalidTag:
            return None
        if ahead > 0:
            self._newest, self._opened = newest + ahead, (self._opened & _WINDOW_MASK >> ahead) << ahead | 1
        else:
            self._opened |= 1 << -ahead
        return data


class Unsealed:
    """Stands for both, on a link within one process."""

    def __init__(self, prefix: bytes = b"") -> None:
        self._prefix = prefix

    def seal(self, data: bytes) -> bytes:
        return self._prefix + data

    def open(self, datagram: bytes) -> bytes | None:
        return datagram[len(self._prefix) :]
