"""What a room costs the server when its players do nothing, and what one of the server's own bots adds."""

from collections.abc import Iterator

from benchmarks.figure import Figure
from benchmarks.load import room_cpu_ms
from game.client.client import Client

ROOMS, BOTS = 10, 4


def measure() -> Iterator[Figure]:
    idle = room_cpu_ms(rooms=ROOMS, seats=5, client=Client)
    yield Figure("A round of ninjas with five who do nothing: server CPU", idle, "ms/s")
    with_bots = room_cpu_ms("--bots", BOTS, rooms=ROOMS // 2, seats=5 - BOTS, client=Client, players=5)
    yield Figure(
        "What each of four bots adds, in the place of one of those", (with_bots - idle) / BOTS, "ms/s"
    )
