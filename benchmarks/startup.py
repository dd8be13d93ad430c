"""Launch to the title screen against a bare arcade window, and what the menus cost.

Each launch is a fresh process on a virtual screen, timed from outside until its first frame is finished.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.windows import Desktop

LAUNCHES = 7
FRAMES = 60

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
        pages = json.loads(desktop.run(sys.executable, "-m", __name__))
    for name, (opening_ms, frame_ms) in pages.items():
        yield Figure(f"{name}: CPU to open it for the first time", opening_ms, "ms")
        yield Figure(f"{name}: CPU a frame, without the game behind it", frame_ms, "ms")


def _launch(desktop: Desktop, code: str) -> float:
    began = time.perf_counter()
    process = desktop.start([sys.executable, "-c", code], stdout=subprocess.PIPE)
    if not process.stdout.readline():
        raise RuntimeError("the program ended before its first frame")
    seconds = time.perf_counter() - began
    process.wait()
    return seconds


def _time_pages() -> dict[str, tuple[float, float]]:
    from game.screens.title import PAGES, Title, page_named
    from game.screens.window import Window

    window, times = Window(), {}
    title = Title(window)
    for name in PAGES:
        began = time.thread_time()
        page = page_named(name)(window, lambda: title)
        page.on_draw()
        opened = time.thread_time()
        for _ in range(FRAMES):
            page.panel.on_update(1 / 60)
            page.on_update(1 / 60)
            page.on_draw()
        times[name] = (1000 * (opened - began), 1000 * (time.thread_time() - opened) / FRAMES)
        window.ctx.finish()
    return times


if __name__ == "__main__":
    print(json.dumps(_time_pages()))
