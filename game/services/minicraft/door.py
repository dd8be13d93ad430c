"""The s-expression door's sockets."""

import errno
import logging
import socket

from game.errors import Failure
from game.server.room import Room
from game.server.service import Host, Service
from game.services.minicraft.arguments import SEXP_PORT
from game.services.minicraft.gateway import Gateway
from game.services.minicraft.guest_connection import GuestConnection, GuestState
from net.address import Address, origin
from net.limits import HANDSHAKES_AN_ADDRESS
from net.tcp import Received, Streams, listen

CONNECTIONS = 400  # More than there are seats, and fewer than select() takes on Windows.
UNSENT_BYTES = 2**20
_READ_BYTES = 4096
# The protocol has no heartbeat, and a machine that vanishes must not keep its seat.
_KEEP_ALIVE = socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1

log = logging.getLogger(__name__)


class SexpDoor(Service):
    """Opens only for the `server` command, and never on a server that has a password."""

    address: Address | None = None

    def start(self, server: Host) -> None:
        super().start(server)
        self._gateway: Gateway | None = None
        self._guests: list[GuestConnection] = []
        options = server.options
        if not options.own.get("sexp"):
            return
        if options.password:
            log.warning("the s-expression door stays shut: it has no password, and this server has one")
            return
        chosen = options.own.get("sexp_port")
        wanted = Address(options.bind, SEXP_PORT if chosen is None else chosen)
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
        self._streams: Streams[GuestConnection] = Streams(listener, CONNECTIONS, _READ_BYTES, [_KEEP_ALIVE])
        self.address = self._streams.address
        log.info("s-expression door: open on %s", self.address)

    def began(self, room: Room) -> None:
        if self.address:
            self._gateway = Gateway(room)

    def ended(self, room: Room) -> None:
        self._gateway = None
        while self._guests:
            self._streams.hang_up(self._guests.pop())

    def tick(self, now: float) -> None:
        if self._gateway is None:
            return
        for event in self._streams.poll(self._admit):
            data = event.data if isinstance(event, Received) else b""
            self.server.counters.bytes_in += len(data)
            event.link.receive(data, now)
        self._gateway.tick(now)
        for guest in [c for c in self._guests if c.unsent or c.state is GuestState.GONE]:
            self._write(guest)

    def close(self) -> None:
        if self.address:
            self._streams.close()

    def _admit(self, host: str, _: object) -> GuestConnection | None:
        assert self._gateway
        guest = GuestConnection(origin(host), self.server.now)
        waiting = sum(
            other.state is GuestState.NEW and other.origin == guest.origin for other in self._guests
        )
        if waiting >= HANDSHAKES_AN_ADDRESS:
            log.debug("s-expression door: too many connections to take one from %s", guest.origin)
            return None
        self._guests.append(guest)
        self._gateway.guests.append(guest)
        return guest

    def _write(self, guest: GuestConnection) -> None:
        sent = self._streams.send(guest, guest.unsent)
        del guest.unsent[:sent]
        self.server.counters.bytes_out += sent
        if guest.state is GuestState.GONE:
            self._streams.hang_up(guest)
            self._guests.remove(guest)
        elif len(guest.unsent) > UNSENT_BYTES:
            guest.actions.clear()
            guest.farewell = "it has stopped reading"
