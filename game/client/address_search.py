"""Finds the address of an invite at which its server answers."""

import time
from collections.abc import Callable

from game.client.client import Client, State
from game.client.credentials import Credentials
from game.errors import Failure
from net.address import Address
from net.invite import Invite
from net.limits import TICK_HZ
from net.link import Link
from net.messages import ListRooms
from systems.engine.game import FindGame

HEAD_START_SECONDS = 0.25


class AddressSearch:
    """Each address gets a head start on the next, so a silent one holds nobody up. None is told a name."""

    def __init__(self, invite: Invite, games: FindGame, dial: Callable[[Address], Link]) -> None:
        self._invite = invite
        credentials = Credentials(server_key=invite.key)
        self._askers = [
            Client(ListRooms(), games, address, dial=dial, credentials=credentials)
            for address in invite.addresses
        ]
        self._started, self._next_at = 0, float("-inf")

    def poll(self, now: float) -> Address | None:
        """The address, once it is known. Raises Failure when none is left to try."""
        if len(self._askers) == 1:  # Joining it will tell.
            return self._invite.addresses[0]
        if now >= self._next_at or all(asker.ending for asker in self._askers[: self._started]):
            self._started, self._next_at = self._started + 1, now + HEAD_START_SECONDS
        for asker in self._askers[: self._started]:
            asker.update(now)
            if asker.state is State.JOINING:  # It has found the key to be right.
                self.close()
                return asker.address
        if all(asker.ending for asker in self._askers):
            raise Failure(self._cause())
        return None

    def wait(self) -> Address:
        """Polls in real time."""
        try:
            while not (address := self.poll(time.perf_counter())):
                time.sleep(1 / TICK_HZ)
        finally:
            self.close()
        return address

    def close(self) -> None:
        for asker in self._askers:
            asker.leave()

    def _cause(self) -> str:
        """A server that answered says more than the addresses that did not."""
        for asker in self._askers:
            if asker.ending and (asker.ending.reason is not None or asker.stream.private):
                return asker.ending.text
        addresses = " or ".join(map(str, self._invite.addresses))
        return f"Cannot reach the invite's server at {addresses}. Is it running, and are you on its network?"
