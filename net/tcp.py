"""A TCP listener and its open streams, for a loop that must never block."""

import os
import selectors
import socket
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from net.address import Address
from net.limits import HANDSHAKES

Key = TypeVar("Key", bound=Hashable)
SocketOption = tuple[int, int, int]

_ACCEPTS_A_POLL = 64
_SELECT_SOCKETS = 500  # All that select() takes on Windows.


@dataclass(frozen=True, slots=True)
class Connected(Generic[Key]):
    """A stream that we dialled is open."""

    link: Key


@dataclass(frozen=True, slots=True)
class Received(Generic[Key]):
    link: Key
    data: bytes
    host: str


@dataclass(frozen=True, slots=True)
class Closed(Generic[Key]):
    """Nothing more will come. The owner may still send its last words, and must then `hang_up`."""

    link: Key
    cause: str


def listen(host: str, port: int) -> socket.socket:
    """No host means every address, IPv4 and IPv6."""
    both = not host and socket.has_dualstack_ipv6()
    wanted = socket.getaddrinfo(host or ("::" if both else "0.0.0.0"), port, type=socket.SOCK_STREAM)
    family, *_, address = min(wanted, key=lambda found: found[0])  # IPv4, where a name has both.
    return socket.create_server(address, family=family, backlog=HANDSHAKES, dualstack_ipv6=both)


class Streams(Generic[Key]):
    """Each stream goes by a key of its owner's choosing. It queues nothing, and nothing here raises."""

    def __init__(
        self, listener: socket.socket, most: int, read_bytes: int, options: Sequence[SocketOption] = ()
    ) -> None:
        """Takes over the listener. A poll reads up to `read_bytes` of each stream, and each has `options`."""
        self.address = Address(*listener.getsockname()[:2])
        self._listener, self._read_bytes = listener, read_bytes
        self._options = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1), *options]
        self._sockets: dict[Key, socket.socket] = {}
        self._failed: list[Closed[Key]] = []
        self._selector = selectors.DefaultSelector()
        listener.setblocking(False)
        self._selector.register(listener, selectors.EVENT_READ)
        limited = isinstance(self._selector, selectors.SelectSelector)
        self.capacity = min(most, _SELECT_SOCKETS) if limited else most
        """While so many are open, whoever calls is hung up on."""

    def __contains__(self, link: Key) -> bool:
        return link in self._sockets

    def __len__(self) -> int:
        return len(self._sockets)

    def wait(self, seconds: float) -> None:
        """Sleeps, unless there is something to poll."""
        self._selector.select(seconds)

    def poll(
        self, admit: Callable[[str, Any], Key | None]
    ) -> Iterator[Connected[Key] | Received[Key] | Closed[Key]]:
        """`admit` is given a caller's host and the socket address that it dialled. None refuses it."""
        while self._failed:
            yield self._failed.pop(0)
        for key, ready in self._selector.select(0):
            if key.data is None:
                self._accept(admit)
                continue
            link, host = key.data
            if link not in self._sockets:  # An earlier event made the owner hang up.
                continue
            if ready & selectors.EVENT_WRITE:
                yield self._finish_dialling(link, host)
            elif event := self._read(link, host):
                yield event

    def dial(self, link: Key, address: Address) -> None:
        """Calls from the listener's address. `Connected` or `Closed` follows."""
        try:
            stream = socket.socket(self._listener.family)
            self._watch(link, stream, selectors.EVENT_WRITE, address.host)
            self._prepare(stream)
            stream.bind((self.address.host, 0))
            with suppress(BlockingIOError):
                stream.connect(address)
        except OSError as error:
            self._failed.append(self._lose(link, error.strerror))

    def send(self, link: Key, data: bytes | bytearray) -> int:
        """Returns how many bytes the system took. A broken stream takes none, and shows at the next poll."""
        try:
            return self._sockets[link].send(data)
        except OSError:
            return 0

    def finish(self, link: Key) -> None:
        """Ends our half only. Closing on unread bytes would reset the stream and lose our last words."""
        with suppress(OSError):
            self._sockets[link].shutdown(socket.SHUT_WR)

    def hang_up(self, link: Key) -> None:
        if stream := self._sockets.pop(link, None):
            with suppress(KeyError):  # One that has ended is no longer watched.
                self._selector.unregister(stream)
            stream.close()

    def close(self) -> None:
        for link in list(self._sockets):
            self.hang_up(link)
        self._selector.close()
        self._listener.close()

    def _accept(self, admit: Callable[[str, Any], Key | None]) -> None:
        for _ in range(_ACCEPTS_A_POLL):
            try:
                stream, (host, *_) = self._listener.accept()
            except OSError:
                return
            try:
                self._prepare(stream)
                dialled = stream.getsockname()
            except OSError:  # It has gone already.
                stream.close()
                continue
            if len(self._sockets) >= self.capacity or (link := admit(host, dialled)) is None:
                stream.close()
            else:
                self._watch(link, stream, selectors.EVENT_READ, host)

    def _prepare(self, stream: socket.socket) -> None:
        stream.setblocking(False)
        for option in self._options:
            stream.setsockopt(*option)

    def _watch(self, link: Key, stream: socket.socket, events: int, host: str) -> None:
        self._selector.register(stream, events, (link, host))
        self._sockets[link] = stream

    def _finish_dialling(self, link: Key, host: str) -> Connected[Key] | Closed[Key]:
        stream = self._sockets[link]
        if code := stream.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            return self._lose(link, _cause(code))
        self._selector.modify(stream, selectors.EVENT_READ, (link, host))
        return Connected(link)

    def _read(self, link: Key, host: str) -> Received[Key] | Closed[Key] | None:
        try:
            data = self._sockets[link].recv(self._read_bytes)
        except BlockingIOError:
            return None
        except OSError as error:
            return self._lose(link, error.strerror)
        return Received(link, data, host) if data else self._lose(link, "it hung up")

    def _lose(self, link: Key, cause: str | None) -> Closed[Key]:
        if link in self._sockets:
            self._selector.unregister(self._sockets[link])
        return Closed(link, (cause or "the connection broke").lower())


def _cause(code: int) -> str:
    if sys.platform == "win32":  # Its C library has no words for the errors of sockets.
        import ctypes

        return ctypes.FormatError(code).rstrip(".")
    return os.strerror(code)
