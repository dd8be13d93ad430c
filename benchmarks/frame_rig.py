"""Times a game's frames in a real window. Each game calls `frame_figures` with its heaviest scene.

A frame is the client's update, the views and the net graph. Between frames, untimed, the server and the other
players take a tick, and 1,000 sprites are moved and drawn as the yardstick.
"""

import functools
import gc
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from time import perf_counter, process_time, thread_time

import arcade
import psutil
import pyglet

from benchmarks.figure import Figure
from game.client.session import Session
from game.screens.netgraph import NetGraph
from game.screens.window import Window
from net.limits import TICK_HZ
from systems.view import sound
from systems.view.show import Show
from systems.view.stage import Stage

YARDSTICK_SPRITES = 1000
ROUNDS, SETTLING_ROUNDS = 20, 5
SHORT_ROUND_FRAMES, SHORT_ROUND_STRIDE = 150, 30


@dataclass(frozen=True)
class Shot:
    """A round to film."""

    session: Session
    """What the window shows. Its scene is ready."""
    backstage: Callable[[], float]
    """Runs all else for a tick, and returns the time for the session's next update."""
    second: Session | None = None
    """The lower pane, in split screen."""


def watching(match, client, second=None) -> Shot:
    """The shot of a client or two of a `game.testing.Match`."""
    for filmed in filter(None, (client, second)):
        filmed.frozen = True

    def backstage() -> float:
        match.step()
        return match.now + 1 / TICK_HZ

    return Shot(client, backstage, second)


class Projector:
    """Does for one shot what the play screen does."""

    def __init__(self, window: Window, shot: Shot, views: Sequence[type] | None, graph: bool = True) -> None:
        self._window, self._sessions = window, list(filter(None, (shot.session, shot.second)))
        self.shows = [
            Show(
                views or session.scene.game.view(),
                session.scene,
                Stage(window, None, pane, len(self._sessions)),
            )
            for pane, session in enumerate(self._sessions)
        ]
        self._stage = Stage(window)
        self._graph = NetGraph(self._stage) if graph else None
        shot.session.traffic.watched = graph

    def update(self, now: float) -> None:
        for session, show in zip(self._sessions, self.shows, strict=True):
            session.update(now)
            show.update(1 / TICK_HZ)
        if self._graph:
            self._graph.update(1 / TICK_HZ, self._sessions[0].traffic, 1 / TICK_HZ)
        pyglet.clock.tick()
        pyglet.app.platform_event_loop.dispatch_posted_events()

    def draw(self) -> None:
        self._stage.use()
        self._window.clear()
        for show in self.shows:
            show.draw()
        if self._graph:
            self._stage.use()
            self._graph.draw()

    def close(self) -> None:
        for show in self.shows:
            show.close()
        sound.stop_loops()


@functools.cache
def _window() -> Window:
    """One for all benchmarks: views keep their textures and shaders for the life of the process."""
    window = Window((1280, 720))
    window.set_vsync(False)
    pyglet.clock.unschedule(window._dispatch_frame)  # The caller makes each frame.
    return window


@contextmanager
def quiet_window() -> Iterator[Window]:
    """The game's window. Sounds cost what they always do, but are too faint to hear."""
    window = _window()
    sound.set_volumes(master=1e-6)
    try:
        yield window
    finally:
        sound.music(None)


def _yardstick(window: Window) -> Callable[[], float]:
    rng, sprites, stage = random.Random(1), arcade.SpriteList(), Stage(window)
    for _ in range(YARDSTICK_SPRITES):
        sprite = arcade.SpriteSolidColor(4, 4, rng.uniform(200, 1080), rng.uniform(200, 520))
        sprite.velocity = rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1)
        sprites.append(sprite)

    def frame() -> float:
        stage.use()
        began = thread_time()
        sprites.update()
        sprites.draw()
        spent = thread_time() - began
        window.ctx.finish()
        return spent

    return frame


def _time_frames(
    window: Window, shot: Shot, views: Sequence[type] | None, count: int
) -> list[tuple[float, ...]]:
    """Each frame's seconds: CPU of the main thread and of all, by the clock, and CPU of the yardstick."""
    yardstick, projector, frames = _yardstick(window), Projector(window, shot, views), []
    projector.update(shot.backstage())
    projector.draw()  # The first frame is part of loading.
    window.flip()
    gc.collect()
    for _ in range(count):
        now = shot.backstage()
        window.dispatch_events()
        began, all_began, clock_began = thread_time(), process_time(), perf_counter()
        projector.update(now)
        projector.draw()
        spent = thread_time() - began
        window.flip()
        window.ctx.finish()
        frames.append((spent, process_time() - all_began, perf_counter() - clock_began, yardstick()))
    projector.close()
    return frames


def _short_round(window: Window, shot: Shot, views: Sequence[type] | None) -> None:
    projector = Projector(window, shot, views)
    for frame in range(SHORT_ROUND_FRAMES):
        projector.update(shot.backstage())
        if frame % SHORT_ROUND_STRIDE == 0:
            projector.draw()
            window.flip()
    projector.close()


def frame_figures(
    title: str,
    open_round: Callable[[], AbstractContextManager[Shot]],
    seconds: float = 12,
    views: Sequence[type] | None = None,
    most_yardsticks: float = 2.5,
) -> Iterator[Figure]:
    """Films `seconds` of one round for the times, then the start of twenty more for the memory."""
    with quiet_window() as window:
        with open_round() as shot:
            main, whole, clock, sprites = zip(
                *_time_frames(window, shot, views, round(seconds * TICK_HZ)), strict=True
            )
        yardstick, p99 = statistics.median(sprites), statistics.quantiles(main, n=100)[-1]
        yield Figure(
            f"{title}: 1,000 sprites moved and drawn (the yardstick), median", 1000 * yardstick, "ms"
        )
        yield Figure(f"{title}: main thread's CPU a frame, median", 1000 * statistics.median(main), "ms")
        yield Figure(f"{title}: main thread's CPU a frame, p99", 1000 * p99, "ms")
        yield Figure(f"{title}: p99 over the yardstick", p99 / yardstick, "×", at_most=most_yardsticks)
        yield Figure(
            f"{title}: worst frame, first uses included", 1000 * max(main), "ms", at_most=1000 / TICK_HZ
        )
        yield Figure(
            f"{title}: frames a second of CPU, all threads", 1 / statistics.mean(whole), "fps", at_least=30
        )
        yield Figure(f"{title}: frames a second by the clock", 1 / statistics.mean(clock), "fps", at_least=30)
        yield Figure(
            f"{title}: a frame by the clock, p99", 1000 * statistics.quantiles(clock, n=100)[-1], "ms"
        )

        resident = []
        for _ in range(ROUNDS):
            with open_round() as shot:
                _short_round(window, shot, views)
            gc.collect()
            window.ctx.gc()
            resident.append(psutil.Process().memory_info().rss / 2**20)
        growth = resident[-1] - resident[SETTLING_ROUNDS - 1]
        yield Figure(
            f"{title}: memory gained from round {SETTLING_ROUNDS} to {ROUNDS}", growth, "MiB", at_most=4
        )
