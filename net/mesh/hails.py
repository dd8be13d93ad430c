"""The addresses that a peer keeps dialling because someone may be there whom it has not met, or has lost."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from net.address import Address
from net.limits import TokenBucket
from net.mesh.admission import remember
from net.mesh.links import OutgoingLink
from net.mesh.network import Network
from net.mesh.remote_peer import SILENCE_SECONDS, RemotePeer
from net.mesh.wire import MOST_PEERS

_SIGHTINGS_A_SECOND = 4
_SHUNNED_SECONDS = 60


@dataclass(slots=True)
class Hail:
    outgoing: OutgoingLink
    deadline: float
    sighted_at: float | None = None
    """When we first heard a pulse of that peer's which we could not open."""


class Hails:
    """They are filed by the peer that they are meant for. None stands for whoever answers."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._hails: dict[int | None, Hail] = {}
        self._shunned: dict[tuple[int | None, Address], float] = {}
        self._sightings = TokenBucket(_SIGHTINGS_A_SECOND, 2 * MOST_PEERS)

    def __iter__(self) -> Iterator[Hail]:
        return iter(self._hails.values())

    def add(self, peer: int | None, address: Address, first_dial: float, deadline: float) -> Hail | None:
        """None if there are too many."""
        if peer not in self._hails and len(self._hails) < MOST_PEERS:
            self._hails[peer] = Hail(OutgoingLink(self._network, address, first_dial, eager=False), deadline)
        return self._hails.get(peer)

    def sighted(self, peer: int, address: Address, now: float) -> None:
        """Anyone can forge a sighting, so they start few hails, and those end when the sightings do."""
        if now < self._shunned.get((peer, address), -math.inf):
            return
        wanted = peer in self._hails or self._sightings.take(now)
        if wanted and (hail := self.add(peer, address, now, now)):
            hail.deadline = max(hail.deadline, now + SILENCE_SECONDS)
            if hail.sighted_at is None:
                hail.sighted_at = now
                hail.outgoing.hurry(now)

    def adopt(self, peer: int, address: Address, now: float) -> OutgoingLink | None:
        """Ends the hail of a sighted peer, and gives its link or its attempts, which have a head start."""
        hail = self._hails.get(peer)
        if not hail or hail.sighted_at is None or hail.outgoing.address != address:
            return None
        outgoing = self._hails.pop(peer).outgoing
        rivals = (each.outgoing for each in self if each.outgoing.address == address)
        if any(rival.opened_at >= outgoing.opened_at for rival in rivals):  # It has outdated this link.
            outgoing.renew()
        outgoing.hurry(now)
        return outgoing

    def tend(self, remotes: Mapping[int, RemotePeer], now: float) -> None:
        for peer, hail in list(self._hails.items()):
            outgoing = hail.outgoing
            # A peer may be known by another of its addresses than the one that we were given.
            answered = outgoing.link is not None and now - outgoing.opened_at > SILENCE_SECONDS
            found = peer in remotes or (peer is None and remotes and answered)
            found = found or any(each.outgoing.address == outgoing.address for each in remotes.values())
            refused = outgoing.refusal and outgoing.refusal.final
            if refused:
                remember(self._shunned, (peer, outgoing.address), now + _SHUNNED_SECONDS)
            if found or refused or now > hail.deadline:
                outgoing.close()
                del self._hails[peer]
            else:
                outgoing.tend(now)
