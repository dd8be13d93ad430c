"""Passwords, checked by challenge and response so that they never travel."""

import hashlib
import hmac
import unicodedata

from net.limits import WRONG_PASSWORD_BURST, WRONG_PASSWORDS_A_SECOND, TokenBucket

VARIABLE = "FRUIT_NINJAS_PASSWORD"
"""The environment variable that gives a command its password. Arguments would show in process lists."""
ROOM_VARIABLE = "FRUIT_NINJAS_ROOM_PASSWORD"
_ITERATIONS = 200_000


def key(password: str, salt: bytes) -> bytes:
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    return hashlib.pbkdf2_hmac("sha256", typed, salt, _ITERATIONS)


def proof(key: bytes, nonce: bytes, server_key: bytes) -> bytes:
    return hmac.digest(key, server_key + nonce, "sha256")


class Guesses:
    """The wrong guesses that each address has left."""

    def __init__(self) -> None:
        self._left: dict[str, TokenBucket] = {}

    def left_for(self, origin: str, now: float) -> bool:
        return origin not in self._left or self._left[origin].left(now) >= 1

    def count_wrong(self, origin: str, now: float) -> None:
        self._left = {other: left for other, left in self._left.items() if not left.full(now)}
        self._left.setdefault(origin, TokenBucket(WRONG_PASSWORDS_A_SECOND, WRONG_PASSWORD_BURST)).take(now)
