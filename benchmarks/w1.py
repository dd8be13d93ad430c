"""Workload W1 through the real server over real sockets. docs/performance.md describes it.

`python -m benchmarks.w1` prints one run as JSON; with `--peer COMMAND` it alternates with another
server's run of the same workload, and prints medians and ratios. `run(...)["cpu_ms_per_room_s"]` is the
W1 room that other games compare their own with (see `benchmarks.load.room_cpu_ms`).
"""

import argparse
import json
import math
import shlex
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.figure import Figure
from benchmarks.load import gather, play, serving
from benchmarks.w1_game import W1
from components.fruit import FruitKind, Pointer, Sliced
from components.players import Score
from game.client.client import Client
from game.client.session import echo_ms
from net.address import Address
from net.datagrams import HEADER, NONE, widen
from net.limits import DATAGRAM_BYTES, TICK_HZ
from net.link import SocketLink
from net.messages import Join
from systems.engine.scene import Scene
from systems.engine.tick import Tick

SEATS = 5
_UDP_HEADER_BYTES, _TCP_HEADER_BYTES = 28, 52


class CountingLink(SocketLink):
    def __init__(self, address: Address, counts: Counter[str]) -> None:
        super().__init__(address)
        self._counts = counts

    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        stream, datagrams = super().poll(now)
        for data in datagrams:
            self.count("down", data)
        self._count_stream("down", "up", stream)
        return stream, datagrams

    def send(self, now: float, stream: bytes, datagram: bytes = b"") -> None:
        super().send(now, stream, datagram)
        self._count_stream("up", "down", stream)
        if datagram:
            self.count("up", datagram)

    def count(self, way: str, data: bytes, header_bytes: int = _UDP_HEADER_BYTES) -> None:
        self._counts[f"{way} payload_bytes"] += len(data)
        self._counts[f"{way} ip_bytes"] += len(data) + header_bytes
        self._counts[f"{way} packets"] += 1

    def _count_stream(self, way: str, back: str, data: bytes) -> None:
        if data:
            self.count(way, data, _TCP_HEADER_BYTES)
            self.count(back, b"", _TCP_HEADER_BYTES)


class Player(Client):
    """A whole client that follows its own Lissajous curve."""

    watched = False

    def __init__(self, index: int, room: str, address: Address, counts: Counter[str]) -> None:
        super().__init__(
            Join(f"P{index}", room), lambda *_: W1, address, dial=lambda to: CountingLink(to, counts)
        )
        self.index, self.pilot, self.counts = index, self, counts

    def update(self, now: float) -> None:
        super().update(now)
        if self.watched and self.scene:
            self.counts["spawned"] += len(self.scene.arrivals(FruitKind))
            self.counts["sliced"] += len(self.scene.arrivals(Sliced))

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        return [self.pointer(tick.number)]

    def pointer(self, tick: int) -> Pointer:
        x, y = 1.8 * tick / TICK_HZ + 2.4 * self.index, 2.5 * tick / TICK_HZ + 1.7 * self.index
        return Pointer(640 + 600 * math.sin(x), 360 + 320 * math.sin(y))


class LightPlayer(Player):
    """Once it is in, it sends the same bytes as a whole client but reads only the snapshots' headers."""

    _tick = _ack = 0

    def receive(self, now: float) -> None:
        if not self._tick:
            super().receive(now)
            return
        assert isinstance(self.link, CountingLink) and self.scene
        with suppress(BlockingIOError):
            while data := self.link.sockets[1].recv(DATAGRAM_BYTES):
                self.link.count("down", data)
                self.skim(self.shared.opener.open(data))

    def skim(self, datagram: bytes) -> None:
        assert self.scene
        low_bits, distance = HEADER.unpack_from(datagram)
        self._ack = widen(low_bits, self._ack)
        if distance != NONE:
            self.scene.outbox.confirm(self._ack - distance)

    def update(self, now: float) -> None:
        if not self._tick:
            super().update(now)
            if self.scene and self.traffic.transport == "UDP":
                self._tick, self._ack = self.scene.simulated, self.scene.heard
            return
        assert self.link and self.scene
        self.receive(now)
        self._tick = min(max(self._tick + 1, self._ack - 1), self._ack + 10)
        self.scene.outbox.add(self._tick, [self.pointer(self._tick)])
        self.link.send(now, b"", self.shared.sealer.seal(self.scene.outbox.datagram(self._tick, self._ack)))


def run(rooms: int = 20, seconds: float = 15, warmup: float = 5) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    # Over the run each client slides once through every phase of the server's tick.
    frame_seconds = (1 + 1 / (TICK_HZ * seconds)) / TICK_HZ
    with serving("--players", SEATS, module="benchmarks.w1_game") as server:
        idle_mb = server.rss_mb()
        players = [
            (Player if index % rooms == rooms // 2 else LightPlayer)(
                index, f"load-{index % rooms}", server.address, counts
            )
            for index in range(rooms * SEATS)
        ]
        whole = players[rooms // 2 :: rooms]
        gather(players)
        play(players, warmup, frame_seconds)
        scene, whole[0].watched = whole[0].scene, True
        assert scene

        def sample() -> list[float]:
            loopback = next(
                c for name, c in psutil.net_io_counters(pernic=True).items() if name[:2].lower() == "lo"
            )
            clocks = time.perf_counter(), time.process_time(), scene.heard
            return [*server.cpu_ms(), *clocks, loopback.bytes_recv, loopback.packets_recv]

        before = sample()
        counts.clear()
        for player in whole:
            player.traffic.echoes.clear()
        play(players, seconds, frame_seconds)
        cpu, system, elapsed, load, ticks, lo_bytes, lo_packets = (
            b - a for a, b in zip(before, sample(), strict=True)
        )
        rss_mb, scores = server.rss_mb(), [scene.of(seat, Score).points for seat in sorted(scene.players)]
        for player in players:
            player.leave()

    def a_client(total: float) -> float:
        return round(total / len(players) / elapsed, 1)

    traffics = [player.traffic for player in whole]
    echo = echo_ms(traffics) | {"samples": sum(len(traffic.echoes) for traffic in traffics)}
    ways = {
        way: {key: a_client(counts[f"{way} {key}"]) for key in ("payload_bytes", "ip_bytes", "packets")}
        for way in ("down", "up")
    }
    rates = {
        "tick_hz": round(ticks / elapsed, 1),
        "patch_hz": ways["down"]["packets"],
        "input_hz": ways["up"]["packets"],
    }
    return {
        "peer": "fruit-ninjas",
        "rooms": rooms,
        "seconds": round(elapsed, 1),
        "cpu_ms_per_room_s": round(cpu / rooms / elapsed, 2),
        "cpu_sys_ms_per_room_s": round(system / rooms / elapsed, 2),
        **ways,
        "loopback": {"ip_bytes": a_client(lo_bytes), "packets": a_client(lo_packets)},
        "echo_ms": echo,
        "rss_mb": round(rss_mb, 1),
        "rss_idle_mb": round(idle_mb, 1),
        "startup_ms": round(server.startup_ms),
        **rates,
        "late_ticks": max(0, round(ticks - ways["down"]["packets"] * elapsed)),
        "holds_rate": min(rates.values()) >= 0.99 * TICK_HZ,
        "load_cpu_cores": round(load / elapsed, 2),
        "spawned_per_room_s": round(counts["spawned"] / elapsed, 2),
        "sliced_per_room_s": round(counts["sliced"] / elapsed, 2),
        "decoded": {"scores": scores},
    }


def headline(result: dict[str, Any]) -> dict[str, float]:
    return {
        "server CPU a room-second, ms": result["cpu_ms_per_room_s"],
        "of which in the system, ms": result["cpu_sys_ms_per_room_s"],
        "IP bytes a client-second, both ways": result["down"]["ip_bytes"] + result["up"]["ip_bytes"],
        "server memory, MiB": result["rss_mb"],
        "echo p50, ms": result["echo_ms"]["p50"],
        "echo p99, ms": result["echo_ms"]["p99"],
        "snapshots a client-second": result["patch_hz"],
    }


def measure() -> Iterator[Figure]:
    for name, value in headline(run()).items():
        yield Figure(f"W1, 20 rooms: {name}", value)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.w1", description=__doc__)
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument(
        "--peer", metavar="COMMAND", help="takes --rooms and --seconds, and ends with the same JSON"
    )
    parser.add_argument("--runs", type=int, default=3, help="of each, with --peer")
    arguments = parser.parse_args()
    if not arguments.peer:
        print(json.dumps(run(arguments.rooms, arguments.seconds)))
        return
    command = [
        *shlex.split(arguments.peer),
        "--rooms",
        str(arguments.rooms),
        "--seconds",
        str(arguments.seconds),
    ]
    ours, theirs = [], []
    for _ in range(arguments.runs):
        ours.append(headline(run(arguments.rooms, arguments.seconds)))
        theirs.append(headline(json.loads(subprocess.check_output(command).splitlines()[-1])))
    print(f"{'median of ' + str(arguments.runs):<40}{'ours':>10}{'peer':>10}{'ratio':>8}")
    for name in ours[0]:
        own, other = (statistics.median(result[name] for result in side) for side in (ours, theirs))
        print(f"{name:<40}{own:>10.1f}{other:>10.1f}{own / other:>8.2f}")


if __name__ == "__main__":
    main()
