"""Saves each finished round, off the tick: to the high scores, and then to the results file."""

import errno
import json
import logging
import os
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.folders import data_folder
from game.server.room import Room
from game.server.service import Host, Service
from game.services.scores import HighScores, Results

RETRY_SECONDS = 2.0
CLOSING_SECONDS = 10
BACKLOG_ROUNDS = 10_000

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Book:
    """One place where rounds are saved, and those that still wait for it."""

    write: Callable[[Results], None]
    waiting: deque[Results] = field(default_factory=deque)
    trouble: str = ""

    def save(self, count: int) -> None:
        """Saves the oldest rounds. One that cannot be saved stays first in line."""
        trouble = ""
        try:
            for _ in range(count):
                self.write(self.waiting[0])
                self.waiting.popleft()
        except Failure as failure:
            trouble = str(failure)
        if trouble and trouble != self.trouble:
            log.error("%s; finished rounds are kept in memory until that is put right", trouble)
        elif self.trouble and not trouble:
            log.info("saving rounds works again")
        self.trouble = trouble


class Ledger(Service):
    """A round that cannot be saved is tried again until the server stops, and is then put in the log."""

    def __init__(self, data: Path | None, results: Path | None) -> None:
        self._scores, self._results, self._chosen = (
            HighScores(data or data_folder()),
            results,
            data is not None,
        )
        self._books = [Book(self._scores.record)]
        if results:
            self._books.append(Book(partial(_append_line, results)))
        self._wake = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._work, name="Ledger", daemon=True)

    @property
    def unsaved(self) -> int:
        return max(len(book.waiting) for book in self._books)

    def gauge(self) -> tuple[str, str, float]:
        return "unsaved_rounds", "Finished rounds that wait for the disk.", self.unsaved

    def start(self, server: Host) -> None:
        super().start(server)
        if self._results:
            _append(self._results, b"")
        try:
            self._scores.prepare()
        except Failure as failure:
            if self._chosen:
                raise
            log.warning("%s", failure)  # Nobody asked for that folder, so it does not stop play.
        self._thread.start()

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        for book in self._books:
            if len(book.waiting) < BACKLOG_ROUNDS:
                book.waiting.append(result)
            else:
                _log_unsaved(result)
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(CLOSING_SECONDS)
        for result in max((book.waiting.copy() for book in self._books), key=len):
            _log_unsaved(result)

    def _work(self) -> None:
        closing = False
        while not closing:
            self._wake.wait(RETRY_SECONDS if self.unsaved else None)
            self._wake.clear()
            closing = self._closing
            self._save_waiting()

    def _save_waiting(self) -> None:
        """Scores first, so that a line in the results file means that they are safe."""
        due = [len(book.waiting) for book in reversed(self._books)]
        for book in self._books:
            book.save(due.pop())


def _log_unsaved(result: Results) -> None:
    log.error("this round was not saved: %s", json.dumps(result))


def _append_line(path: Path, result: Results) -> None:
    _append(path, json.dumps(result).encode() + b"\n")


def _append(path: Path, line: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab", buffering=0) as file:
            written = file.write(line)
            if written < len(line):  # Half a line would spoil the next one too.
                file.truncate(file.tell() - written)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    except OSError as error:
        raise Failure(f"cannot write results to {path}: {error.strerror}") from None
