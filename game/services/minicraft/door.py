"""The s-expression door's sockets."""

import errno
import logging
import selectors
import socket
from contextlib import suppress

from game.errors import Failure
from game.server.port import listen
from game.server.room import Room
from game.server.service import Host, Service
from game.services.minicraft.arguments import SEXP_PORT
from game.services.minicraft.caller import Caller, CallerState
from game.services.minicraft.relay import Relay
from net.address import Address, origin
from net.limits import HANDSHAKES_AN_ADDRESS

CALLERS = 400  # More than there are seats, and fewer than select() takes on Windows.
UNSENT_BYTES = 2**20
_READ_BYTES = 4096
_ACCEPTS_A_TICK = 16

log = logging.getLogger(__name__)


class SexpDoor(Service):
    """Opens only for the `server` command, and never on a server that has a password."""

    address: Address | None = None

    def start(self, server: Host) -> None:
        super().start(server)
        self._relay: Relay | None = None
        self._streams: dict[Caller, socket.socket] = {}
        options = server.options
        if not options.own.get("sexp"):
            return
        if options.password:
            log.warning("the s-expression door stays shut: it has no password, and this server has one")
            return
        chosen = options.own.get("sexp_port")
        wanted = Address(options.bind, SEXP_PORT if chosen is None else chosen)
        try:
            self._listener = listen(*wanted)
        except OSError as error:
            cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
            trouble = (
                f"cannot open port {wanted.port} for s-expressions: {cause}; choose one with --sexp-port"
            )
            if chosen is not None:
                raise Failure(trouble) from None
            log.warning("%s", trouble)  # Nobody asked for that port, so it does not stop play.
            return
        self._listener.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self.address = Address(*self._listener.getsockname()[:2])
        log.info("s-expression door: open on %s", self.address)

    def began(self, room: Room) -> None:
        if self.address:
            self._relay = Relay(room)

    def ended(self, room: Room) -> None:
        self._relay = None
        for caller in list(self._streams):
            self._hang_up(caller)

    def tick(self, now: float) -> None:
        if self._relay is None:
            return
        for key, _ in self._selector.select(0):
            if key.data is None:
                self._accept(self._relay, now)
            else:
                self._read(key.data, now)
        self._relay.tick(now)
        for caller in [c for c in self._streams if c.unsent or c.state is CallerState.GONE]:
            self._write(caller)

    def close(self) -> None:
        if self.address:
            self._selector.close()
            self._listener.close()

    def _accept(self, relay: Relay, now: float) -> None:
        for _ in range(_ACCEPTS_A_TICK):
            try:
                stream, address = self._listener.accept()
                stream.setblocking(False)
                stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                # The protocol has no heartbeat, and a machine that vanishes must not keep its seat.
                stream.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            except OSError:
                return
            caller = Caller(origin(address[0]), now)
            waiting = sum(
                other.state is CallerState.NEW and other.origin == caller.origin for other in self._streams
            )
            if len(self._streams) >= CALLERS or waiting >= HANDSHAKES_AN_ADDRESS:
                log.debug("s-expression door: too many connections to take one from %s", caller.origin)
                stream.close()
                continue
            self._streams[caller] = stream
            self._selector.register(stream, selectors.EVENT_READ, caller)
            relay.callers.append(caller)

    def _read(self, caller: Caller, now: float) -> None:
        try:
            data = self._streams[caller].recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.server.counters.bytes_in += len(data)
        caller.receive(data, now)

    def _write(self, caller: Caller) -> None:
        with suppress(OSError):  # A full buffer is tried again; a broken socket shows when it is read.
            sent = self._streams[caller].send(caller.unsent)
            del caller.unsent[:sent]
            self.server.counters.bytes_out += sent
        if caller.state is CallerState.GONE:
            self._hang_up(caller)
        elif len(caller.unsent) > UNSENT_BYTES:
            caller.actions.clear()
            caller.farewell = "it has stopped reading"

    def _hang_up(self, caller: Caller) -> None:
        stream = self._streams.pop(caller)
        self._selector.unregister(stream)
        stream.close()
