"""The sockets of the s-expression port."""

import errno
import logging
import socket
from collections.abc import Sequence
from functools import partial

from game.errors import Failure
from game.server.room import Room
from game.server.service import Host, Service, Visitor
from game.services.minicraft.arguments import SEXP_PORT
from game.services.minicraft.gateway import Gateway
from game.services.minicraft.guest_connection import GuestConnection
from net.address import Address, origin
from net.tcp import Received, Streams, listen

CONNECTIONS = 400  # More than there are seats, and fewer than select() takes on Windows.
_READ_BYTES = 4096
# The protocol has no heartbeat, and a machine that vanishes must not keep its seat.
_KEEP_ALIVE = socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1
# Left to itself the system would hold megabytes for a guest that has fallen behind.
_SEND_BUFFER = socket.SOL_SOCKET, socket.SO_SNDBUF, 2**15

log = logging.getLogger(__name__)


class SexpListener(Service):
    """It has no password, so it never opens on a server that has one, and faces the network only if asked."""

    address: Address | None = None

    def start(self, server: Host) -> None:
        super().start(server)
        self._gateway: Gateway | None = None
        options = server.options
        chosen = options.own.get("sexp_port")
        # Whoever hosts from the menu has not asked for it, and would never hear of it.
        if not options.own.get("sexp") or (chosen is None and options.with_parent):
            return
        if options.password:
            log.warning("the s-expression port stays shut: it has no password, and this server has one")
            return
        wanted = Address("127.0.0.1", SEXP_PORT) if chosen is None else Address(options.bind, chosen)
        try:
            listener = listen(*wanted)
        except OSError as error:
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
            trouble = (
                f"cannot open port {wanted.port} for s-expressions: {cause}; choose one with --sexp-port"
            )
            if chosen is not None:
                raise Failure(trouble) from None
            log.warning("%s", trouble)  # Nobody asked for that port, so it does not stop play.
            return
        self._streams: Streams[GuestConnection] = Streams(
            listener, CONNECTIONS, _READ_BYTES, [_KEEP_ALIVE, _SEND_BUFFER]
        )
        self.address = self._streams.address
        log.info("s-expression port: open on %s", self.address)

    def began(self, room: Room) -> None:
        if self.address:
            self._gateway = Gateway(room)

    def ended(self, room: Room) -> None:
        for guest in self._gateway.guests if self._gateway else ():
            self._streams.hang_up(guest)
        self._gateway = None

    def tick(self, now: float) -> None:
        gateway, counters = self._gateway, self.server.counters
        if gateway is None:
            return
        for event in self._streams.poll(lambda host, _: self._admit(gateway, origin(host), now)):
            data = event.data if isinstance(event, Received) else b""
            counters.bytes_in += len(data)
            event.link.receive(data, now)
        gone = gateway.tick(now)
        for guest in (*gateway.guests, *gone):
            if guest.unsent:
                sent = self._streams.send(guest, guest.unsent)
                counters.bytes_out += sent
                guest.sent(sent, now)
        for guest in gone:
            self._streams.hang_up(guest)

    def visitors(self) -> Sequence[Visitor]:
        gateway = self._gateway
        return (
            [
                Visitor(
                    guest.seat.player.name if guest.seat else "",
                    gateway.room,
                    "racket",
                    b"",
                    guest.origin,
                    partial(_remove, guest),
                )
                for guest in gateway.guests
            ]
            if gateway
            else ()
        )

    def close(self) -> None:
        if self.address:
            self._streams.close()

    def _admit(self, gateway: Gateway, origin: str, now: float) -> GuestConnection | None:
        return None if self.server.bans.find(b"", origin) else gateway.admit(origin, now)


def _remove(guest: GuestConnection, text: str) -> None:
    """The protocol carries no text, so only the log has it."""
    guest.actions.clear()
    guest.farewell = f"the operator wants it gone ({text})"
