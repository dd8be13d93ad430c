"""How soon the Join screen's browser lists games, on loopback."""

import os
import socket
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from unittest import mock

from benchmarks.figure import Figure
from benchmarks.load import serving
from net.browser import Browser
from net.discovery import PORT_VARIABLE
from net.interfaces import PIN_VARIABLE

RUNS = 9
_PATIENCE_SECONDS = 10


def ms_until_listed(browser: Browser, count: int, began: float) -> float:
    while len(browser.games()) < count and time.perf_counter() < began + _PATIENCE_SECONDS:
        time.sleep(0.0005)
    return (time.perf_counter() - began) * 1000


def ms_from_opening(count: int) -> float:
    began = time.perf_counter()
    with Browser() as browser:
        return ms_until_listed(browser, count, began)


def measure() -> Iterator[Figure]:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        private = {PIN_VARIABLE: "127.0.0.1", PORT_VARIABLE: str(probe.getsockname()[1])}
    with mock.patch.dict(os.environ, private), ExitStack() as servers, Browser() as open_screen:
        waits = []
        for count in range(1, 11):
            servers.enter_context(serving(announce=True))
            waits.append(ms_until_listed(open_screen, count, time.perf_counter()))
            if count in (1, 10):
                opening = statistics.median(ms_from_opening(count) for _ in range(RUNS))
                yield Figure(
                    f"from opening the list until all of {count} are in it", opening, "ms", at_most=1000
                )
        yield Figure(
            "from a server's start until an open list has it, worst of 10", max(waits), "ms", at_most=1000
        )
