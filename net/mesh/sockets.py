"""The mesh's real network: one multicast group, and a TCP link to and from each other peer."""

import itertools
import socket
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from ipaddress import IPv4Interface

from net.address import Address
from net.interfaces import datagrams, facing, multicast_listener, multicast_sender, send
from net.mesh.network import Event, Heard
from net.mesh.wire import GROUP, MESSAGE_BYTES, PORT
from net.tcp import Closed, Received, Streams, listen

_DATAGRAMS_A_POLL = 512
_MOST_LINKS = 480
_SEND_BUFFER = socket.SOL_SOCKET, socket.SO_SNDBUF, 4 * MESSAGE_BYTES


class SocketNetwork:
    """Listens on one interface if it is given only one, and otherwise on all.

    With no `port`, the first peer on a machine gets the group's number for TCP too, and the others
    any free one. With no `group_port` there is no multicast. Raises OSError if a port cannot be had.
    """

    def __init__(
        self, interfaces: Sequence[IPv4Interface], port: int | None = None, group_port: int | None = PORT
    ) -> None:
        self._interfaces, self._group = interfaces, (GROUP, group_port or PORT)
        self._numbers = itertools.count()
        self._events: list[Event] = []
        self._senders: list[socket.socket] = []
        self._receiver = None
        with ExitStack() as opened:
            self._streams: Streams[int] = opened.enter_context(
                closing(Streams(self._listen(port), _MOST_LINKS, MESSAGE_BYTES, [_SEND_BUFFER]))
            )
            if group_port:
                self._receiver = opened.enter_context(multicast_listener(GROUP, group_port, interfaces))
                for interface in interfaces:
                    with suppress(OSError):  # Tunnels, and interfaces that are down, refuse.
                        self._senders.append(opened.enter_context(multicast_sender(interface)))
            self._opened = opened.pop_all()
        self.address = self._streams.address

    def _listen(self, port: int | None) -> socket.socket:
        if port is None:
            with suppress(OSError):
                return self._listen(self._group[1])
        return listen(str(self._interfaces[0].ip) if len(self._interfaces) == 1 else "0.0.0.0", port or 0)

    def poll(self, now: float) -> list[Event]:
        for event in self._streams.poll(self._admit):
            if isinstance(event, Closed):
                self._lose(event.link, event.cause)
            else:
                self._events.append(event)
        if self._receiver:
            arrived = datagrams(self._receiver, _DATAGRAMS_A_POLL)
            self._events += [Heard(data, at[0]) for data, at in arrived if facing(at[0], self._interfaces)]
        events, self._events = self._events, []
        return events

    def multicast(self, data: bytes) -> None:
        for sender in self._senders:
            send(sender, data, self._group)

    def dial(self, address: Address) -> int:
        link = next(self._numbers)
        self._streams.dial(link, address)
        return link

    def write(self, link: int, data: bytes) -> None:
        """Queues nothing itself: a link whose buffer is full is given up, and the next one starts afresh."""
        if link in self._streams and self._streams.send(link, data) < len(data):
            self._lose(link, "the peer has stopped reading")

    def hang_up(self, link: int) -> None:
        self._streams.hang_up(link)

    def close(self) -> None:
        self._opened.close()

    def _admit(self, host: str, _: object) -> int:
        link = next(self._numbers)
        self._events.append(Received(link, b"", host))
        return link

    def _lose(self, link: int, cause: str) -> None:
        self.hang_up(link)
        self._events.append(Closed(link, cause))
