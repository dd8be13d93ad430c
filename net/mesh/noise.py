"""The handshake `Noise_NNpsk2_25519_AESGCM_SHA256`, step for step as the Noise Protocol Framework gives it.

    -> e
    <- e, ee, psk

The shared key enters after the key agreement, so a listener has nothing to test guesses against.
Both messages have an empty payload.
"""

import hashlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from net.errors import ProtocolError

KEY_BYTES, TAG_BYTES = 32, 16
HANDSHAKE_BYTES = KEY_BYTES + TAG_BYTES
"""Of either message."""
_NAME = b"Noise_NNpsk2_25519_AESGCM_SHA256"


class Cipher:
    """One direction of a stream. The nonce counts messages, so each opens once, and only in its place."""

    def __init__(self, key: bytes) -> None:
        self._aead, self._count = AESGCM(key), 0

    def encrypt(self, data: bytes, associated: bytes = b"") -> bytes:
        return self._aead.encrypt(self._next_nonce(), data, associated)

    def decrypt(self, data: bytes, associated: bytes = b"") -> bytes:
        try:
            return self._aead.decrypt(self._next_nonce(), data, associated)
        except InvalidTag as error:
            raise ProtocolError("a message is altered, or sealed under another key") from error

    def _next_nonce(self) -> bytes:
        self._count += 1
        return (self._count - 1).to_bytes(12, "big")


class KeyAgreement:
    """Good for one link. The initiator calls `begin` and `finish`, and the responder `respond`.

    Each raises ProtocolError for a bad message. The cipher is that from responder to initiator.
    """

    def __init__(self, shared_key: bytes, prologue: bytes) -> None:
        self._shared_key, self._secret = shared_key, X25519PrivateKey.generate()
        self._chain = self._hash = _NAME
        self._mix_hash(prologue)

    def begin(self) -> bytes:
        public = self._secret.public_key().public_bytes_raw()
        return public + self._write_tag(self._mix_public(public))

    def respond(self, message: bytes) -> tuple[bytes, Cipher]:
        theirs, public = message[:KEY_BYTES], self._secret.public_key().public_bytes_raw()
        self._read_tag(self._mix_public(theirs), message[KEY_BYTES:])
        self._mix_public(public)
        return public + self._write_tag(self._mix_secrets(theirs)), self._split()

    def finish(self, message: bytes) -> Cipher:
        theirs = message[:KEY_BYTES]
        self._mix_public(theirs)
        self._read_tag(self._mix_secrets(theirs), message[KEY_BYTES:])
        return self._split()

    def _mix_public(self, public: bytes) -> bytes:
        self._mix_hash(public)
        self._chain, key, _ = self._derive(public)
        return key

    def _mix_secrets(self, theirs: bytes) -> bytes:
        try:
            agreed = self._secret.exchange(X25519PublicKey.from_public_bytes(theirs))
        except ValueError as error:
            raise ProtocolError("a public key is not valid") from error
        self._chain = self._derive(agreed)[0]
        self._chain, hashed, key = self._derive(self._shared_key)
        self._mix_hash(hashed)
        return key

    def _write_tag(self, key: bytes) -> bytes:
        tag = Cipher(key).encrypt(b"", self._hash)
        self._mix_hash(tag)
        return tag

    def _read_tag(self, key: bytes, tag: bytes) -> None:
        Cipher(key).decrypt(tag, self._hash)
        self._mix_hash(tag)

    def _split(self) -> Cipher:
        return Cipher(self._derive(b"")[1])

    def _mix_hash(self, data: bytes) -> None:
        self._hash = hashlib.sha256(self._hash + data).digest()

    def _derive(self, material: bytes) -> tuple[bytes, bytes, bytes]:
        keys = HKDF(SHA256(), 3 * KEY_BYTES, self._chain, b"").derive(material)
        return keys[:KEY_BYTES], keys[KEY_BYTES:-KEY_BYTES], keys[-KEY_BYTES:]
