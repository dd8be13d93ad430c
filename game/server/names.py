"""Who may play under which name. A name belongs to the first account that plays under it."""

import itertools
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from net import limits
from net.address import LOOPBACK
from net.text import numbered, skeleton

_COUNTED_NAMESAKES = 100
"""Past so many the number is drawn at random, so a popular name costs no long search."""


@dataclass(frozen=True, slots=True)
class Claim:
    name: str
    account: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class NameRequest:
    wanted: str
    taken: frozenset[str]
    """The skeletons of the names that are in use in the room."""
    account: bytes = field(default=b"", repr=False)
    """Empty for one who can own no name."""
    origin: str = ""


@dataclass(frozen=True, slots=True)
class NameGrant:
    name: str
    notice: str = ""
    """What its player should be told."""


class Claims(Protocol):
    """The owned names, which nobody else changes while one request is decided."""

    def find(self, name: str) -> Claim | None:
        """The claim to that name or a look-alike."""

    def names_of(self, account: bytes) -> Sequence[str]: ...

    def made_today(self, origin: str) -> int: ...

    def keep(self, claim: Claim, origin: str) -> bool:
        """Makes a claim, or notes that its name is still played under. False if it cannot be kept."""


def decide(request: NameRequest, claims: Claims) -> NameGrant:
    """The name that is wanted if its player may have it, or else the same with a number."""
    wanted, account = request.wanted, request.account
    own = claims.names_of(account) if account else ()
    for name in _candidates(wanted, own, _COUNTED_NAMESAKES + len(request.taken)):
        claim = None if skeleton(name) in request.taken else claims.find(name)
        if skeleton(name) not in request.taken and (claim is None or claim.account == account):
            break
    notices = []
    if claim and claim.name.casefold() != name.casefold():
        name = claim.name  # Scores and gold are kept under one spelling.
    if (first := claims.find(wanted)) and first.account != account:
        notices.append(owned_text(wanted, name))
    if claim:
        claims.keep(claim, request.origin)
    elif account and (obstacle := _claim(Claim(name, account), request.origin, len(own), claims)):
        notices.append(f"{name} is not reserved for you: {obstacle}.")
    return NameGrant(name, " ".join(notices))


def owned_text(wanted: str, given: str) -> str:
    return f"The name {wanted} belongs to someone else on this server, so you are {given}."


def _candidates(wanted: str, own: Sequence[str], counted: int) -> Iterator[str]:
    """One who was "Ann 7" last time is so again, even if "Ann 2" has become free."""
    yield wanted
    for name in own:
        digits = name.rpartition(" ")[2]
        if digits.isdecimal() and skeleton(numbered(wanted, int(digits))) == skeleton(name):
            yield name
    for count in itertools.count(2):
        yield numbered(wanted, count if count < counted else count + secrets.randbelow(count**2))


def _claim(claim: Claim, origin: str, owned: int, claims: Claims) -> str:
    """Gives the reason if it is not made."""
    if owned >= limits.NAMES_AN_ACCOUNT:
        return f"your account has {limits.NAMES_AN_ACCOUNT} names here already"
    if origin != LOOPBACK and claims.made_today(origin) >= limits.CLAIMS_AN_ADDRESS_A_DAY:
        return "too many new names came from your address today"
    return "" if claims.keep(claim, origin) else "the server cannot save names just now"


class Names:
    """A server's claims, for as long as it runs. `game.services.name_saver` has a kind that lasts."""

    def __init__(self) -> None:
        self.known: dict[str, Claim] = {}
        """By the skeleton of the name."""
        self._origins: list[str] = []

    def request(self, request: NameRequest) -> "Future[NameGrant]":
        """Never waits. A claim is safely kept by the time that the answer is there."""
        answer: Future[NameGrant] = Future()
        answer.set_result(decide(request, self))
        return answer

    def unowned(self, wanted: str, taken: frozenset[str]) -> str:
        """A name that nobody is known to own, at once. For the server's own bots, and a service's guests."""
        return decide(NameRequest(wanted, taken), self).name

    def find(self, name: str) -> Claim | None:
        return self.known.get(skeleton(name))

    def names_of(self, account: bytes) -> Sequence[str]:
        return [claim.name for claim in self.known.values() if claim.account == account]

    def made_today(self, origin: str) -> int:
        return self._origins.count(origin)

    def keep(self, claim: Claim, origin: str) -> bool:
        if skeleton(claim.name) not in self.known:
            self.known[skeleton(claim.name)] = claim
            self._origins.append(origin)
        return True
