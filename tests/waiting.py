"""Waiting in real time, for what another thread or process does."""

import time

PATIENCE_SECONDS = 60


def eventually(condition):
    """The condition's first true value."""
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.perf_counter() < deadline, "it did not happen in time"
        time.sleep(0.005)
    return value
