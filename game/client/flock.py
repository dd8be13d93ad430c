"""Runs many windowless clients in one thread, in real time."""

import heapq
import selectors
import time
from collections.abc import Callable, Sequence

from game.client.client import Client
from net.limits import TICK_HZ
from net.link import SocketLink


def fly(
    clients: Sequence[Client], until: Callable[[float], bool], frame_seconds: float = 1 / TICK_HZ
) -> None:
    """Updates each once a frame, spread over the frame as separate players would be, until told to stop."""
    start = time.perf_counter()
    turns = [(start + frame_seconds * index / len(clients), index) for index in range(len(clients))]
    watched: dict[int, int] = {}
    with selectors.DefaultSelector() as selector:
        while turns and not until(now := time.perf_counter()):
            due, index = turns[0]
            if now < due and not watched:
                time.sleep(due - now)
                continue
            if now < due:
                # Snapshots are taken in as they arrive, which keeps a frame's wait out of the round trip.
                for key, _ in selector.select(due - now):
                    key.data.receive(time.perf_counter())
                    _watch(selector, watched, key.data)
                continue
            client = clients[index]
            client.update(now)
            _watch(selector, watched, client)
            if client.ending:
                heapq.heappop(turns)
            else:
                missed = (now - due) // frame_seconds
                heapq.heapreplace(turns, (due + (missed + 1) * frame_seconds, index))


def _watch(selector: selectors.BaseSelector, watched: dict[int, int], client: Client) -> None:
    """Keeps the selector on the client's UDP socket of the moment."""
    link = client.link
    number = link.sockets[1].fileno() if isinstance(link, SocketLink) and link.sockets else None
    if number != watched.get(id(client)):
        if id(client) in watched:
            selector.unregister(watched.pop(id(client)))
        if number is not None:
            watched[id(client)] = number
            selector.register(number, selectors.EVENT_READ, client)
