"""What one visitor's load does to a bystander, on a real server with its default settings.

The visitor comes from loopback, which has no share of its own, so the overall budget alone is tested.
"""

import itertools
import multiprocessing
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from benchmarks.figure import Figure
from benchmarks.load import gather, play, serving
from game import catalog
from game.client.bots import Bot
from game.client.runner import run_clients
from net.address import Address
from net.client_stream import ClientStream
from net.link import SocketLink
from net.messages import UP, Begin, Count, Join, ListRooms, Loaded, Request, Say, Verb


class Guest:
    """A connection that loads every world and keeps itself alive, and plays no part."""

    def __init__(self, address: Address, ask: Join | ListRooms) -> None:
        self.stream, self._tls = socket.create_connection(address), ClientStream()
        self.stream.setblocking(False)
        self.inside = False
        self.send(ask)  # It goes out once the keys are exchanged.

    def send(self, *messages: object) -> None:
        self.write(b"".join(map(UP.frame, messages)))

    def write(self, frames: bytes) -> None:
        self._tls.write(frames)
        with suppress(OSError):
            self.stream.sendall(self._tls.outgoing())

    def read(self, decode: bool = True) -> None:
        with suppress(OSError):
            data = self.stream.recv(2**20)
            for message in self._tls.feed(data) if decode else ():
                if isinstance(message, Begin):
                    self.inside = True
                    self.send(Loaded(message.serial))
            self.send()


def stay(guests: list[Guest], seconds: float, act: Callable[[], object] = tuple, decode: bool = True) -> None:
    """Acts five times a second."""
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        act()
        for guest in guests:
            guest.read(decode)
            if guest.inside:
                guest.send(Count())
        time.sleep(0.2)


def come_in(guests: list[Guest]) -> None:
    """A request that overtakes its `Welcome` would cost the connection, and the load would be none."""
    deadline = time.perf_counter() + 6
    while outside := sum(not guest.inside for guest in guests):
        assert time.perf_counter() < deadline, f"{outside} guests did not get in"
        for guest in guests:
            guest.read()
        time.sleep(0.02)


def all_send(guests: list[Guest], *messages: object) -> None:
    for guest in guests:
        guest.send(*messages)


def crews(address: Address) -> list[Guest]:
    hosts = [Guest(address, Join("Eve", f"crews {n}", lobby=True, game="race/crews")) for n in range(30)]
    come_in(hosts)
    for host in hosts:
        host.send(*[Request(Verb.ADD_BOT, 50)] * 15)
        time.sleep(0.03)
    return hosts


def nobody(address: Address) -> None:
    stay([], 3)


def lobbies(address: Address) -> None:
    stay(crews(address), 4)


def races(address: Address) -> None:
    hosts = crews(address)
    stay(hosts, 16, lambda: all_send(hosts, Request(Verb.START)))


def changes(address: Address) -> None:
    hosts, change = crews(address), Request(Verb.SET_GAME, text="race/crews")
    stay(hosts, 0.5)
    all_send(hosts, *[change] * 15)
    stay(hosts, 4, lambda: all_send(hosts, change))


def hang_ups(address: Address) -> None:
    for _ in range(4):
        guests = [Guest(address, Join("Eve", f"room {number}")) for number in range(256)]
        stay(guests, 2.4)
        for guest in guests:
            guest.stream.close()
        time.sleep(0.6)


def lists(address: Address) -> None:
    guests = [Guest(address, Join("Eve", f"room {number}", lobby=True)) for number in range(250)]

    def ask() -> None:
        while len(guests) > 250 + 60:  # Three turns see a handshake through.
            guests.pop(250).stream.close()
        guests.extend(Guest(address, ListRooms()) for _ in range(20))

    stay(guests, 4, ask)


def chat(address: Address) -> None:
    guests = [Guest(address, Join(f"Eve {number}")) for number in range(248)]
    come_in(guests)
    stay(guests, 1)
    all_send(guests, *[Say("é" * 200)] * 5)
    stay(guests, 3, decode=False)


def floods(address: Address) -> None:
    guests = [Guest(address, Join("Eve", f"room {number // 5}", lobby=True)) for number in range(250)]
    come_in(guests)
    stay(guests, 1)
    flood = UP.frame(Count()) * 1100
    for guest in guests:
        guest.write(flood)
    stay(guests, 4, decode=False)


CASES: dict[str, tuple[Callable[[Address], None], str]] = {
    "nobody": (nobody, "fruit"),
    "30 lobbies of race/crews with 15 bots": (lobbies, "fruit"),
    "the same, all asked to start": (races, "fruit"),
    "the same, all changing the game": (changes, "fruit"),
    "256 rooms opened and hung up on, 4 times": (hang_ups, "fruit"),
    "250 rooms, listed 100 times a second": (lists, "fruit"),
    "250 players use their burst of messages": (floods, "fruit"),
    "248 players use their chat burst": (chat, "minicraft"),
}


class TimedLink(SocketLink):
    def __init__(self, address: Address, arrivals: list[float]) -> None:
        super().__init__(address)
        self._arrivals = arrivals

    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        stream, datagrams = super().poll(now)
        self._arrivals += [now] * max(len(datagrams), bool(stream))
        return stream, datagrams


class Bystander(Bot):
    """Has something to say on every tick, so that every tick owes it a snapshot."""

    def update(self, now: float) -> None:
        if self.receiver:
            self.receiver._owes_ack = True
        super().update(now)


def run(visit: Callable[[Address], None], game: str) -> tuple[float, float, float]:
    """The bystander's snapshots a second, their longest gap in ms, and the server's share of a core."""
    arrivals: list[float] = []
    with (
        serving("--game", game, *["--sexp-port", 0] * (game == "minicraft")) as server,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as visitor,
    ):
        visitor.submit(stay, [], 0).result()
        ann = Bystander(
            Join("Ann"), catalog.find, server.address, dial=lambda to: TimedLink(to, arrivals), style="sweep"
        )
        players = [ann, Bot(Join("Bob"), catalog.find, server.address, style="sweep")]
        gather(players)
        play(players, 3.5 if game == "fruit" else 0.5)
        began, cpu_ms = time.perf_counter(), server.cpu_ms()[0]
        arrivals[:] = [began]
        visiting = visitor.submit(visit, server.address)
        run_clients(players, lambda _: visiting.done())
        visiting.result()
        ended, cpu_ms = time.perf_counter(), server.cpu_ms()[0] - cpu_ms
        for player in players:
            player.leave()
        server.process.kill()  # One that is overloaded takes long to notice anything gentler.
    gap = max(later - earlier for earlier, later in itertools.pairwise([*arrivals, ended]))
    return (len(arrivals) - 1) / (ended - began), gap * 1000, cpu_ms / 1000 / (ended - began)


def measure() -> Iterator[Figure]:
    for name, (visit, game) in CASES.items():
        rate, gap_ms, cores = run(visit, game)
        yield Figure(f"{name}: snapshots", rate, "a second")
        yield Figure(f"{name}: longest gap", gap_ms, "ms", at_most=250)
        yield Figure(f"{name}: server", cores, "cores", at_most=0.85)
