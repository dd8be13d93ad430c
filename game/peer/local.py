"""A game between peers for one player alone: its network is in memory, and its time can stand still."""

import itertools

from game.peer.peer import LISTEN_SECONDS
from game.peer.player import PlayerOptions, PlayerSession
from net.address import Address
from net.mesh.network import Event, Heard, Network
from net.tcp import Closed, Connected, Received
from systems.engine.game import Game

_HOST = "127.0.0.1"  # Peers tell each other IPv4 addresses. Nothing listens there.
_LONGEST_FRAME_SECONDS = 0.25


class MemoryLan:
    """What the `MemoryNetwork`s of one game share."""

    def __init__(self) -> None:
        self.numbers = itertools.count(1)
        self.inboxes: dict[Address, list[Event]] = {}
        self.links: dict[int, tuple[Address, Address]] = {}
        """The caller and the called, by the link's number."""

    def deliver(self, address: Address, event: Event) -> None:
        if address in self.inboxes:
            self.inboxes[address].append(event)


class MemoryNetwork:
    """One peer's `Network`, with no sockets, no delay and no loss."""

    def __init__(self, lan: MemoryLan) -> None:
        self._lan, self.address = lan, Address(_HOST, next(lan.numbers))
        self._inbox = lan.inboxes[self.address] = []

    def poll(self, now: float) -> list[Event]:
        events = self._inbox.copy()
        self._inbox.clear()
        return events

    def multicast(self, data: bytes) -> None:
        for address in self._lan.inboxes.keys() - {self.address}:
            self._lan.deliver(address, Heard(data, _HOST))

    def dial(self, address: Address) -> int:
        link = next(self._lan.numbers)
        if address in self._lan.inboxes:
            self._lan.links[link] = self.address, address
            self._inbox.append(Connected(link))
            self.write(link, b"")
        else:
            self._inbox.append(Closed(link, "it has left"))
        return link

    def write(self, link: int, data: bytes) -> None:
        if ends := self._lan.links.get(link):
            self._lan.deliver(ends[1], Received(link, data, _HOST))

    def hang_up(self, link: int) -> None:
        for address in self._lan.links.pop(link, ()):
            if address != self.address:
                self._lan.deliver(address, Closed(link, "it hung up"))

    def close(self) -> None:
        for link in [link for link, ends in self._lan.links.items() if self.address in ends]:
            self.hang_up(link)
        del self._lan.inboxes[self.address]


class LocalPeerSession(PlayerSession):
    """Its time, and that of its bots, stands still while it is `paused` or the window stalls."""

    def __init__(self, game: Game, outfit: object, options: PlayerOptions) -> None:
        self._lan = MemoryLan()
        # No game can be on already, so the time for listening to one is over at once.
        super().__init__(game, outfit, options, MemoryNetwork(self._lan), now=-LISTEN_SECONDS, access=None)
        self.paused, self.voice = False, None
        self._seconds = 0.0
        self._read_at: float | None = None

    def network_for_bot(self) -> tuple[Network, None]:
        return MemoryNetwork(self._lan), None

    def update(self, now: float) -> None:
        if self._read_at is not None and not self.paused:
            self._seconds += min(max(0.0, now - self._read_at), _LONGEST_FRAME_SECONDS)
        self._read_at = now
        super().update(self._seconds)
        self.traffic.transport = "in memory"
