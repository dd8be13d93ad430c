"""Listing 1,000 rooms, each with a person in its lobby, on a real server."""

import itertools
import multiprocessing
import statistics
import time
import urllib.request
from collections.abc import Iterator
from multiprocessing.synchronize import Event
from socket import create_server

from benchmarks.figure import Figure
from benchmarks.load import serving
from benchmarks.visitors import Guest
from game import catalog
from game.client.client import Client, State
from net.address import Address
from net.messages import Count, Join, ListRooms

ROOMS, RUNS = 1000, 5
PAUSE_SECONDS = 4.2
"""Longer than the server uses so long a list again, so every run pays for making it."""
_ROOMS_AT_ONCE, _PATIENCE_SECONDS = 25, 180
_TURNS_A_WORD = 150
"""Each person says something every three seconds, so as not to be hung up on."""


def occupy(address: Address, full: Event, over: Event) -> None:
    """The budget counts a new room as more than it is until it has seen its load, so some must ask again."""
    inside: dict[int, Guest] = {}
    coming: dict[int, tuple[Guest, float]] = {}
    for turn in itertools.count():
        now = time.perf_counter()
        missing = (n for n in range(ROOMS) if n not in inside and n not in coming)
        for n in list(itertools.islice(missing, _ROOMS_AT_ONCE - len(coming))):
            join = Join(f"Player {n}", f"Player {n}'s game", lobby=True, game="pong/")
            coming[n] = Guest(address, join), now
        for n, (guest, since) in list(coming.items()):
            guest.read()
            if guest.inside:
                inside[n] = coming.pop(n)[0]
            elif now > since + 1:
                coming.pop(n)[0].stream.close()
        for guest in list(inside.values())[turn % _TURNS_A_WORD :: _TURNS_A_WORD]:
            guest.read()
            guest.send(Count())
        if len(inside) == ROOMS:
            full.set()
        if over.wait(0.02):
            return


def ms_to_list(address: Address) -> tuple[float, float]:
    """Until the list is decoded: from the question, and from dialling."""
    asker, began = Client(ListRooms(), catalog.find, address), time.perf_counter()
    asked = began
    while not asker.ending:
        greeting = asker.state is not State.JOINING
        asker.update(now := time.perf_counter())
        asked = now if greeting else asked
        time.sleep(0.0002)
    assert len(asker.listings) == ROOMS, asker.ending
    return (time.perf_counter() - asked) * 1000, (time.perf_counter() - began) * 1000


def late_ticks(port: int) -> float:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as page:
        lines = page.read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("fruit_ninjas_late_ticks_total"))


def measure() -> Iterator[Figure]:
    with create_server(("127.0.0.1", 0)) as probe:
        metrics = probe.getsockname()[1]
    spawning = multiprocessing.get_context("spawn")
    full, over = spawning.Event(), spawning.Event()
    with serving("--max-rooms", ROOMS, "--metrics-port", metrics) as server:
        crowd = spawning.Process(target=occupy, args=(server.address, full, over), daemon=True)
        crowd.start()
        assert full.wait(_PATIENCE_SECONDS), "the rooms did not all open"
        runs, late = [], 0.0
        for _ in range(RUNS):
            time.sleep(PAUSE_SECONDS)
            late -= late_ticks(metrics)
            runs.append(ms_to_list(server.address))
            late += late_ticks(metrics)
        over.set()
        crowd.join()
    asked, dialled = zip(*runs, strict=True)
    yield Figure(
        "1,000 rooms, from the question to the decoded list", statistics.median(asked), "ms", at_most=50
    )
    yield Figure(f"the same, the worst of {RUNS}", max(asked), "ms")
    yield Figure("with connecting and the exchange of keys", statistics.median(dialled), "ms")
    yield Figure("late ticks meanwhile", late, at_most=0)
