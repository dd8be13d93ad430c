"""The server's sockets: TCP and UDP on one port number."""

import errno
import selectors
import socket
from contextlib import suppress

from game.errors import Failure
from game.server.connection import Connection, ConnectionState
from game.server.core import Server
from net import limits
from net.address import Address, origin

_READ_BYTES = 16384
_BUFFER_BYTES = 4 * 2**20
_ACCEPTS_A_PUMP = 64
_LINGER_SECONDS = 2
_FREE_PORT_TRIES = 20
_SELECT_SOCKETS = 500  # All that select() takes on Windows.


def listen(host: str, port: int) -> socket.socket:
    """A TCP listener. No host means every address, IPv4 and IPv6."""
    both = not host and socket.has_dualstack_ipv6()
    wanted = socket.getaddrinfo(host or ("::" if both else "0.0.0.0"), port, type=socket.SOCK_STREAM)
    family, *_, address = min(wanted, key=lambda found: found[0])  # IPv4, where a name has both.
    return socket.create_server(address, family=family, backlog=limits.HANDSHAKES, dualstack_ipv6=both)


def _bind(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    tcp = listen(host, port)
    udp = socket.socket(tcp.family, socket.SOCK_DGRAM)
    try:
        if tcp.family == socket.AF_INET6:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, bool(host))
        udp.bind(tcp.getsockname())
    except OSError:
        tcp.close()
        udp.close()
        raise
    return tcp, udp


class Port:
    def __init__(self, host: str, port: int) -> None:
        """No host means every address, IPv4 and IPv6. Port 0 means any that is free for both."""
        for tries_left in reversed(range(1 if port else _FREE_PORT_TRIES)):
            try:
                self._listener, self._udp = _bind(host, port)
                break
            except (OSError, UnicodeError) as error:
                if getattr(error, "errno", None) != errno.EADDRINUSE:
                    raise Failure(f"cannot listen on {Address(host, port)}: {error}") from error
                if not tries_left:
                    raise Failure(f"port {port} is already in use; choose another with --port") from error
        self.address = Address(*self._listener.getsockname()[:2])
        self._listener.setblocking(False)
        self._udp.setblocking(False)
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            with suppress(OSError):  # The system's own limit serves too.
                self._udp.setsockopt(socket.SOL_SOCKET, buffer, _BUFFER_BYTES)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        limited = isinstance(self._selector, selectors.SelectSelector)
        self.capacity = _SELECT_SOCKETS if limited else 2 * limits.CONNECTIONS
        """The most sockets that are kept open, those that are being closed included."""
        self._sockets: dict[Connection, socket.socket] = {}
        self.lingering: dict[Connection, float] = {}
        """Closed by the server, and kept until the client has read why and hung up too."""

    def wait(self, seconds: float) -> None:
        """Sleeps, unless someone knocks or speaks over TCP."""
        self._selector.select(seconds)

    def read_streams(self, server: Server) -> None:
        for key, _ in self._selector.select(0):
            if key.fileobj is self._listener:
                self._accept(server)
                continue
            try:
                data = self._sockets[key.data].recv(_READ_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                data = b""
            server.counters.bytes_in += len(data)
            if data:
                server.receive(key.data, data)
            else:
                self._close(server, key.data)

    def read_datagrams(self, server: Server) -> None:
        """Bounded, so that a flood cannot hold up the tick."""
        receive, take, size, count = self._udp.recvfrom, server.datagram, 0, 0
        for _ in range(1024 + 16 * len(self._sockets)):
            try:
                data, address = receive(limits.DATAGRAM_BYTES + 1)
            except BlockingIOError:
                break
            except OSError:  # On Windows: an earlier datagram met a closed port, or this one is too long.
                continue
            size += len(data)
            count += 1
            take(data, address)
        server.counters.bytes_in += size
        server.counters.datagrams_in += count

    def flush(self, server: Server) -> None:
        send, size = self._udp.sendto, 0
        for data, address in server.datagrams:
            try:
                size += send(data, address)
            except OSError:  # As good as lost on the way.
                continue
        server.counters.bytes_out += size
        server.counters.datagrams_out += len(server.datagrams)
        server.datagrams.clear()

        pending = [connection for connection in server.pending if connection in self._sockets]
        server.pending.clear()
        for connection in pending:
            self._write(server, connection)
        for connection in [c for c, until in self.lingering.items() if until < server.now]:
            self._close(server, connection)

    def close(self) -> None:
        self._selector.close()
        for each in (self._listener, self._udp, *self._sockets.values()):
            each.close()

    def _accept(self, server: Server) -> None:
        for _ in range(_ACCEPTS_A_PUMP):
            try:
                stream, address = self._listener.accept()
                stream.setblocking(False)
                stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            except OSError:
                return
            if len(self._sockets) >= self.capacity:
                stream.close()
                continue
            connection = server.accept(origin(address[0]))
            self._sockets[connection] = stream
            self._selector.register(stream, selectors.EVENT_READ, connection)

    def _write(self, server: Server, connection: Connection) -> None:
        stream, unsent = self._sockets[connection], connection.unsent
        with suppress(OSError):  # A full buffer is tried again; a broken socket shows when it is read.
            sent = stream.send(unsent)
            del unsent[:sent]
            server.counters.bytes_out += sent
        if connection.state is ConnectionState.CLOSED:
            self.lingering.setdefault(connection, server.now + _LINGER_SECONDS)
        if len(unsent) > limits.SEND_QUEUE_BYTES:
            self._close(server, connection)
        elif unsent:
            server.pending.add(connection)
        elif connection.state is ConnectionState.CLOSED:
            with suppress(OSError):
                stream.shutdown(socket.SHUT_WR)

    def _close(self, server: Server, connection: Connection) -> None:
        stream = self._sockets.pop(connection)
        self._selector.unregister(stream)
        stream.close()
        self.lingering.pop(connection, None)
        server.hang_up(connection)
