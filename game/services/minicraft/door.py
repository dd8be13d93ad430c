"""The s-expression door's sockets."""

import errno
import logging
import socket

from game.errors import Failure
from game.server.room import Room
from game.server.service import Host, Service
from game.services.minicraft.arguments import SEXP_PORT
from game.services.minicraft.caller import Caller, CallerState
from game.services.minicraft.relay import Relay
from net.address import Address, origin
from net.limits import HANDSHAKES_AN_ADDRESS
from net.tcp import Received, Streams, listen

CALLERS = 400  # More than there are seats, and fewer than select() takes on Windows.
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
        self._relay: Relay | None = None
        self._callers: list[Caller] = []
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
        self._streams: Streams[Caller] = Streams(listener, CALLERS, _READ_BYTES, [_KEEP_ALIVE])
        self.address = self._streams.address
        log.info("s-expression door: open on %s", self.address)

    def began(self, room: Room) -> None:
        if self.address:
            self._relay = Relay(room)

    def ended(self, room: Room) -> None:
        self._relay = None
        while self._callers:
            self._streams.hang_up(self._callers.pop())

    def tick(self, now: float) -> None:
        if self._relay is None:
            return
        for event in self._streams.poll(self._admit):
            data = event.data if isinstance(event, Received) else b""
            self.server.counters.bytes_in += len(data)
            event.link.receive(data, now)
        self._relay.tick(now)
        for caller in [c for c in self._callers if c.unsent or c.state is CallerState.GONE]:
            self._write(caller)

    def close(self) -> None:
        if self.address:
            self._streams.close()

    def _admit(self, host: str, _: object) -> Caller | None:
        assert self._relay
        caller = Caller(origin(host), self.server.now)
        waiting = sum(
            other.state is CallerState.NEW and other.origin == caller.origin for other in self._callers
        )
        if waiting >= HANDSHAKES_AN_ADDRESS:
            log.debug("s-expression door: too many connections to take one from %s", caller.origin)
            return None
        self._callers.append(caller)
        self._relay.callers.append(caller)
        return caller

    def _write(self, caller: Caller) -> None:
        sent = self._streams.send(caller, caller.unsent)
        del caller.unsent[:sent]
        self.server.counters.bytes_out += sent
        if caller.state is CallerState.GONE:
            self._streams.hang_up(caller)
            self._callers.remove(caller)
        elif len(caller.unsent) > UNSENT_BYTES:
            caller.actions.clear()
            caller.farewell = "it has stopped reading"
