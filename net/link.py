"""A client's way to one server: a stream and datagrams, over sockets or anything else."""

import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol

from net.address import Address
from net.errors import LinkError
from net.limits import DATAGRAM_BYTES, HANDSHAKE_SECONDS, SEND_QUEUE_BYTES

_READ_BYTES = 2**18
_DATAGRAMS_A_POLL = 1024


class Link(Protocol):
    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        """What has arrived on the stream and as datagrams. Raises LinkError once nothing more can."""

    def send(self, now: float, stream: bytes, datagram: bytes = b"") -> None:
        """Never blocks and never raises: a broken link shows at the next `poll`."""

    def close(self) -> None: ...


class SocketLink:
    """TCP and UDP to the same address and port. It dials in the background, so a window stays alive."""

    def __init__(self, address: Address) -> None:
        self._unsent = bytearray()
        self._dialled: Future[tuple[socket.socket, socket.socket]] = Future()
        self.sockets: tuple[socket.socket, ...] = ()
        threading.Thread(target=self._dial, args=(address,), daemon=True).start()

    def _dial(self, address: Address) -> None:
        try:
            tcp = socket.create_connection(address, HANDSHAKE_SECONDS)
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            udp = socket.socket(tcp.family, socket.SOCK_DGRAM)
            udp.connect(tcp.getpeername())
            tcp.setblocking(False)
            udp.setblocking(False)
            self._dialled.set_result((tcp, udp))
        except (socket.gaierror, UnicodeError):
            self._dialled.set_exception(LinkError(f"the name {address.host} does not resolve"))
        except ConnectionRefusedError:
            self._dialled.set_exception(LinkError("connection refused; is the server running?"))
        except OSError as error:
            self._dialled.set_exception(LinkError(error.strerror or "no answer"))

    def poll(self, now: float) -> tuple[bytes, list[bytes]]:
        if not self.sockets:
            if not self._dialled.done():
                return b"", []
            self.sockets = self._dialled.result()
        tcp, udp = self.sockets
        self.send(now, b"")
        datagrams = []
        for _ in range(_DATAGRAMS_A_POLL):
            try:
                datagrams.append(udp.recv(DATAGRAM_BYTES))
            except BlockingIOError:
                break
            except OSError:  # An earlier datagram met a closed port. TCP tells whether that matters.
                continue
        try:
            stream = tcp.recv(_READ_BYTES)
        except BlockingIOError:
            return b"", datagrams
        except OSError as error:
            raise LinkError(error.strerror or "the connection broke") from error
        if not stream or len(self._unsent) > SEND_QUEUE_BYTES:
            raise LinkError("the connection was closed")
        return stream, datagrams

    def send(self, now: float, stream: bytes, datagram: bytes = b"") -> None:
        self._unsent += stream
        if self.sockets and self._unsent:
            with suppress(OSError):
                del self._unsent[: self.sockets[0].send(self._unsent)]
        if self.sockets and datagram:
            with suppress(OSError):
                self.sockets[1].send(datagram)

    def close(self) -> None:
        self.sockets = ()
        self._dialled.add_done_callback(_hang_up)


def _hang_up(dialled: Future[tuple[socket.socket, socket.socket]]) -> None:
    if not dialled.exception():
        tcp, udp = dialled.result()
        with tcp, udp, suppress(OSError):
            tcp.recv(_READ_BYTES)  # Closing on unread bytes would reset the stream and lose our goodbye.
