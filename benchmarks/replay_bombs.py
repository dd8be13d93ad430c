"""What it costs to refuse a replay that asks for far too much: the CPU and memory of `replay --json`."""

import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from components.space import Position, Velocity
from game.catalog.fruit import NINJAS
from game.replay.file import Header, Kind, ReplayWriter
from game.replay.layouts import described
from systems.engine.plan import plan_for

SCHEMA = plan_for(NINJAS).schema
DELETION = SCHEMA.encode(9, None)
EMPTY = {"type": "Struct", "fields": []}
BITS = {"type": "BitStruct", "fields": [[f"b{n}", {"type": "Flag"}] for n in range(256)]}
MEASURED = """
import resource, sys
from game.cli import main
try:
    main()
finally:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    print(usage.ru_utime + usage.ru_stime, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def block(frames: Iterable[tuple[int, int, bytes]]) -> bytes:
    """As `ReplayWriter` makes one, but without its limits."""
    data = b"".join(struct.pack("<BII", kind, tick, len(data)) + data for kind, tick, data in frames)
    head = struct.pack("<II", len(data), zlib.crc32(data))
    return head + struct.pack("<I", zlib.crc32(head)) + data


def replay(whole: bytes = b"", deltas: Iterable[tuple[int, bytes]] = (), components: Any = None) -> bytes:
    header = ReplayWriter(Header("fruit", "ninjas", "main", "", 5, components or described(SCHEMA)), 0).take()
    return header + block([(Kind.WHOLE, 0, whole), *((Kind.DELTA, tick, data) for tick, data in deltas)])


def fliers(first: int, count: int) -> bytes:
    parts = Position(1, 1), Velocity(1, 1)
    return b"".join(SCHEMA.encode(n, type(part), part) for n in range(first, first + count) for part in parts)


BOMBS: dict[str, tuple[Callable[[], bytes], str]] = {
    "one frame of 24 MB": (lambda: replay(DELETION * 12_000_000), "larger than any"),
    "one frame of 2 MB": (lambda: replay(DELETION * 1_000_000), "larger than any"),
    "a million tiny blocks": (lambda: replay() + block([(99, 0, b"")]) * 10**6, "more than 100,000 blocks"),
    "a million tiny frames": (lambda: replay() + block([(99, 0, b"")] * 10**6), "more than 500,000 frames"),
    "a flood of records with no key frame": (
        lambda: replay(deltas=[(tick, DELETION * 250_000) for tick in range(1, 30)]),
        "far more than any round",
    ),
    "seven values in each byte": (
        lambda: replay(b"\x7f" * 500_000, components=[["Gone", EMPTY]]),
        "far more than any round",
    ),
    "eight fields in each byte": (
        lambda: replay((b"\x01" + bytes(32)) * 15_000, components=[["Gone", BITS]]),
        "far more than any round",
    ),
    "entities without end": (
        lambda: replay(deltas=[(n + 1, fliers(10 + 5000 * n, 5000)) for n in range(20)]),
        "more than 20,000 entities",
    ),
    "a crowd that flies for a week": (
        lambda: replay(fliers(10, 5000), [(600 * n, b"") for n in range(1, 60_000)]),
        "far more than any round",
    ),
}
"""How each is made, and what its refusal says."""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "bomb.replay"
        for name, (make, cause) in BOMBS.items():
            path.write_bytes(make())
            command = [sys.executable, "-c", MEASURED, "replay", str(path), "--json"]
            refusal = subprocess.run(command, capture_output=True, text=True)
            assert refusal.returncode == 1 and cause in refusal.stderr, refusal.stderr
            seconds, kib = map(float, refusal.stdout.split())
            yield Figure(f"{name}: CPU", seconds, "s")
            yield Figure(f"{name}: memory", kib / 1024, "MiB")
