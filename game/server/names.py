"""Who may play under which name. A name belongs to the first account that plays under it."""

import itertools
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from net import limits
from net.address import LOOPBACK
from net.text import clean_name, numbered, skeleton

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
    freed: str = ""
    """The name of the same account that gave way to it."""


class Claims(Protocol):
    """The owned names, which nobody else changes while one request is decided."""

    def find(self, name: str) -> Claim | None:
        """The claim to that name or a look-alike."""

    def find_each(self, names: Iterator[str]) -> Iterator[tuple[str, Claim | None]]:
        """Each name with its claim. It may read ahead, to spare round trips."""

    def names_of(self, account: bytes) -> Sequence[str]: ...

    def unearned(self, account: bytes) -> Sequence[str]:
        """Those of its names that have no score and no gold, the least recently used first."""

    def made_today(self, origin: str) -> int: ...

    def keep(self, claim: Claim, origin: str) -> bool:
        """Makes a claim, or notes that its name is still played under. False if it cannot be kept."""

    def free(self, name: str) -> Claim | None: ...


class _Unclaimed(Exception):
    """Says why a claim is not made."""


def decide(request: NameRequest, claims: Claims) -> NameGrant:
    """The name that is wanted if its player may have it, or else the same with a number.

    An owner gets any spelling that the claim keeps from others, since each may have gold and scores.
    """
    wanted, account = request.wanted, request.account
    own = claims.names_of(account) if account else ()
    candidates = _candidates(wanted, own, _COUNTED_NAMESAKES + len(request.taken))
    found = claims.find_each(name for name in candidates if skeleton(name) not in request.taken)
    name, claim = next((name, claim) for name, claim in found if claim is None or claim.account == account)
    notices, freed = [], ""
    if (first := claims.find(wanted)) and first.account != account:
        notices.append(owned_text(wanted, name))
    elif name != wanted:
        notices.append(f"{wanted} is already in this room, so you are {name}.")
    if claim:
        claims.keep(claim, request.origin)
    elif account:
        try:
            if freed := _claim(name, request, own, claims):
                notices.append(f"To make room for {name}, {freed} is no longer reserved for you.")
        except _Unclaimed as obstacle:
            notices.append(f"{name} is not reserved for you: {obstacle}.")
    asked = wanted != clean_name("")  # One who gave no name has been refused none.
    return NameGrant(name, " ".join(notices) * asked, freed)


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


def _claim(name: str, request: NameRequest, own: Sequence[str], claims: Claims) -> str:
    """Gives the name that made way for it, if one had to. Raises _Unclaimed."""
    if request.origin != LOOPBACK and claims.made_today(request.origin) >= limits.CLAIMS_AN_ADDRESS_A_DAY:
        raise _Unclaimed("too many new names came from your address today")
    spare = _spare(request, own, claims) if len(own) >= limits.NAMES_AN_ACCOUNT else ""
    if not claims.keep(Claim(name, request.account), request.origin):
        raise _Unclaimed("the server cannot save names just now")
    if spare:
        claims.free(spare)
    return spare


def _spare(request: NameRequest, own: Sequence[str], claims: Claims) -> str:
    unearned = claims.unearned(request.account)
    for name in unearned:
        if skeleton(name) not in request.taken:
            return name
    held = "are in this room or have earned something" if unearned else "have earned something"
    raise _Unclaimed(
        f"all {len(own)} of your names {held} ({', '.join(own)}). The server's operator can free one"
    )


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

    def find_each(self, names: Iterator[str]) -> Iterator[tuple[str, Claim | None]]:
        return ((name, self.find(name)) for name in names)

    def names_of(self, account: bytes) -> Sequence[str]:
        return [claim.name for claim in self.known.values() if claim.account == account]

    def unearned(self, account: bytes) -> Sequence[str]:
        return self.names_of(account)  # This kind knows of no scores.

    def made_today(self, origin: str) -> int:
        return self._origins.count(origin)

    def keep(self, claim: Claim, origin: str) -> bool:
        if not self.free(claim.name):
            self._origins.append(origin)
        self.known[skeleton(claim.name)] = claim  # Last, as the most recently used.
        return True

    def free(self, name: str) -> Claim | None:
        return self.known.pop(skeleton(name), None)
