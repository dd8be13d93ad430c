"""A player's account is an Ed25519 key. Its public half is what servers know them by."""

import secrets

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

SEED_BYTES = 32
_PURPOSE = b"fruit-ninjas account"


class Account:
    def __init__(self, seed: bytes | None = None) -> None:
        """The seed is the whole secret. With none, the account is new."""
        self.seed = secrets.token_bytes(SEED_BYTES) if seed is None else seed
        self._private = Ed25519PrivateKey.from_private_bytes(self.seed)
        self.public = self._private.public_key().public_bytes_raw()

    def sign(self, nonce: bytes, server_key: bytes) -> bytes:
        """The signature names the server, so it is worthless at any other."""
        return self._private.sign(_PURPOSE + server_key + nonce)


def has_signed(public: bytes, signature: bytes, nonce: bytes, server_key: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, _PURPOSE + server_key + nonce)
    except (InvalidSignature, ValueError):
        return False
    return True
