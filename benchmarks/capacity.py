"""How many W1 rooms one server process holds. Rooms are added until the rate falls or one is refused."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.figure import Figure
from benchmarks.load import serving
from benchmarks.w1 import SEATS, Player
from components.fruit import Pointer
from components.wire import WIRES
from net.address import Address
from net.datagrams import header, read_header
from net.limits import DATAGRAM_BYTES, TICK_HZ

ROOMS_A_STEP, SECONDS_A_STEP = 20, 4
_LOOP_TICKS = round(10 * math.tau * TICK_HZ)  # Both of a curve's waves come round in this time.


class BarePlayer(Player):
    """Once it is in, it only opens snapshots and sends its last two pointers, packed beforehand."""

    tick = ack = 0

    def beat(self, now: float, pointers: list[bytes]) -> int:
        """One tick. Returns the number of snapshots that had come."""
        if not self.tick:
            self.update(now)
            if self.scene and self.traffic.transport == "UDP":
                self.tick, self.ack = self.scene.simulated, self.scene.heard
            return 0
        udp, count = self.link.sockets[1], 0
        with suppress(BlockingIOError):
            while not count or self.ack < self.tick - 1:
                self.ack = read_header(self.shared.opener.open(udp.recv(DATAGRAM_BYTES)), self.ack)[0]
                count += 1
        self.tick = min(max(self.tick + 1, self.ack - 1), self.ack + 10)
        at = (self.tick + 97 * self.index) % _LOOP_TICKS
        udp.send(
            self.shared.sealer.seal(
                header(self.tick, self.ack) + b"\x10" + pointers[at - 1] + b"\0" + pointers[at]
            )
        )
        return count


def _beat(players: list[BarePlayer], pointers: list[bytes], seconds: float) -> tuple[float, float]:
    """Snapshots and inputs, each a client-second."""
    began, snapshots, ticks = time.perf_counter(), 0, 0
    while (now := time.perf_counter()) < began + seconds:
        snapshots += sum(player.beat(now, pointers) for player in players)
        ticks += 1
        time.sleep(max(0.0, began + ticks / TICK_HZ - time.perf_counter()))
    return snapshots / len(players) / (now - began), ticks / (now - began)


def _player(index: int, address: Address) -> BarePlayer:
    return BarePlayer(index, f"load-{index // SEATS}", address, Counter())


def measure() -> Iterator[Figure]:
    with serving("--players", SEATS, "--max-rooms", 1000, module="benchmarks.w1_game") as server:
        curve, players, held, cores = _player(0, server.address), [], 0, 0.0
        pointers = [WIRES[Pointer].pack(curve.pointer(tick)) for tick in range(_LOOP_TICKS)]
        while True:
            for _ in range(ROOMS_A_STEP):
                players += [_player(len(players) + seat, server.address) for seat in range(SEATS)]
                while not all(player.tick or player.ending for player in players[-SEATS:]):
                    _beat(players, pointers, 0.1)
            if refused := any(player.ending for player in players):
                break
            _beat(players, pointers, 1.5)
            before = server.cpu_ms()[0]
            snapshots, inputs = _beat(players, pointers, SECONDS_A_STEP)
            if min(snapshots, inputs) < 0.99 * TICK_HZ:
                break
            held, cores = len(players) // SEATS, (server.cpu_ms()[0] - before) / SECONDS_A_STEP / 1000
        for player in players:
            player.leave()
    end = "a room was refused" if refused else f"{snapshots:.1f} snapshots and {inputs:.1f} inputs a second"
    yield Figure(f"W1 rooms held at 99% of the rate; next: {end}", held)
    yield Figure("the server's share of a core with them", cores)
