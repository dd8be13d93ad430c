"""What recording costs a server, and how quickly replays open, list and seek."""

import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.figure import Figure
from benchmarks.frame_rig import quiet_window
from benchmarks.load import gather, play, serving
from benchmarks.w1 import SEATS, LightPlayer
from benchmarks.w1_game import W1
from game import catalog
from game.replay.library import saved_replays
from game.replay.session import ReplaySession
from game.screens.pane import Pane
from game.services.room_recorder import RoomRecorder
from game.testing import Match
from net.limits import TICK_HZ

ROOMS = 10
SEEKS = 200
SEEKS_IN_A_WINDOW = 50
TEN_FRAMES_MS = 10 * 1000 / TICK_HZ


def added_by_recording(folder: Path, seconds: float = 10) -> float:
    """In per cent. Both servers run at once, so that whatever else the machine does falls on both."""
    w1 = {"module": "benchmarks.w1_game"}
    with (
        serving("--players", SEATS, **w1) as plain,
        serving("--players", SEATS, "--record", folder, **w1) as taped,
    ):
        players = [
            LightPlayer(index, f"load-{index % ROOMS}", server.address, Counter())
            for index in range(ROOMS * SEATS)
            for server in (plain, taped)
        ]
        gather(players)
        play(players, 3)
        before = plain.cpu_ms()[0], taped.cpu_ms()[0]
        play(players, seconds)
        share = (taped.cpu_ms()[0] - before[1]) / (plain.cpu_ms()[0] - before[0])
        for player in players:
            player.leave()
    return 100 * (share - 1)


def recorded(folder: Path, minutes: int) -> Path:
    """Five bots' round, played in virtual time."""
    with Match(
        W1, services=[RoomRecorder(folder)], audit=False, seconds=60 * minutes, bots=4, rounds=1
    ) as match:
        match.bot()
        match.until(lambda: match.server.done, 60 * minutes + 60)
    [path] = folder.iterdir()
    return path


def viewing(path: Path, size: str) -> Iterator[Figure]:
    began = time.process_time()
    session, rng, seeks = ReplaySession(path, catalog.find), Random(1), []
    yield Figure(f"{size}: opening", (time.process_time() - began) * 1000, "ms")
    for _ in range(SEEKS):
        began = time.process_time()
        session.seek(rng.uniform(0, session.length))
        seeks.append((time.process_time() - began) * 1000)
    session.leave()
    yield Figure(f"{size}: a seek, median", statistics.median(seeks), "ms")
    yield Figure(f"{size}: a seek, worst of {SEEKS}", max(seeks), "ms", at_most=TEN_FRAMES_MS)
    yield Figure(f"{size}: the file", path.stat().st_size / 2**10, "KiB")


def seek_until_drawn(path: Path) -> Figure:
    """By the clock, in a window: the seek, new views, and the first picture."""
    with quiet_window() as window:
        session, rng, seeks = ReplaySession(path, catalog.find), Random(1), []
        pane = Pane(window, session)
        for _ in range(1 + SEEKS_IN_A_WINDOW):
            began = time.perf_counter()
            session.seek(rng.uniform(0, session.length))
            pane.update()
            pane.draw()
            window.ctx.finish()
            seeks.append((time.perf_counter() - began) * 1000)
        pane.close()
        session.leave()
    name = f"ten minutes: a seek until it is drawn, worst of {SEEKS_IN_A_WINDOW}"
    return Figure(name, max(seeks[1:]), "ms", at_most=TEN_FRAMES_MS)  # The first one opens the viewer.


def listing(path: Path, count: int) -> Figure:
    for number in range(1, count):
        shutil.copy(path, path.with_stem(str(number)))
    began = time.process_time()
    found = saved_replays(path.parent)
    return Figure(f"listing {len(found)} one-minute replays", (time.process_time() - began) * 1000, "ms")


def measure() -> Iterator[Figure]:
    catalog.register(W1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short = recorded(folder / "short", 1)
        yield from viewing(short, "one minute")
        long = recorded(folder / "long", 10)
        yield from viewing(long, "ten minutes")
        yield from (listing(short, count) for count in (20, 200))
        added = statistics.median(added_by_recording(folder / "load") for _ in range(3))
        yield Figure(f"CPU that recording adds to {ROOMS} W1 rooms, median of 3", added, "%", at_most=10)
        yield seek_until_drawn(long)
