"""Minicraft's server under 200 players, a player's traffic, and the wait for a new tile."""

import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from random import Random

from benchmarks import w1
from benchmarks.figure import Figure
from benchmarks.load import Served, gather, play, serving
from components.minicraft import Strip, Verb
from game import catalog
from game.client.bots import Bot
from game.services.minicraft.cells import word
from net.conditioner import Conditions
from net.limits import TICK_HZ
from net.messages import Join
from systems.minicraft.bots import Rambler
from tests.minicraft import LEFT, RIGHT, Meadow
from tests.windows import free_port

PLAYERS, ACTS_A_SECOND = 200, 5
WARMUP_SECONDS, SECONDS = 3, 8
LAG_MS = 99
"""Just under six frames: the simulated link delivers on frames only, and would round 100 up to eight."""


def _cpu_ms_a_second(server: Served, run) -> float:
    run(WARMUP_SECONDS)
    before, began = server.cpu_ms()[0], time.perf_counter()
    run(SECONDS)
    return (server.cpu_ms()[0] - before) / (time.perf_counter() - began)


class Counted(Bot):
    """Counts its frames. A machine that cannot run all the bots at full rate would flatter the server."""

    frames = 0

    def update(self, now: float) -> None:
        self.frames += 1
        super().update(now)


def own_clients(count: int, *words: object) -> tuple[float, float]:
    """The server's CPU, and the frames a second that the bots kept up."""
    with serving("--game", "minicraft", "--no-sexp", "--seed", 1, *words) as server:
        bots = [
            Counted(Join(f"P{n}"), catalog.find, server.address, style="sweep", rng=Random(n))
            for n in range(count)
        ]
        gather(bots)
        before = sum(bot.frames for bot in bots)
        used = _cpu_ms_a_second(server, lambda seconds: play(bots, seconds))
        for bot in bots:
            bot.leave()
    return used, (sum(bot.frames for bot in bots) - before) / count / (WARMUP_SECONDS + SECONDS)


def guests() -> float:
    port = free_port()
    with serving("--game", "minicraft", "--sexp-port", port, "--seed", 1) as server, ExitStack() as stack:
        callers = []
        for number in range(PLAYERS):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            stream.sendall(b"(REGISTER ((name student)))\n")
            stream.setblocking(False)
            callers.append((stream, Rambler(1, Random(number))))

        def run(seconds: float) -> None:
            began = time.perf_counter()
            for turn in range(round(seconds * ACTS_A_SECOND * PLAYERS)):
                time.sleep(max(0, began + turn / (ACTS_A_SECOND * PLAYERS) - time.perf_counter()))
                stream, rambler = callers[turn % PLAYERS]
                act = rambler.act(None)
                detail = {Verb.MOVE: word(act.direction), Verb.PLACE: word(act.material)}.get(act.verb, "")
                stream.sendall(f"({word(act.verb)} {detail})\n".encode())
                with suppress(BlockingIOError):
                    stream.recv(2**16)

        return _cpu_ms_a_second(server, run)


def bytes_a_second(others: int) -> float:
    """Sent to one who stands still in the top left tile, while the others ramble in the far half."""
    with Meadow(gold=True, audit=False) as meadow:
        ann = meadow.stand("Ann", 5, 5)
        for number in range(others):
            meadow.world.options["spawn_tile"] = number % 10, 5 + number // 10 % 5
            meadow.bot(style="sweep", wait=False)
            meadow.step()
        meadow.until(lambda: meadow.room.tick == 5 * TICK_HZ)
        before = ann.traffic.received_bytes
        meadow.run(5)
        return (ann.traffic.received_bytes - before) / 5


def frames_past_the_round_trip() -> float:
    """From the frame that reads the key to the frame whose scene holds the next tile: the worst of twenty."""
    with Meadow(audit=False) as meadow:
        ann, waits = meadow.stand("Ann", 99, 90, link=Conditions(lag_ms=LAG_MS)), []
        for act, left in [(RIGHT, 100), (LEFT, 80)] * 10:
            meadow.run(0.55)
            ann.press(act)
            meadow.until(lambda: not ann.pilot.ticks)
            began = meadow.now
            meadow.until(lambda left=left: ann.sees(Strip)[0].left == left)
            waits.append(meadow.now - began)
        return round((max(waits) - LAG_MS / 1000) * TICK_HZ, 3)


def measure() -> Iterator[Figure]:
    room = w1.run(seconds=SECONDS, warmup=WARMUP_SECONDS)["cpu_ms_per_room_s"]
    yield Figure("Minicraft: a W1 room's CPU a second, for comparison", room, "ms")
    ours, frames = own_clients(PLAYERS)
    yield Figure("Minicraft: the pace that the bots kept", frames, "fps", at_least=0.9 * TICK_HZ)
    for who, used in (("our clients", ours), ("s-expression clients", guests())):
        yield Figure(f"Minicraft: server CPU a second, {PLAYERS} players, {who}", used, "ms")
        yield Figure(f"Minicraft: the same in W1 rooms, {who}", used / room, "rooms", at_most=20)
    crowd, frames = own_clients(PLAYERS // 2, "--spawn-tile", "5,5")
    yield Figure(f"Minicraft: server CPU a second, {PLAYERS // 2} who start on one tile", crowd, "ms")
    yield Figure("Minicraft: the pace that those bots kept", frames, "fps", at_least=0.9 * TICK_HZ)
    alone, crowded = bytes_a_second(0), bytes_a_second(PLAYERS - 1)
    yield Figure("Minicraft: payload to a player alone in the world", alone, "B/s")
    yield Figure(f"Minicraft: with {PLAYERS - 1} on other tiles", crowded, "B/s", at_most=1.02 * alone)
    yield Figure(
        "Minicraft: a new tile shows after a round trip and",
        frames_past_the_round_trip(),
        "frames",
        at_most=2,
    )
