"""What encryption costs: each datagram, each join, and the others while a crowd joins."""

import socket
import time
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.figure import Figure
from benchmarks.load import serving
from game.catalog.fruit import NINJAS
from game.testing import Conditions, Match
from net.client_stream import ClientStream
from net.messages import ListRooms
from net.sealing import Opener, Sealer

DATAGRAMS, CROWD = 20_000, 500
_LAG_SECONDS = 0.6


def datagram_us() -> tuple[float, float]:
    """To seal a snapshot of workload W1, and to open it. The best of ten runs."""
    sealing, opening = [], []
    for _ in range(10):
        sealer, opener, began = Sealer(bytes(16)), Opener(bytes(16)), time.perf_counter()
        sealed = [sealer.seal(b"a snapshot of 19 b.") for _ in range(DATAGRAMS)]
        between = time.perf_counter()
        assert all([opener.open(datagram) for datagram in sealed])  # noqa: C419
        sealing.append(between - began)
        opening.append(time.perf_counter() - between)
    return 1e6 * min(sealing) / DATAGRAMS, 1e6 * min(opening) / DATAGRAMS


def round_trips() -> float:
    """From `Hello` to `Welcome`, in virtual time."""
    with Match(NINJAS) as match:
        ann = match.join(link=Conditions(lag_ms=1000 * _LAG_SECONDS), wait=False)
        match.until(lambda: ann.room)
        return round(match.now / _LAG_SECONDS)


def crowd() -> tuple[float, int]:
    """A real server with a room open: the seconds until a crowd has shaken hands, and the ticks made late."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        metrics = probe.getsockname()

    def late_ticks() -> int:
        with socket.create_connection(metrics) as page:
            page.sendall(b"GET /metrics HTTP/1.0\r\n\r\n")
            lines = page.makefile().read().splitlines()
        return round(
            next(float(line.split()[1]) for line in lines if "late_ticks" in line and line[0] != "#")
        )

    with serving("--game", "minicraft", "--metrics-port", metrics[1]) as server:
        streams = [ClientStream() for _ in range(CROWD)]
        time.sleep(1)
        before, began, waiting = late_ticks(), time.perf_counter(), {}
        for stream in streams:
            waiting[link := socket.create_connection(server.address)] = stream
            stream.send(ListRooms())
            link.sendall(stream.outgoing())
            link.setblocking(False)
        while waiting and time.perf_counter() < began + 10:
            time.sleep(0.02)
            for link, stream in list(waiting.items()):
                with suppress(BlockingIOError):
                    if data := link.recv(2**16):
                        list(stream.feed(data))
                        link.sendall(stream.outgoing())
                    else:
                        link.close()
                        del waiting[link]
        return time.perf_counter() - began, late_ticks() - before


def measure() -> Iterator[Figure]:
    sealing, opening = datagram_us()
    yield Figure("sealing a datagram", sealing, "µs", at_most=4)
    yield Figure("opening one", opening, "µs", at_most=4)
    yield Figure("bytes added to one", len(Sealer(bytes(16)).seal(b"")), at_most=18)
    yield Figure("round trips from Hello to Welcome", round_trips(), at_most=4)
    seconds, late = crowd()
    yield Figure(f"{CROWD} handshakes at once take", seconds, "s")
    yield Figure("ticks that they make late", late, at_most=0)
