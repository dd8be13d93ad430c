"""The mesh's real network: one multicast group, and a TCP link to and from each other peer."""

import itertools
import os
import selectors
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from ipaddress import IPv4Interface

from net.address import Address
from net.interfaces import datagrams, facing, multicast_listener, multicast_sender, send
from net.mesh.network import Closed, Connected, Event, Heard, Received
from net.mesh.wire import GROUP, MESSAGE_BYTES, PORT

_DATAGRAMS_A_POLL = 512
_CALLS_A_POLL = 64
_SEND_BUFFER_BYTES = 4 * MESSAGE_BYTES


class SocketNetwork:
    """Listens on one interface if it is given only one, and otherwise on all.

    With no `port`, the first peer on a machine gets the group's number for TCP too, and the others
    any free one. With no `group_port` there is no multicast. Raises OSError if a port cannot be had.
    """

    def __init__(
        self, interfaces: Sequence[IPv4Interface], port: int | None = None, group_port: int | None = PORT
    ) -> None:
        self._host = str(interfaces[0].ip) if len(interfaces) == 1 else "0.0.0.0"
        self._interfaces, self._group = interfaces, (GROUP, group_port or PORT)
        self._numbers = itertools.count()
        self._links: dict[int, socket.socket] = {}
        self._events: list[Event] = []
        self._senders: list[socket.socket] = []
        with ExitStack() as opened:
            self._selector = opened.enter_context(selectors.DefaultSelector())
            self._door = opened.enter_context(self._listen(port))
            self._selector.register(self._door, selectors.EVENT_READ)
            self._ear = None
            if group_port:
                self._ear = opened.enter_context(multicast_listener(GROUP, group_port, interfaces))
                self._selector.register(self._ear, selectors.EVENT_READ)
                for interface in interfaces:
                    with suppress(OSError):  # Tunnels, and interfaces that are down, refuse.
                        self._senders.append(opened.enter_context(multicast_sender(interface)))
            self._opened = opened.pop_all()
        self.address = Address(*self._door.getsockname())

    def _listen(self, port: int | None) -> socket.socket:
        if port is None:
            with suppress(OSError):
                return self._listen(self._group[1])
        door = socket.create_server((self._host, port or 0))
        door.setblocking(False)
        return door

    def poll(self, now: float) -> list[Event]:
        for key, ready in self._selector.select(0):
            if key.fileobj is self._door:
                self._accept()
            elif self._ear and key.fileobj is self._ear:
                arrived = datagrams(self._ear, _DATAGRAMS_A_POLL)
                self._events += [
                    Heard(data, at[0]) for data, at in arrived if facing(at[0], self._interfaces)
                ]
            elif ready & selectors.EVENT_WRITE:
                self._finish_dialling(key.data[0])
            else:
                self._read(*key.data)
        events, self._events = self._events, []
        return events

    def multicast(self, data: bytes) -> None:
        for sender in self._senders:
            send(sender, data, self._group)

    def dial(self, address: Address) -> int:
        link = next(self._numbers)
        try:
            tcp = socket.socket()
            self._watch(link, tcp, selectors.EVENT_WRITE, None)
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            tcp.bind((self._host, 0))  # The other peer calls back to the address that it sees.
            with suppress(BlockingIOError):
                tcp.connect(address)
        except OSError as error:
            self._lose(link, error.strerror)
        return link

    def write(self, link: int, data: bytes) -> None:
        """Queues nothing itself: a link whose buffer is full is given up, and the next one starts afresh."""
        try:
            if link in self._links and self._links[link].send(data) < len(data):
                self._lose(link, "the peer has stopped reading")
        except OSError as error:
            self._lose(link, error.strerror)

    def hang_up(self, link: int) -> None:
        if tcp := self._links.pop(link, None):
            self._selector.unregister(tcp)
            tcp.close()

    def close(self) -> None:
        for link in list(self._links):
            self.hang_up(link)
        self._opened.close()

    def _watch(self, link: int, tcp: socket.socket, events: int, caller: str | None) -> None:
        tcp.setblocking(False)
        self._selector.register(tcp, events, (link, caller))
        self._links[link] = tcp

    def _accept(self) -> None:
        with suppress(OSError):
            for _ in range(_CALLS_A_POLL):
                tcp, (host, _) = self._door.accept()
                link = next(self._numbers)
                self._watch(link, tcp, selectors.EVENT_READ, host)
                self._events.append(Received(link, b"", host))

    def _finish_dialling(self, link: int) -> None:
        tcp = self._links[link]
        if code := tcp.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            self._lose(link, os.strerror(code))
        else:
            self._selector.modify(tcp, selectors.EVENT_READ, (link, None))
            self._events.append(Connected(link))

    def _read(self, link: int, caller: str | None) -> None:
        try:
            data = self._links[link].recv(MESSAGE_BYTES)
        except BlockingIOError:
            return
        except OSError as error:
            self._lose(link, error.strerror)
            return
        if data and caller:
            self._events.append(Received(link, data, caller))
        else:  # No peer ever writes to a link that it did not dial.
            self._lose(link, "something else answers there" if data else "it hung up")

    def _lose(self, link: int, cause: str | None) -> None:
        self.hang_up(link)
        self._events.append(Closed(link, (cause or "the connection broke").lower()))
