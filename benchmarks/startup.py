"""Launch to the title screen against a bare arcade window, and the frames that follow.

Each launch is a fresh process on a virtual screen, timed from outside until its first frame is finished.
Each menu is opened in a process of its own, so that it is the first.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from benchmarks.figure import Figure
from tests.windows import Desktop

LAUNCHES = 7
VISITS = 3
FRAMES = 15
OPENING_MS = 50
PAGES = ("Single Player", "Host Game", "Join Game", "Replays", "High Scores", "Settings")

Frame = Sequence[float]
"""Milliseconds from the end of the frame before: by the clock, and of the main thread's CPU."""

# Tells the parent of the first frame for which `shown` holds, and ends.
FIRST_FRAME = """
import os, arcade
def flip(window, flip=arcade.Window.flip):
    flip(window)
    window.ctx.finish()
    if {shown}:
        print(flush=True)
        os._exit(0)
arcade.Window.flip = flip
"""
BARE = FIRST_FRAME.format(shown="True") + "arcade.Window(1280, 720, antialiasing=False).run()"
RUN_GAME = "from game.cli import main; main()"
TITLE = FIRST_FRAME.format(shown="window.current_view") + RUN_GAME
BOTS = FIRST_FRAME.format(shown="window.scenery.playing") + RUN_GAME


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, Desktop(folder) as desktop:
        runs = [[_launch(desktop, code) for code in (BARE, TITLE, BOTS)] for _ in range(LAUNCHES + 1)][1:]
        bare, title, bots = (statistics.median(times) for times in zip(*runs, strict=True))
        yield Figure("launch to a bare arcade window", bare, "s")
        yield Figure("launch to the title screen", title, "s")
        ratio = statistics.median(title / bare for bare, title, _ in runs)
        yield Figure("title screen / bare window", ratio, "x", at_most=2)
        yield Figure("launch to bots playing behind the title", bots, "s")
        visits = [(page, *_visit(desktop, page)) for _ in range(VISITS) for page in PAGES]
    loads = [loading for _, loading, _ in visits]
    yield from _medians("second frame", [frames[0] for frames in loads])
    yield from _medians(
        "longest later frame until the bots play", [_each(max, frames[1:]) for frames in loads]
    )
    yield from _medians(
        "usual frame until the bots play", [_each(statistics.median, frames) for frames in loads]
    )
    yield from _medians(
        "usual frame with the bots", [each for _, _, frames in visits for each in frames[:FRAMES]]
    )
    for name in PAGES:
        runs = [frames[FRAMES:] for page, _, frames in visits if page == name]
        yield from _medians(f"{name}: frame that opens it", [frames[0] for frames in runs], OPENING_MS)
        yield from _medians(f"{name}: usual frame", [each for frames in runs for each in frames[1:]])


def _visit(desktop: Desktop, page: str) -> list[list[Frame]]:
    """The frames after the first until the bots play, and those that follow."""
    return json.loads(desktop.run(sys.executable, "-m", __name__, page))


def _each(summary: Callable[[Sequence[float]], float], frames: list[Frame]) -> Frame:
    return [summary(times) for times in zip(*frames, strict=True)]


def _medians(name: str, frames: list[Frame], at_most: float | None = None) -> Iterator[Figure]:
    clock, cpu = _each(statistics.median, frames)
    yield Figure(f"{name}, by the clock", clock, "ms", at_most)
    yield Figure(f"{name}, main thread's CPU", cpu, "ms", at_most)


def _launch(desktop: Desktop, code: str) -> float:
    began = time.perf_counter()
    process = desktop.start([sys.executable, "-c", code], stdout=subprocess.PIPE)
    if not process.stdout.readline():
        raise RuntimeError("the program ended before its first frame")
    seconds = time.perf_counter() - began
    process.wait()
    return seconds


def _play(page: str) -> None:
    """Runs the game, opens a page once the bots play, and prints what each frame took."""
    import arcade

    from game.cli import main

    ends: list[tuple[float, float]] = []
    loading, flip = 0, arcade.Window.flip

    def flip_and_time(window) -> None:
        nonlocal loading
        flip(window)
        window.ctx.finish()
        ends.append((1000 * time.perf_counter(), 1000 * time.thread_time()))
        if not loading and window.scenery.playing:
            loading = len(ends) - 1
        if loading and len(ends) - 1 == loading + FRAMES:
            next(button for button in window.current_view.menu.widgets if button.text == page).action()
        if loading and len(ends) - 1 == loading + 2 * FRAMES + 1:
            frames = [(end[0] - start[0], end[1] - start[1]) for start, end in pairwise(ends)]
            print(json.dumps([frames[:loading], frames[loading:]]), flush=True)
            os._exit(0)

    arcade.Window.flip = flip_and_time
    main()


if __name__ == "__main__":
    _play(sys.argv.pop())
