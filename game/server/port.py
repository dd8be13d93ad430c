"""The server's sockets: TCP and UDP on one port number."""

import errno
import socket
from functools import partial
from typing import Any

from game.errors import Failure
from game.server.connection import Connection, ConnectionState
from game.server.core import Server
from net import limits
from net.address import Address, origin
from net.tcp import Received, Streams, listen
from net.udp import UdpPort

_READ_BYTES = 16384
_LINGER_SECONDS = 2
_FREE_PORT_TRIES = 20


def _bind(host: str, port: int) -> tuple[socket.socket, UdpPort]:
    tcp = listen(host, port)
    try:
        return tcp, UdpPort(tcp.family, tcp.getsockname(), dual_stack=not host)
    except OSError:
        tcp.close()
        raise


class Port:
    def __init__(self, host: str, port: int) -> None:
        """No host means every address, IPv4 and IPv6. Port 0 means any that is free for both."""
        for tries_left in reversed(range(1 if port else _FREE_PORT_TRIES)):
            try:
                listener, self._udp = _bind(host, port)
                break
            except (OSError, UnicodeError) as error:
                if getattr(error, "errno", None) != errno.EADDRINUSE:
                    raise Failure(f"cannot listen on {Address(host, port)}: {error}") from error
                if not tries_left:
                    raise Failure(f"port {port} is already in use; choose another with --port") from error
        self._streams: Streams[Connection] = Streams(listener, 2 * limits.CONNECTIONS, _READ_BYTES)
        self.address, self.capacity = self._streams.address, self._streams.capacity
        self._dialled: dict[Connection, Any] = {}
        self.lingering: dict[Connection, float] = {}
        """Closed by the server, and kept until the client has read why and hung up too."""

    def wait(self, seconds: float) -> None:
        """Sleeps, unless someone knocks or speaks over TCP."""
        self._streams.wait(seconds)

    def read_streams(self, server: Server) -> None:
        for event in self._streams.poll(partial(self._accept, server)):
            if isinstance(event, Received):
                server.counters.bytes_in += len(event.data)
                server.receive(event.link, event.data)
            else:
                self._close(server, event.link)

    def read_datagrams(self, server: Server) -> None:
        """Bounded, so that a flood cannot hold up the tick."""
        count, size = self._udp.drain(server.datagram, 1024 + 16 * len(self._streams))
        server.counters.bytes_in += size
        server.counters.datagrams_in += count

    def flush(self, server: Server) -> None:
        server.counters.bytes_out += self._udp.send(server.datagrams)
        server.counters.datagrams_out += len(server.datagrams)
        server.datagrams.clear()

        pending = [connection for connection in server.pending if connection in self._streams]
        server.pending.clear()
        for connection in pending:
            self._write(server, connection)
        for connection in [c for c, until in self.lingering.items() if until < server.now]:
            self._close(server, connection)

    def close(self) -> None:
        self._streams.close()
        self._udp.close()

    def _accept(self, server: Server, host: str, dialled: Any) -> Connection:
        connection = server.accept(origin(host))
        self._dialled[connection] = dialled
        self._udp.hold(dialled)
        return connection

    def _write(self, server: Server, connection: Connection) -> None:
        unsent = connection.unsent
        sent = self._streams.send(connection, unsent)
        del unsent[:sent]
        server.counters.bytes_out += sent
        if connection.state is ConnectionState.CLOSED:
            self.lingering.setdefault(connection, server.now + _LINGER_SECONDS)
        if len(unsent) > limits.SEND_QUEUE_BYTES:
            self._close(server, connection)
        elif unsent:
            server.pending.add(connection)
        elif connection.state is ConnectionState.CLOSED:
            self._streams.finish(connection)

    def _close(self, server: Server, connection: Connection) -> None:
        self._streams.hang_up(connection)
        self._udp.release(self._dialled.pop(connection))
        self.lingering.pop(connection, None)
        server.hang_up(connection)
