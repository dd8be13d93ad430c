"""A server inside the client's process: for playing alone, and for the title screen's bots."""

import logging
from collections.abc import Sequence

from game.client.client import Client
from game.client.session import Ending
from game.errors import Failure
from game.server.core import Server
from game.server.memory import MemoryLink
from game.server.options import Options
from game.server.service import Service
from net.limits import TICK_HZ
from net.messages import Join

log = logging.getLogger(__name__)
_LONGEST_FRAME_SECONDS = 0.25


class LocalServer:
    """The real server, with no sockets. Its time stands still while it is `paused` or the window stalls."""

    def __init__(self, options: Options, services: Sequence[Service] = ()) -> None:
        self.server = Server(options, services)
        self.paused = False
        self.seconds = 0.0
        self._read_at: float | None = None
        self._clients: set[LocalClient] = set()
        try:
            self.server.start()
        except BaseException:
            self.server.stop()
            raise

    def join(self, join: Join, predict: bool | None = False) -> "LocalClient":
        """The server stops when the last of these has left."""
        client = LocalClient(self, join, predict)
        self._clients.add(client)
        return client

    def advance(self, now: float) -> None:
        if self._read_at is not None and not self.paused:
            self.seconds += min(max(0.0, now - self._read_at), _LONGEST_FRAME_SECONDS)
        self._read_at = now
        while self.server.counters.ticks < int(self.seconds * TICK_HZ):
            self.server.now = self.seconds
            self.server.step()

    def part(self, client: "LocalClient") -> None:
        self._clients.discard(client)
        if not self._clients:
            try:
                self.server.stop()
            except Failure as failure:  # Play that could not be saved must not take the window with it.
                log.error("%s", failure)
                client.ending = Ending(str(failure))


class LocalClient(Client):
    def __init__(self, local: LocalServer, join: Join, predict: bool | None) -> None:
        super().__init__(
            join,
            local.server.options.find_game,
            dial=lambda _: MemoryLink(local.server),
            predict=predict,
            in_process=True,
        )
        self.local, self.notice = local, ""

    def update(self, now: float) -> None:
        self.local.advance(now)
        super().update(self.local.seconds)

    def leave(self) -> None:
        super().leave()
        self.local.part(self)
