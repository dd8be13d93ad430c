"""What one save of Minicraft's world costs its background thread."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.figure import Figure
from game.services.minicraft.world_database import WorldDatabase
from systems.minicraft.terrain import new_world

RUNS = 30


def measure() -> Iterator[Figure]:
    world, by_clock, by_cpu = new_world(1), [], []
    with tempfile.TemporaryDirectory() as folder, closing(WorldDatabase(Path(folder))) as database:
        database.save(world)
        for points in range(RUNS):
            changed = replace(world, fortunes={"ann": points})
            began, cpu_began = time.perf_counter(), time.process_time()
            database.save(changed)
            by_clock.append(time.perf_counter() - began)
            by_cpu.append(time.process_time() - cpu_began)
        yield Figure("the file", database.path.stat().st_size / 2**10, "KiB")
    yield Figure("a save, by the clock", 1000 * statistics.median(by_clock), "ms")
    yield Figure("a save, CPU", 1000 * statistics.median(by_cpu), "ms")
