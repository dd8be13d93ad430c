"""`server --directory`: shares rooms with other servers, and carries on alone while it cannot."""

import logging
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from game.errors import Failure
from game.server.room_list import public_listings
from game.server.service import Host, Service
from game.services.directory import Directory, Unreachable, Unusable
from net.listing import Listing
from net.messages import Redirect

RENEW_SECONDS = 0.5
ROUTE_SECONDS = 1.0
"""A room that the directory has not placed by then opens here."""

log = logging.getLogger(__name__)


class _Question(NamedTuple):
    room: str
    asked_at: float
    place: Future[Redirect | None]

    def answer(self, redirect: Redirect | None) -> None:
        with suppress(InvalidStateError):  # The worker and the tick race, and the first answer stands.
            self.place.set_result(redirect)


class DirectoryService(Service):
    """One worker thread does all the talking, so the tick never waits for the directory."""

    def __init__(self, directory: Directory) -> None:
        self.connected: bool | None = None
        """None until the first attempt."""
        self._directory = directory
        self._worker = ThreadPoolExecutor(1, "DirectoryService")
        self._elsewhere: Sequence[Listing] = ()
        self._due = 0.0
        self._unasked: deque[_Question] = deque()
        self._timed: deque[_Question] = deque()

    def gauge(self) -> tuple[str, str, float]:
        return "directory_up", "1 while the directory answers.", bool(self.connected)

    def start(self, server: Host) -> None:
        super().start(server)
        self._renew_soon()
        # Once it says that it listens, the others can send people here.
        if isinstance(error := self._renewal.result(), Unusable):
            raise Failure(str(error))

    def tick(self, now: float) -> None:
        while self._timed and now - self._timed[0].asked_at >= ROUTE_SECONDS:
            self._timed.popleft().answer(None)
        if now >= self._due and self._renewal.done():
            self._due = now + RENEW_SECONDS
            self._renew_soon()

    def route(self, room: str) -> "Future[Redirect | None] | None":
        if not self.connected:
            return None
        question = _Question(room, self.server.now, Future())
        self._unasked.append(question)
        self._timed.append(question)
        self._worker.submit(self._place)
        return question.place

    def listings(self) -> Sequence[Listing]:
        return self._elsewhere

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        if self.connected:
            with suppress(Unreachable):
                self._directory.leave()
        self._directory.close()

    def _renew_soon(self) -> None:
        server = self.server
        rooms = list(public_listings(server.rooms.values()))
        private = [room.name for room in server.rooms.values() if room.key]
        capacity = 0 if server.draining else server.options.max_rooms
        self._renewal = self._worker.submit(self._renew, rooms, capacity, private)

    def _renew(self, rooms: Sequence[Listing], capacity: int, private: Sequence[str]) -> Unreachable | None:
        try:
            self._elsewhere = self._directory.renew(rooms, capacity, private)
        except Unreachable as error:
            if self.connected is not None or not isinstance(error, Unusable):  # Else `start` says it.
                self._lose(error)
            return error
        if not self.connected:
            log.info("sharing rooms through the directory")
            self.connected = True
        return None

    def _place(self) -> None:
        """Asks for all that wait in one call, so that a crowd waits no longer than one person."""
        taken = [self._unasked.popleft() for _ in range(len(self._unasked))]
        questions = [question for question in taken if not question.place.done()]
        places: list[Redirect | None] = [None] * len(questions)
        if questions and self.connected:
            try:
                places = self._directory.place(*(question.room for question in questions))
            except Unreachable as error:
                self._lose(error)
        for question, place in zip(questions, places, strict=True):
            question.answer(place)

    def _lose(self, error: Unreachable) -> None:
        if self.connected is not False:
            log.warning("new rooms open on this server until the directory is back: %s", error)
        self.connected, self._elsewhere = False, ()
