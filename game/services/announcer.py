"""Lets players on the local network find this server."""

import logging
import socket
from itertools import islice

from game.server.room_list import nameless_listing, public_listings
from game.server.service import Host, Service
from net.beacon import Beacon
from net.discovery import MOST_ROOMS, Responder, computer_name
from net.listing import Listing

REFRESH_SECONDS = 0.25

log = logging.getLogger(__name__)


class Announcer(Service):
    """Answers only where the server listens. A server that cannot be found still serves."""

    _beacon: Beacon | None = None
    _due = 0.0

    def start(self, server: Host) -> None:
        super().start(server)
        self._responder = Responder(server.options.port, computer_name())
        self._responder.rooms = self._rooms()
        try:
            if ":" in server.options.bind:
                raise ValueError("searches use IPv4")
            address = socket.gethostbyname(server.options.bind or "0.0.0.0")
            self._beacon = Beacon(self._responder, None if address == "0.0.0.0" else address)
        except (OSError, ValueError) as error:
            log.warning("searches of the local network will not find this server: %s", error)

    def tick(self, now: float) -> None:
        if now >= self._due:
            self._due = now + REFRESH_SECONDS
            self._responder.rooms = self._rooms()

    def close(self) -> None:
        if self._beacon:
            self._beacon.close()

    def _rooms(self) -> tuple[Listing, ...]:
        """With no room open, the one that the first player would open. A locked server names none."""
        server = self.server
        if server.draining:
            return ()
        rooms = () if server.options.password else public_listings(server.rooms.values())
        return tuple(islice(rooms, MOST_ROOMS)) or (nameless_listing(server.rooms, server.options),)
