"""Runs many windowless clients in one thread, in real time."""

import heapq
import math
import selectors
import sys
import time
from collections.abc import Callable, Sequence

from game.client.client import Client
from net.conditioner import Conditioner
from net.limits import TICK_HZ
from net.link import SocketLink

MOST_WATCHED = 512 if sys.platform == "win32" else math.inf
"""All that `select` takes there. Further clients read their packets once a frame."""


def run_clients(
    clients: Sequence[Client], until: Callable[[float], bool], frame_seconds: float = 1 / TICK_HZ
) -> None:
    """Updates each once a frame, spread over the frame as separate players would be, until told to stop."""
    with selectors.DefaultSelector() as selector:
        runner = _Runner(clients, selector, frame_seconds)
        while runner.turns and not until(now := time.perf_counter()):
            runner.turn(now)


class _Runner:
    """Between frames it takes in packets as they arrive, which keeps a frame's wait out of the round trip."""

    def __init__(
        self, clients: Sequence[Client], selector: selectors.BaseSelector, frame_seconds: float
    ) -> None:
        self._clients, self._selector, self._frame_seconds = clients, selector, frame_seconds
        start = time.perf_counter()
        self.turns = [(start + frame_seconds * n / len(clients), n, True) for n in range(len(clients))]
        """When, for which client, and whether it is a whole frame."""
        self._watched: dict[int, int] = {}
        self._woken_at: dict[int, float] = {}

    def turn(self, now: float) -> None:
        due, index, is_frame = self.turns[0]
        if now < due and not self._watched:
            time.sleep(due - now)
        elif now < due:
            for key, _ in self._selector.select(due - now):
                self._clients[key.data].receive(time.perf_counter())
                self._watch(key.data)
        else:
            heapq.heappop(self.turns)
            client = self._clients[index]
            (client.update if is_frame else client.receive)(now)
            self._watch(index)
            if is_frame and not client.ending:
                frames = 1 + (now - due) // self._frame_seconds
                heapq.heappush(self.turns, (due + frames * self._frame_seconds, index, True))

    def _watch(self, index: int) -> None:
        """Wakes the client for its UDP socket of the moment, and for what a conditioner holds back."""
        link = self._clients[index].link
        if isinstance(link, Conditioner):
            if self._woken_at.get(index) != (due := link.next_due()) and due < math.inf:
                self._woken_at[index] = due
                heapq.heappush(self.turns, (due, index, False))
            link = None if link.ending else link.link
        number = link.sockets[1].fileno() if isinstance(link, SocketLink) and link.sockets else None
        if number != self._watched.get(index):
            if index in self._watched:
                self._selector.unregister(self._watched.pop(index))
            if number is not None and len(self._watched) < MOST_WATCHED:
                self._watched[index] = number
                self._selector.register(number, selectors.EVENT_READ, index)
