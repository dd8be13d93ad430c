"""`server --directory`: shares rooms with other servers, and carries on alone while it cannot."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from game.server.service import Host, Service
from game.services.directory import Directory, Unreachable
from net.address import Address
from net.messages import Listing

RENEW_SECONDS = 0.5

log = logging.getLogger(__name__)


class DirectoryService(Service):
    """One worker thread does all the talking, so the tick never waits for the directory."""

    def __init__(self, directory: Directory) -> None:
        self.connected: bool | None = None
        """None until the first attempt."""
        self._directory = directory
        self._worker = ThreadPoolExecutor(1, "DirectoryService")
        self._elsewhere: Sequence[Listing] = ()
        self._due = 0.0

    def gauge(self) -> tuple[str, str, float]:
        return "directory_up", "1 while the directory answers.", bool(self.connected)

    def start(self, server: Host) -> None:
        super().start(server)
        self._renew_soon()
        self._renewal.result()  # Once it says that it listens, the others can send people here.

    def tick(self, now: float) -> None:
        if now >= self._due and self._renewal.done():
            self._due = now + RENEW_SECONDS
            self._renew_soon()

    def route(self, room: str) -> "Future[Address | None] | None":
        return self._worker.submit(self._place, room) if self.connected else None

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
        rooms = [room.listing() for room in server.rooms.values()]
        capacity = 0 if server.draining else server.options.max_rooms
        self._renewal = self._worker.submit(self._renew, rooms, capacity)

    def _renew(self, rooms: Sequence[Listing], capacity: int) -> None:
        try:
            self._elsewhere = self._directory.renew(rooms, capacity)
        except Unreachable as error:
            self._lose(error)
            return
        if not self.connected:
            log.info("sharing rooms through the directory")
            self.connected = True

    def _place(self, room: str) -> Address | None:
        try:
            # Joins that queued up behind a failure must not each wait for a timeout of their own.
            return self._directory.place(room) if self.connected else None
        except Unreachable as error:
            self._lose(error)
            return None

    def _lose(self, error: Unreachable) -> None:
        if self.connected is not False:
            log.warning("new rooms open on this server until the directory is back: %s", error)
        self.connected, self._elsewhere = False, ()
