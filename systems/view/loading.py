"""Loading that leaves the window its frames: a generator does it in short steps, and a thread the rest."""

import sys
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from typing import Any, TypeVar

Result = TypeVar("Result")

SECONDS_A_FRAME = 0.006
# Every call to OpenGL gives up Python's lock. By default a busy thread would keep it for 5 ms each time.
SWITCH_SECONDS = 0.00005

_worker = ThreadPoolExecutor(1, "loading")
_unfinished: set[Future[Any]] = set()


class Resume(Enum):
    """When a load can take its next step."""

    AT_ONCE = auto()
    NEXT_FRAME = auto()


Steps = Generator[Resume, None, Result]


def advance(steps: Steps[None]) -> bool:
    """Takes one frame's share of the steps, and returns whether they have all been taken."""
    deadline = time.perf_counter() + SECONDS_A_FRAME
    return all(resume is Resume.AT_ONCE and time.perf_counter() < deadline for resume in steps)


def in_background(work: Callable[[], Result]) -> Steps[Result]:
    """`yield from` this gives what `work` returns or raises. It must not touch OpenGL or a world."""
    future = _worker.submit(_giving_way, work)
    _unfinished.add(future)
    future.add_done_callback(_unfinished.discard)
    while not future.done():
        yield Resume.NEXT_FRAME
    return future.result()


def busy() -> bool:
    """Whether the thread has work. Only the caller's own thread gives it more."""
    return bool(_unfinished)


def _giving_way(work: Callable[[], Result]) -> Result:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)
