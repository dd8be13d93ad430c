"""Writes on a thread of its own, so that no tick or frame waits for the disk."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from game.errors import Failure

RETRY_SECONDS = 1.0
STUCK_SECONDS = 10.0

T = TypeVar("T")
log = logging.getLogger(__name__)


class BackgroundWriter(Generic[T]):
    """Hands each item to `write`, in order. While that fails, the item stays first in line and is retried.

    `write` raises `Failure` to say why, and must then be safe to repeat. `what` names the items in the log.
    """

    def __init__(self, what: str, write: Callable[[T], None], remote: bool = False) -> None:
        self._what, self._write = what, write
        self._silence = f"the {'database' if remote else 'disk'} does not answer"
        self._waiting: deque[T] = deque()
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._failure = ""
        self._writing_since: float | None = None
        self._thread = threading.Thread(target=self._work, name=f"writer of {what}", daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> int:
        """How many items are not written yet, with the one that is under way."""
        return len(self._waiting)

    @property
    def trouble(self) -> str:
        """Why items are not getting to the disk; empty while they are."""
        return self._silence if self._stuck() else self._failure

    def put(self, item: T) -> None:
        self._waiting.append(item)
        self._arrived.set()

    def close(self) -> list[T]:
        """Tries once more, and waits for as long as the disk answers. Gives what was not written."""
        self._closing.set()
        self._arrived.set()
        while self._thread.is_alive() and not self._stuck():
            self._thread.join(STUCK_SECONDS / 10)
        return list(self._waiting.copy())

    def _stuck(self) -> bool:
        since = self._writing_since
        return since is not None and perf_counter() - since > STUCK_SECONDS

    def _work(self) -> None:
        closing = False
        while not closing:
            if self._failure:
                self._closing.wait(RETRY_SECONDS)
            else:
                self._arrived.wait()
            self._arrived.clear()
            closing = self._closing.is_set()
            self._note(self._write_waiting())

    def _write_waiting(self) -> str:
        """Gives the cause if a write fails."""
        try:
            while self._waiting:
                self._writing_since = perf_counter()
                self._write(self._waiting[0])
                self._waiting.popleft()
        except Failure as failure:
            return str(failure)
        except Exception as fault:  # The thread must live, or all that follows would be lost unnoticed.
            if repr(fault) != self._failure:
                log.exception("a fault in saving %s", self._what)
            return repr(fault)
        finally:
            self._writing_since = None
        return ""

    def _note(self, failure: str) -> None:
        if failure and failure != self._failure:
            log.error("%s; saving %s is tried again every second", failure, self._what)
        elif self._failure and not failure:
            log.info("saving %s works again", self._what)
        self._failure = failure
