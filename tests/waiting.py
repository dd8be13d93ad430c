"""Waiting in real time, for what another thread or process does."""

import time

PATIENCE_SECONDS = 60


def eventually(condition):
    """The condition's first true value."""
    deadline, nap = time.perf_counter() + PATIENCE_SECONDS, 0.0001
    while not (value := condition()):
        assert time.perf_counter() < deadline, "it did not happen in time"
        time.sleep(nap := min(2 * nap, 0.005))
    return value
