"""A server's ear for discovery queries."""

from net.discovery import GROUP, Responder, discovery_port
from net.discovery_thread import DiscoveryThread
from net.interfaces import SocketAddress, chosen_interfaces, facing, join_group, multicast_listener, send


class Beacon(DiscoveryThread):
    """Answers from the interface that faces the asker, so the answer's source is the address to dial.

    A host that no interface faces is beyond a router, and gets no answer.
    """

    period_seconds = 5.0

    def __init__(self, responder: Responder, address: str | None = None) -> None:
        super().__init__(address)
        self._responder = responder
        self._listener = multicast_listener(GROUP, discovery_port(), chosen_interfaces(address))
        self.listeners.append(self._listener)
        self.start()

    def each_period(self, now: float) -> None:
        join_group(self._listener, GROUP, self.senders)

    def hear(self, data: bytes, source: SocketAddress, now: float) -> None:
        interface = facing(source[0], self.senders)
        if interface and (answer := self._responder.answer(data, source[0], now)):
            send(self.senders[interface], answer, source)
