"""Listing 1,000 rooms, which is four full servers' worth.

The server that is asked is real, and has a person in each of its 250 lobbies. The other three are entries
in a real Redis.
"""

import itertools
import multiprocessing
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, closing
from multiprocessing.synchronize import Event
from socket import create_server

from benchmarks.figure import Figure
from benchmarks.load import serving
from benchmarks.visitors import Guest
from game import catalog
from game.client.client import Client, State
from game.services.directory import Directory
from net.address import Address
from net.listing import Listing
from net.messages import Count, Join, ListRooms

ROOMS, OTHER_SERVERS, RUNS = 250, 3, 5
PAUSE_SECONDS = 4.2
"""Longer than the server uses so long a list again, so every run pays for making it."""
_ROOMS_AT_ONCE, _PATIENCE_SECONDS = 25, 60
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
    assert len(asker.listings) == ROOMS * (1 + OTHER_SERVERS), asker.ending
    return (time.perf_counter() - asked) * 1000, (time.perf_counter() - began) * 1000


def late_ticks(port: int) -> float:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as page:
        lines = page.read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("fruit_ninjas_late_ticks_total"))


def free_port() -> int:
    with create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def start_redis(stack: ExitStack) -> str:
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    redis = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(redis.terminate)
    assert any("Ready to accept" in line for line in redis.stdout or ()), "Redis did not start"
    return f"redis://127.0.0.1:{port}/0"


def add_other_servers(url: str) -> None:
    for server in range(1, 1 + OTHER_SERVERS):
        names = (f"Player {server * ROOMS + n}" for n in range(ROOMS))
        rooms = [
            Listing(f"{each}'s game", "pong", "classic", "lobby", 1, 2, False, "wall", (each,))
            for each in names
        ]
        with closing(Directory(url, Address("127.0.0.1", server), bytes(32), lease_seconds=600)) as directory:
            directory.renew(rooms, ROOMS)


def measure() -> Iterator[Figure]:
    metrics, spawning = free_port(), multiprocessing.get_context("spawn")
    full, over = spawning.Event(), spawning.Event()
    with ExitStack() as stack:
        url = start_redis(stack)
        words = "--metrics-port", metrics, "--directory", url, "--advertise", "127.0.0.1"
        server = stack.enter_context(serving(*words))
        crowd = spawning.Process(target=occupy, args=(server.address, full, over), daemon=True)
        crowd.start()
        assert full.wait(_PATIENCE_SECONDS), "the rooms did not all open"
        add_other_servers(url)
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
