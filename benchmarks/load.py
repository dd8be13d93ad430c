"""Puts a real server process under the load of clients on real sockets, and measures what that costs it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from game import catalog
from game.client.bots import Bot
from game.client.client import Client
from game.client.runner import run_clients
from net.address import Address
from net.limits import TICK_HZ
from net.messages import Join
from systems.engine.game import FindGame

_JOINS_AT_ONCE = 100
_GATHER_SECONDS = 30


@dataclass(frozen=True)
class Served:
    process: psutil.Process
    address: Address
    startup_ms: float

    def rss_mb(self) -> float:
        return self.process.memory_info().rss / 2**20

    def cpu_ms(self) -> tuple[float, float]:
        """In all, and the system's part of it."""
        times = self.process.cpu_times()
        return (times.user + times.system) * 1000, times.system * 1000


@contextmanager
def serving(
    *words: object, module: str = "game", announce: bool = False, log: IO[bytes] | None = None
) -> Iterator[Served]:
    """`python -m MODULE server WORDS…` on a free port of loopback."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", module, "server", "--bind", "127.0.0.1", "--port", "0"]
        command += ["--no-announce"] * (not announce)
        command += ["--log-level", "warning", "--with-parent", *map(str, words)]
        environment, began = os.environ | {"FRUIT_NINJAS_HOME": home}, time.perf_counter()
        pipe, root = subprocess.PIPE, Path(__file__).parent.parent
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log, text=True, env=environment, cwd=root
        ) as child:
            assert child.stdout
            address = Address.parse(child.stdout.readline().removeprefix("listening on "))
            yield Served(psutil.Process(child.pid), address, (time.perf_counter() - began) * 1000)


def play(clients: Sequence[Client], seconds: float, frame_seconds: float = 1 / TICK_HZ) -> None:
    deadline = time.perf_counter() + seconds
    run_clients(clients, lambda now: now >= deadline, frame_seconds)
    if ending := next((client.ending for client in clients if client.ending), None):
        raise RuntimeError(f"a client dropped out: {ending.text}")


def gather(clients: Sequence[Client]) -> None:
    """Lets them in a crowd at a time, and returns when all see their world."""
    for count in range(_JOINS_AT_ONCE, len(clients) + _JOINS_AT_ONCE, _JOINS_AT_ONCE):
        _let_in(clients[:count])


def _let_in(crowd: Sequence[Client]) -> None:
    deadline = time.perf_counter() + _GATHER_SECONDS
    run_clients(
        crowd, lambda now: now > deadline or all(each.scene and each.scene.ready for each in reversed(crowd))
    )
    play(crowd, 0.2)


def room_cpu_ms(
    *words: object,
    rooms: int,
    seats: int,
    players: int = 0,
    seconds: float = 8,
    warmup: float = 4,
    client: Callable[[Join, FindGame, Address], Client] = Bot,
) -> float:
    """The server's CPU for a second of one room, with clients in `seats` of it. Compare it with `w1.run`.

    A round starts with `players`, if the server's own bots are to fill it up.
    """
    with serving("--players", players or seats, *words) as server:
        clients = [
            client(Join("Bot", f"load-{n}"), catalog.find, server.address)
            for _ in range(seats)
            for n in range(rooms)
        ]
        gather(clients)
        play(clients, warmup)
        before = server.cpu_ms()[0]
        play(clients, seconds)
        used = server.cpu_ms()[0] - before
        for each in clients:
            each.leave()
    return used / rooms / seconds
