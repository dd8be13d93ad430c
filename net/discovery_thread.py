"""The thread and sockets that both sides of discovery run on.

Discovery has its own thread so that a ping is not rounded up to a frame or a tick, and so that
listing the interfaces, which is slow on Windows, holds up neither.
"""

import selectors
import socket
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from ipaddress import IPv4Interface
from time import perf_counter
from typing import Self

from net.interfaces import SocketAddress, chosen_interfaces, datagrams, multicast_sender


class DiscoveryThread(ABC):
    """Keeps a socket on each interface as interfaces come and go, and hears what arrives."""

    period_seconds: float

    def __init__(self, address: str | None) -> None:
        """Uses only the interface that has `address`, if one is given; ValueError if none has it."""
        chosen_interfaces(address)
        self._address = address
        self.senders: dict[IPv4Interface, socket.socket] = {}
        self.listeners: list[socket.socket] = []

    @abstractmethod
    def each_period(self, now: float) -> None: ...

    @abstractmethod
    def hear(self, data: bytes, source: SocketAddress, now: float) -> None: ...

    def start(self) -> None:
        self._bell, self._ringer = socket.socketpair()
        self._thread = threading.Thread(target=self._run, name=type(self).__name__, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._ringer.close()
        self._thread.join()
        for each in (self._bell, *self.senders.values(), *self.listeners):
            each.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        while True:
            self._follow_interfaces()
            self.each_period(perf_counter())
            if not self._listen_until(perf_counter() + self.period_seconds):
                return

    def _listen_until(self, end: float) -> bool:
        """False as soon as the thread is closed."""
        with selectors.DefaultSelector() as selector:
            for each in (self._bell, *self.senders.values(), *self.listeners):
                selector.register(each, selectors.EVENT_READ, each)
            while (left := end - perf_counter()) > 0:
                for ready, _ in selector.select(left):
                    if ready.data is self._bell:
                        return False
                    for data, source in datagrams(ready.data):
                        self.hear(data, source, perf_counter())
        return True

    def _follow_interfaces(self) -> None:
        try:
            interfaces = chosen_interfaces(self._address)
        except (OSError, ValueError):
            interfaces = []
        for gone in self.senders.keys() - set(interfaces):
            self.senders.pop(gone).close()
        for interface in interfaces:
            if interface not in self.senders:
                with suppress(OSError):  # It has an address but is not up yet.
                    self.senders[interface] = multicast_sender(interface)
