"""Shares a rate of work among guests, so that the greedy ones wait and nobody else does."""

import math
from collections.abc import Iterable, Iterator

from game.services.minicraft.guest_connection import GuestConnection

_BURST_SECONDS = 0.1  # Short, since a burst is spent in one tick.
_OWN_BURST_SECONDS = 3.0


class FairBudget:
    """All together may spend `rate` a second, and one `own_rate`. A cost is paid off after it is spent."""

    def __init__(self, rate: float, own_rate: float) -> None:
        self._rate, self._own_rate = rate, own_rate
        self._paid_at = -math.inf
        self._own_paid_at: dict[GuestConnection, float] = {}

    def add(self, guest: GuestConnection, now: float) -> None:
        """A newcomer starts at the back of the queue, so that coming anew gains nothing."""
        self._own_paid_at[guest] = now

    def remove(self, guest: GuestConnection) -> None:
        del self._own_paid_at[guest]

    def turns(self, wanting: Iterable[GuestConnection], now: float) -> Iterator[GuestConnection]:
        """Those who have spent least of late, for as long as there is something left to `spend`."""
        for guest in sorted(wanting, key=self._own_paid_at.__getitem__):
            if self._paid_at > now + _BURST_SECONDS or self._own_paid_at[guest] > now + _OWN_BURST_SECONDS:
                return
            yield guest

    def spend(self, guest: GuestConnection, cost: float, now: float) -> None:
        self._paid_at = max(self._paid_at, now) + cost / self._rate
        self._own_paid_at[guest] = max(self._own_paid_at[guest], now) + cost / self._own_rate
