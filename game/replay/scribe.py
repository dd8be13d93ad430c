"""Appends to files on a thread of its own, so that no tick or frame waits for the disk."""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import SimpleQueue

BACKLOG_BYTES = 16 * 2**20
CLOSING_SECONDS = 10

log = logging.getLogger(__name__)


class Scribe:
    """A file that cannot be written in full is given up at that point, so it never has a hole."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._given_up: set[Path] = set()
        self._queued_bytes = self._written_bytes = 0  # Each has one thread that writes it.
        self._thread = threading.Thread(target=self._work, name="Scribe", daemon=True)
        self._thread.start()

    def append(self, blocks: Sequence[tuple[Path, bytes]]) -> None:
        """Takes the blocks of many files at once, because waking the thread is most of the cost."""
        if self._queued_bytes - self._written_bytes > BACKLOG_BYTES:
            for path, _ in blocks:
                self._give_up(path, "the disk is too slow")
        elif blocks:
            self._queued_bytes += sum(len(data) for _, data in blocks)
            self.later(partial(self._write, blocks))

    def later(self, job: Callable[[], None]) -> None:
        """Runs a job after all that was asked for before."""
        self._jobs.put(job)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSING_SECONDS)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _write(self, blocks: Sequence[tuple[Path, bytes]]) -> None:
        for path, data in blocks:
            try:
                if path not in self._given_up:
                    with path.open("ab") as file:
                        file.write(data)
            except OSError as error:
                self._give_up(path, error.strerror)
            self._written_bytes += len(data)

    def _give_up(self, path: Path, cause: str | None) -> None:
        if path not in self._given_up:
            self._given_up.add(path)
            log.warning("stopped recording %s: %s", path, cause)
