"""What a mesh needs of the network, and a wrapper that makes a good network into a bad one."""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeAlias

from net.address import Address
from net.conditioner import Conditions, Lane
from net.mesh.greetings import Verdict
from net.tcp import Closed, Connected, Received


@dataclass(frozen=True, slots=True)
class Heard:
    """A datagram came to the multicast group."""

    data: bytes
    host: str


@dataclass(frozen=True, slots=True)
class Sighted:
    """A pulse came that we have no key for. It may be a newcomer's, another group's or a forgery."""

    peer: int
    address: Address


@dataclass(frozen=True, slots=True)
class Refused:
    """A link that we dialled is closed, for this reason."""

    link: int
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class OtherVersion:
    """A peer there runs another edition of the game."""

    host: str


Event: TypeAlias = Heard | Connected[int] | Received[int] | Closed[int] | Sighted | Refused | OtherVersion
"""A link that another peer has dialled opens with a `Received` of no bytes.

The last three come only from a `SealedNetwork`.
"""


class Network(Protocol):
    """Nothing here blocks or raises. A mesh writes only to links that it has dialled."""

    address: Address
    """Where it listens for links."""

    def poll(self, now: float) -> list[Event]: ...

    def multicast(self, data: bytes) -> None: ...

    def dial(self, address: Address) -> int:
        """Returns the new link's number. `Connected` or `Closed` may follow."""

    def write(self, link: int, data: bytes) -> None: ...

    def hang_up(self, link: int) -> None:
        """What was written still goes out."""

    def close(self) -> None: ...


class ConditionedNetwork:
    """Delays, loses and reorders what another network carries, in both directions."""

    def __init__(self, network: Network, conditions: Conditions, rng: random.Random) -> None:
        self.address, self.dial = network.address, network.dial
        self._network, self._now = network, 0.0
        stream = partial(Lane, conditions, rng, reliable=True)
        # Each link has a lane of its own, and under None the datagrams have theirs.
        self._out: defaultdict[int | None, Lane[Callable[[], None]]] = defaultdict(stream)
        self._in: defaultdict[int | None, Lane[Event]] = defaultdict(stream)
        self._out[None], self._in[None] = (Lane(conditions, rng, reliable=False) for _ in "oi")

    def poll(self, now: float) -> list[Event]:
        self._now = now
        self._release(now)
        for event in self._network.poll(now):
            self._in[event.link if isinstance(event, Connected | Received | Closed) else None].put(now, event)
        events = [event for lane in self._in.values() for event in lane.take(now)]
        for lanes in (self._out, self._in):
            for link in [link for link, lane in lanes.items() if link is not None and not lane]:
                del lanes[link]
        return events

    def multicast(self, data: bytes) -> None:
        self._out[None].put(self._now, partial(self._network.multicast, data))

    def write(self, link: int, data: bytes) -> None:
        self._out[link].put(self._now, partial(self._network.write, link, data))

    def hang_up(self, link: int) -> None:
        self._out[link].put(self._now, partial(self._network.hang_up, link))

    def close(self) -> None:
        self._release(math.inf)
        self._network.close()

    def _release(self, now: float) -> None:
        for lane in self._out.values():
            for send in lane.take(now):
                send()
