"""The least that any Python server can cost on W1: sleep, drain 100 datagrams, answer each, and no game."""

import multiprocessing
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

import psutil

from benchmarks.figure import Figure
from net.limits import TICK_HZ

ROOMS, SEATS, SECONDS = 20, 5, 10


def _answer(udp: socket.socket) -> None:
    udp.setblocking(False)
    due = time.perf_counter()
    while True:
        due += 1 / TICK_HZ
        time.sleep(max(0.0, due - time.perf_counter()))
        addresses = []
        with suppress(BlockingIOError):
            while True:
                addresses.append(udp.recvfrom(1200)[1])
        for address in addresses:
            udp.sendto(bytes(23), address)


def _ask(clients: list[socket.socket], seconds: float) -> None:
    began = time.perf_counter()
    for turn in range(int(seconds * TICK_HZ * len(clients))):
        time.sleep(max(0.0, began + turn / TICK_HZ / len(clients) - time.perf_counter()))
        client = clients[turn % len(clients)]
        client.send(bytes(11))
        with suppress(BlockingIOError):
            client.recv(1200)


def measure() -> Iterator[Figure]:
    with ExitStack() as stack:
        udp, *clients = (
            stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(1 + ROOMS * SEATS)
        )
        udp.bind(("127.0.0.1", 0))
        for client in clients:
            client.connect(udp.getsockname())
            client.setblocking(False)
        child = multiprocessing.get_context("spawn").Process(target=_answer, args=(udp,), daemon=True)
        child.start()
        stack.callback(child.kill)
        server = psutil.Process(child.pid)
        _ask(clients, 2)
        before = sum(server.cpu_times()[:2])
        _ask(clients, SECONDS)
        used = sum(server.cpu_times()[:2]) - before
    yield Figure("W1's datagrams alone, with no game: CPU a room-second", 1000 * used / ROOMS / SECONDS, "ms")
