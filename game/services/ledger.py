"""Saves each finished round, off the tick: to the high scores, and then to the results file."""

import errno
import json
import logging
import os
from functools import partial
from pathlib import Path
from typing import Any

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.folders import data_folder
from game.server.room import Room
from game.server.service import Host, Service
from game.services.scores import HighScores, Results

BACKLOG_ROUNDS = 10_000

log = logging.getLogger(__name__)


class Ledger(Service):
    """A round that cannot be saved is tried again until the server stops, and is then put in the log."""

    def __init__(self, data: Path | None, results: Path | None) -> None:
        self._scores, self._results, self._chosen = (
            HighScores(data or data_folder()),
            results,
            data is not None,
        )
        self._writers: list[BackgroundWriter[Results]] = []

    @property
    def unsaved(self) -> int:
        return max((writer.waiting for writer in self._writers), default=0)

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
        self._writers.append(BackgroundWriter("high scores", self._scores.record))
        if self._results:
            self._writers.append(BackgroundWriter("results", partial(_append_line, self._results)))

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        for writer in self._writers:
            if writer.waiting < BACKLOG_ROUNDS:
                writer.put(result)
            else:
                _log_unsaved(result)

    def close(self) -> None:
        for result in max((writer.close() for writer in self._writers), key=len):
            _log_unsaved(result)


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
