"""Makes a good link into a bad one, for `--lag`, `--jitter`, `--loss` and the tests."""

import heapq
import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from net.errors import LinkError
from net.link import Link

T = TypeVar("T")
_RESEND_SECONDS = 0.2


@dataclass(slots=True)
class Conditions:
    """They may be changed while a link is in use."""

    lag_ms: float = 0
    """Added to the round trip, half each way."""
    jitter_ms: float = 0
    """Each packet is delayed by a further 0 to this much, so datagrams overtake each other."""
    loss_percent: float = 0
    """Of packets, each way. A lost part of the stream comes late, and holds up what follows it."""
    duplicate_percent: float = 0
    udp_blocked: bool = False


class Lane(Generic[T]):
    """One direction of a bad link."""

    def __init__(self, conditions: Conditions, rng: random.Random, *, reliable: bool) -> None:
        self._conditions, self._rng, self._reliable = conditions, rng, reliable
        self._under_way: list[tuple[float, int, T]] = []
        self._order = itertools.count()
        self._last_due = -math.inf

    def put(self, now: float, packet: T) -> None:
        link, rng = self._conditions, self._rng
        lost = rng.uniform(0, 100) < link.loss_percent
        if self._reliable:
            resend = _RESEND_SECONDS + link.lag_ms / 1000 if lost else 0
            self._last_due = max(self._last_due, self._due(now) + resend)
            heapq.heappush(self._under_way, (self._last_due, next(self._order), packet))
        elif not lost and not link.udp_blocked:
            for _ in range(1 + (rng.uniform(0, 100) < link.duplicate_percent)):
                heapq.heappush(self._under_way, (self._due(now), next(self._order), packet))

    def take(self, now: float) -> Iterator[T]:
        while self._under_way and self._under_way[0][0] <= now:
            yield heapq.heappop(self._under_way)[2]

    def __len__(self) -> int:
        return len(self._under_way)

    def next_due(self) -> float:
        return self._under_way[0][0] if self._under_way else math.inf

    def _due(self, now: float) -> float:
        return now + (self._conditions.lag_ms / 2 + self._rng.uniform(0, self._conditions.jitter_ms)) / 1000


class Conditioner:
    """A link that delays, loses, repeats and reorders what another link carries."""

    def __init__(self, link: Link, conditions: Conditions, rng: random.Random) -> None:
        self.link, self._conditions = link, conditions
        self._stream_up, self._stream_down = (Lane[bytes](conditions, rng, reliable=True) for _ in "ud")
        self._up, self._down = (Lane[bytes](conditions, rng, reliable=False) for _ in "ud")
        self.ending: LinkError | None = None
        self._now = 0.0

    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        self.send(now, b"")
        if not self.ending:
            try:
                stream, datagrams = self.link.poll(now)
            except LinkError as error:
                self.ending = error
            else:
                if stream:
                    self._stream_down.put(now, stream)
                for datagram in datagrams:
                    self._down.put(now, datagram)
        if self.ending and not self._stream_down and not self._cut:
            raise self.ending
        return b"" if self._cut else b"".join(self._stream_down.take(now)), list(self._down.take(now))

    def send(self, now: float, stream: bytes, datagram: bytes = b"") -> None:
        self._now = now
        if stream:
            self._stream_up.put(now, stream)
        if datagram:
            self._up.put(now, datagram)
        for due in () if self._cut else self._stream_up.take(now):
            self.link.send(now, due)
        for due in self._up.take(now):
            self.link.send(now, b"", due)

    def next_due(self) -> float:
        """When the next datagram comes out, at either end."""
        return min(self._up.next_due(), self._down.next_due())

    def close(self) -> None:
        if not self._cut:
            self.link.send(self._now, b"".join(self._stream_up.take(math.inf)))
            self.link.close()

    @property
    def _cut(self) -> bool:
        """At total loss nothing gets through, not even the news that one side has hung up."""
        return self._conditions.loss_percent >= 100
