"""A server's UDP port, which answers from the address that was dialled.

A socket on the any-address sends from whichever address the routing table picks, and a client, or a
firewall on the way, drops what does not come from the address that it wrote to. Python on Windows cannot
name a datagram's source, so each address that is in use gets a socket of its own.
"""

import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from net.udp_calls import BATCH, best_calls

ReturnPath: TypeAlias = tuple[socket.socket, Any]
"""The socket to which a datagram came, and its sender's address."""

_BUFFER_BYTES = 4 * 2**20
_MOST_SOCKETS = 32  # Each costs a system call a tick, and loopback alone has millions of addresses.


class UdpPort:
    def __init__(self, family: socket.AddressFamily, address: Any, *, dual_stack: bool) -> None:
        """Raises OSError if the socket address cannot be had. Nothing else here raises or blocks."""
        self._family, self._dual_stack = family, dual_stack
        self._main = self._open(address, beside_main=False)
        self._sockets = {address: self._main}
        self._holds = Counter([address])
        self._calls = best_calls(family)

    def hold(self, address: Any) -> None:
        """Serves a socket address of this machine from itself, until each hold is released."""
        self._holds[address] += 1
        if address not in self._sockets and len(self._sockets) < _MOST_SOCKETS:
            # Linux lets two sockets overlap only if both agree. Left on, any program could take the port.
            _allow_overlap(self._main, True)
            with suppress(OSError):  # The address has gone since it was dialled.
                self._sockets[address] = self._open(address, beside_main=True)
            _allow_overlap(self._main, False)

    def release(self, address: Any) -> None:
        self._holds[address] -= 1
        if not self._holds[address]:
            del self._holds[address]
            if udp := self._sockets.pop(address, None):
                udp.close()

    def drain(self, take: Callable[[bytes, ReturnPath], None], most: int) -> tuple[int, int]:
        """Hands over up to `most` datagrams of each socket. Returns their number and their bytes."""
        count = size = 0
        for udp in self._sockets.values():
            for taken in range(0, most, BATCH):
                datagrams = self._calls.receive(udp, min(BATCH, most - taken))
                count += len(datagrams)
                for data, address in datagrams:
                    size += len(data)
                    take(data, (udp, address))
                if len(datagrams) < BATCH:
                    break
        return count, size

    def send(self, datagrams: list[tuple[bytes, ReturnPath]]) -> int:
        """Returns the bytes sent."""
        size = 0
        for udp in self._sockets.values():
            own = [(data, path[1]) for data, path in datagrams if path[0] is udp]
            for first in range(0, len(own), BATCH):
                size += self._calls.send(udp, own[first : first + BATCH])
        return size

    def close(self) -> None:
        for udp in self._sockets.values():
            udp.close()

    def _open(self, address: Any, *, beside_main: bool) -> socket.socket:
        udp = socket.socket(self._family, socket.SOCK_DGRAM)
        try:
            if self._family == socket.AF_INET6:
                udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not self._dual_stack)
            _allow_overlap(udp, beside_main)
            udp.bind(address)
            _allow_overlap(udp, False)
        except OSError:
            udp.close()
            raise
        udp.setblocking(False)
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            with suppress(OSError):  # The system's own limit serves too.
                udp.setsockopt(socket.SOL_SOCKET, buffer, _BUFFER_BYTES)
        return udp


def _allow_overlap(udp: socket.socket, allowed: bool) -> None:
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, allowed)
