"""Passwords, checked by challenge and response so that they never travel."""

import hashlib
import hmac
import secrets
import unicodedata

from net.limits import WRONG_PASSWORD_BURST, WRONG_PASSWORDS_A_SECOND, TokenBucket

VARIABLE = "FRUIT_NINJAS_PASSWORD"
"""The environment variable that gives a command its password. Arguments would show in process lists."""
_ITERATIONS = 200_000


def key(password: str, salt: bytes) -> bytes:
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    return hashlib.pbkdf2_hmac("sha256", typed, salt, _ITERATIONS)


def proof(key: bytes, nonce: bytes, server_key: bytes) -> bytes:
    return hmac.digest(key, server_key + nonce, "sha256")


class Lock:
    """A server's password, and the wrong guesses that each address has left."""

    def __init__(self, password: str) -> None:
        self.salt = secrets.token_bytes(16)
        self.key = key(password, self.salt)
        self._guesses: dict[str, TokenBucket] = {}

    def may_guess(self, origin: str, now: float) -> bool:
        return origin not in self._guesses or self._guesses[origin].left(now) >= 1

    def opens(self, nonce: bytes, server_key: bytes, offered: bytes, origin: str, now: float) -> bool:
        if hmac.compare_digest(offered, proof(self.key, nonce, server_key)):
            return True
        self._guesses = {
            o: left for o, left in self._guesses.items() if left.left(now) < WRONG_PASSWORD_BURST
        }
        self._guesses.setdefault(origin, TokenBucket(WRONG_PASSWORDS_A_SECOND, WRONG_PASSWORD_BURST)).take(
            now
        )
        return False
