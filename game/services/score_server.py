"""Lets clients read a server's high scores."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import astuple
from functools import partial

from game.background_writer import BackgroundWriter
from game.errors import Failure
from game.server.service import Service
from game.services.boards import Board
from game.services.scores import HighScores
from net.messages import DOWN, Farewell, Reason
from net.scores import BOARDS, PLACES, BoardName, Place, Scores

FRESH_SECONDS = 1
"""All who ask for one board within so long get the same answer."""
WAIT_SECONDS = 3
WAITING_READS = 32
_UNREADABLE = DOWN.frame(Farewell(Reason.BUSY, "The server cannot read its high scores just now."))

log = logging.getLogger(__name__)


class ScoreServer(Service):
    """Answers are read and encoded off the tick, on a thread that starts with the first."""

    def __init__(self, scores: HighScores) -> None:
        self._scores = scores
        self._reader: BackgroundWriter[Callable[[], None]] | None = None
        self._latest: dict[BoardName, tuple[float, Future[bytes]]] = {}
        """The oldest first."""

    def scores(self, board: BoardName) -> "Future[bytes]":
        now = self.server.now
        if (known := self._latest.get(board)) and not (known[1].done() and now >= known[0] + FRESH_SECONDS):
            return known[1]
        self._reader = self._reader or BackgroundWriter("answers about high scores", lambda read: read())
        answer: Future[bytes] = Future()
        if self._reader.waiting >= WAITING_READS:
            answer.set_result(_UNREADABLE)
        else:
            self._latest.pop(board, None)
            self._latest[board] = now, answer
            self._reader.put(partial(self._answer, board, answer))
        return answer

    def tick(self, now: float) -> None:
        while self._latest:
            board, (asked_at, answer) = next(iter(self._latest.items()))
            if now < asked_at + WAIT_SECONDS:
                return
            del self._latest[board]
            _settle(answer, _UNREADABLE)

    def close(self) -> None:
        if self._reader and not self._reader.waiting:  # Nobody is left to read an answer that is late.
            self._reader.close()
        self._scores.close()

    def _answer(self, board: BoardName, answer: "Future[bytes]") -> None:
        try:
            if not answer.done():
                _settle(answer, DOWN.frame(self._read(board)))
        except Exception as error:
            log.debug("high scores were asked for: %s", error, exc_info=not isinstance(error, Failure))
            _settle(answer, _UNREADABLE)

    def _read(self, board: BoardName) -> Scores:
        if not board.game:
            return Scores(tuple(BoardName(*astuple(each)) for each in self._scores.boards()[:BOARDS]), ())
        entries = self._scores.top(Board(*astuple(board)), PLACES)
        return Scores((), tuple(Place(each.name, each.value, int(each.when)) for each in entries))


def _settle(answer: "Future[bytes]", frame: bytes) -> None:
    with suppress(InvalidStateError):  # The other thread was first.
        answer.set_result(frame)
