"""Whom a peer lets in and whom it dials: by a password, or else by their address."""

import hashlib
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from typing import TypeVar

from net.limits import WRONG_PASSWORD_BURST, WRONG_PASSWORDS_A_SECOND, TokenBucket
from net.mesh.noise import KEY_BYTES
from net.mesh.wire import MOST_PEERS

K = TypeVar("K")
V = TypeVar("V")

OPEN_KEY = bytes(KEY_BYTES)
"""That of every game without a password."""
REMEMBERED = 4 * MOST_PEERS
_SALT = b"Fruit Ninjas mesh 2"  # Peers share nothing else before they meet.
_HANDSHAKES_A_SECOND, _HANDSHAKE_BURST = 100, 100


def group_key(password: str) -> bytes:
    """Takes 64 MB and some tenths of a second, in which other threads run."""
    if not password:
        return OPEN_KEY
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    return hashlib.scrypt(typed, salt=_SALT, n=2**16, r=8, p=1, maxmem=2**27, dklen=KEY_BYTES)


def remember(memory: dict[K, V], key: K, value: V) -> None:
    """Stores it as the newest entry, and forgets the oldest if there are too many."""
    memory.pop(key, None)
    memory[key] = value
    if len(memory) > REMEMBERED:
        del memory[next(iter(memory))]


@dataclass(frozen=True, slots=True)
class Access:
    """What a player has chosen. Their bots get the same."""

    networks: tuple[IPv4Network, ...]
    """Those of the interfaces in use."""
    key: bytes = field(default=OPEN_KEY, repr=False)
    joined: bool = False
    """Whether the player gave an address to join."""

    @property
    def locked(self) -> bool:
        return self.key != OPEN_KEY

    def is_local(self, host: str) -> bool:
        address = IPv4Address(host)
        return any(address in network for network in self.networks)


class Admission:
    def __init__(self, access: Access) -> None:
        self.access = access
        self.is_local = lru_cache(REMEMBERED)(access.is_local)  # It is asked for every datagram.
        self._led_to: dict[str, None] = {}
        self._guesses: dict[str, TokenBucket] = {}
        # Callers from afar have their own bucket, and so cannot use up that of the local ones.
        self._handshakes = [TokenBucket(_HANDSHAKES_A_SECOND, _HANDSHAKE_BURST) for _ in ("far", "near")]

    def is_near(self, host: str) -> bool:
        return host in self._led_to or self.is_local(host)

    def accepts(self, host: str) -> bool:
        return self.access.locked or self.is_near(host)

    def follow(self, host: str) -> bool:
        """Whether to dial a host that the player or an admitted peer has named. If so, it may call back."""
        if self.is_local(host):
            return True
        if self.access.joined or self.access.locked:
            remember(self._led_to, host, None)
        return host in self._led_to

    def take_handshake(self, host: str, now: float) -> bool:
        return self.may_guess(host, now) and self._handshakes[self.is_near(host)].take(now)

    def may_guess(self, host: str, now: float) -> bool:
        return host not in self._guesses or self._guesses[host].left(now) >= 1

    def guessed_wrong(self, host: str, now: float) -> None:
        """Local hosts are not counted: one machine may run peers of two groups."""
        if not self.is_local(host):
            left = self._guesses.get(host) or TokenBucket(WRONG_PASSWORDS_A_SECOND, WRONG_PASSWORD_BURST)
            left.take(now)
            remember(self._guesses, host, left)
