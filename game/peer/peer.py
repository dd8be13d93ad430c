"""One peer of a game, with no sockets and no clock of its own."""

import logging
import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

from components.players import Player, Presence
from components.wire import quantized
from game.peer.seating import LATEST_ARRIVAL_MS, Card, seating
from game.peer.world import PeerWorld
from net.address import Address
from net.inputs import Command
from net.limits import TICK_HZ
from net.mesh.admission import Access
from net.mesh.greetings import CAUSES, Verdict, edition_of
from net.mesh.mesh import Mesh
from net.mesh.network import Network
from net.mesh.sealed_network import SealedNetwork
from net.messages import NO_SEAT, Said
from net.records import Record
from systems.engine.tick import Tick

LISTEN_SECONDS = 0.6
LONGEST_LISTEN_SECONDS = 3.0
JOIN_SECONDS = 6.0
QUEUE_SECONDS = 2.0  # Longer than it takes to notice that a seat's holder has crashed.
_CATCH_UP_TICKS = 30
_MOST_WARNINGS = 8

log = logging.getLogger(__name__)


class PeerState(Enum):
    LISTENING = auto()  # for a game that is already on
    PLAYING = auto()
    QUEUEING = auto()  # every seat is held by someone who came earlier
    REFUSED = auto()
    UNANSWERED = auto()  # or turned away by the address that we were told to join


NEXT_STATES = {
    PeerState.LISTENING: {PeerState.PLAYING, PeerState.QUEUEING, PeerState.UNANSWERED},
    PeerState.PLAYING: {PeerState.QUEUEING},  # when two groups merge into one that is too large
    PeerState.QUEUEING: {PeerState.PLAYING, PeerState.REFUSED},
    PeerState.REFUSED: set(),
    PeerState.UNANSWERED: set(),
}


class Peer:
    """`card.arrived_ms` is the wall clock's time, and `steer` gives the player's inputs for a tick.

    With no `access` nothing is sealed and nobody is kept out, which suits only a network in memory.
    """

    def __init__(
        self,
        world: PeerWorld,
        network: Network,
        card: Card,
        steer: Callable[[Tick], Sequence[Any]],
        now: float,
        access: Access | None,
        join: Address | None = None,
    ) -> None:
        self.world, self.id = world, world.rng.getrandbits(32)
        self.sealed = access and SealedNetwork(network, access, edition_of(world.plan.shape), self.id)
        self.mesh = Mesh(self, self.sealed or network, world.peer_schema, self.id, now)
        self.hail = self.mesh.join(join, JOIN_SECONDS) if join else None
        self.state, self._state_since = PeerState.LISTENING, now
        self.players: dict[int, Player] = {}
        """Who is seated, by peer."""
        self.heard: list[Said] = []
        """Chat, comings and goings, for the caller to take away."""
        self.quiet = False
        """Whether to keep warnings out of the log."""
        self._card, self._steer = card, steer
        self._shares: dict[int, dict[type, Any]] = {}
        self._farewells: dict[int, str] = {}
        self._reseat = self._warned = self._join_refused = False
        self._sighted: set[Address] = set()
        """Whom we had heard, and not yet met, when we last listened for a game."""
        self._refusals: dict[str, Verdict] = {}

    @property
    def seat(self) -> int | None:
        return self.players[self.id].seat if self.id in self.players else None

    def update(self, now: float) -> None:
        self.world.enter()
        self.mesh.receive(now)
        self._advance_state(now)
        if self.state in (PeerState.PLAYING, PeerState.QUEUEING):
            due = math.floor(self.mesh.clock.present)
            for number in range(max(self.world.tick.number, due - _CATCH_UP_TICKS) + 1, due + 1):
                self._step(number)
        self.mesh.send(*self.world.outgoing())

    def _advance_state(self, now: float) -> None:
        waited, remotes = now - self._state_since, self.mesh.remotes.values()
        if self.state is PeerState.LISTENING:
            if self.hail and not remotes:
                if waited > JOIN_SECONDS or (self.hail.refusal and self.hail.refusal.final):
                    self._enter(PeerState.UNANSWERED, now)
                return
            introduced = all(remote.link is not None and remote.pulse for remote in remotes)
            self._sighted = {hail.outgoing.address for hail in self.mesh.hails if hail.sighted_at is not None}
            if waited < (LISTEN_SECONDS if introduced and not self._sighted else LONGEST_LISTEN_SECONDS):
                return
            latest = max(
                (share[Card].arrived_ms for share in self._shares.values() if Card in share), default=0
            )
            self._card.arrived_ms = min(max(self._card.arrived_ms, latest + 1), LATEST_ARRIVAL_MS)
            self._reseat = True
        while self._refusals:
            host, verdict = self._refusals.popitem()
            if not remotes:
                self._warn(f"You cannot play with {host}: {CAUSES[verdict]}")
        if self._reseat and NEXT_STATES[self.state]:
            self._seat_everyone()
            self._enter(PeerState.QUEUEING if self.seat is None else PeerState.PLAYING, now)
        if self.state is PeerState.QUEUEING and now - self._state_since > QUEUE_SECONDS:
            self._enter(PeerState.REFUSED, now)

    def _enter(self, state: PeerState, now: float) -> None:
        if state is not self.state:
            assert state in NEXT_STATES[self.state]
            self.state, self._state_since = state, now

    def _seat_everyone(self) -> None:
        world, self._reseat = self.world, False
        cards = {peer: share[Card] for peer, share in self._shares.items() if Card in share}
        before, self.players = self.players, seating(cards | {self.id: self._card}, world.game.seats)
        for peer, player in before.items():
            if self.players.get(peer) != player:
                world.unseat(player.seat)
            if peer not in self.players and peer != self.id:
                self._notify(f"{player.name} {self._farewells.get(peer, 'has no seat any more')}")
        self._farewells.clear()
        for peer, player in self.players.items():
            if before.get(peer) != player:
                world.place(player, self._shares.get(peer))
            if before and peer not in before and peer != self.id:
                self._notify(f"{player.name} joined")
        if self.seat is not None:
            self._card.seat = self.seat
        world.show(self._card)

    def _step(self, number: int) -> None:
        world = self.world
        if self.seat is not None:
            for value in self._steer(Tick(number))[-1:]:
                world.commands.append(Command(self.seat, quantized(value), None, number - 1, number, number))
        if number % TICK_HZ == 0:
            self._show_pings()
        world.step(number)

    def _show_pings(self) -> None:
        for peer, remote in self.mesh.remotes.items():
            if peer in self.players:
                seat = self.players[peer].seat
                self.world.of(seat, Presence).ping_ms = min(round(1000 * remote.round_trip), 0xFFFF)
                self.world.changed(self.world.players[seat], Presence)

    def _notify(self, text: str) -> None:
        self.heard.append(Said(NO_SEAT, "", text))

    def _warn(self, text: str) -> None:
        """A peer with no window has no chat to read."""
        self._notify(text)
        if not self.quiet:
            log.warning("%s", text)

    # What follows makes it a `Member` of the mesh.

    @property
    def digest(self) -> int:
        return self.world.digest

    def everything(self) -> bytes:
        return self.world.everything()

    def told(self, peer: int, records: list[Record], *, overtaken: bool) -> None:
        world, share = self.world, self._shares.setdefault(peer, {})
        world.merge(records)
        for _, kind, value in records:
            owned = kind is Card or kind in world.sharing.lasting or kind in world.sharing.streamed
            if kind and owned and value is not None and not overtaken and value != share.get(kind):
                share[kind] = value
                if kind is Card:
                    self._reseat = True
                elif peer in self.players:
                    world.add(world.players[self.players[peer].seat], value)

    def said(self, peer: int, text: str) -> None:
        if text and (player := self.players.get(peer)):
            self.heard.append(Said(player.seat, player.name, text))

    def lost(self, peer: int, *, announced: bool) -> None:
        self._shares.pop(peer, None)
        self._farewells[peer] = "left" if announced else "lost their connection"
        self._reseat = True

    def met_stranger(self, host: str) -> None:
        if not self._warned:
            self._warned = True
            self._warn(
                f"Someone at {host} plays another version or mode of the game, and cannot join this one"
            )

    def refused(self, address: Address, verdict: Verdict) -> None:
        """Other groups are mentioned only to one who called them, or who finds nobody else at the start."""
        if self.hail and self.hail.address == address:
            if self.mesh.remotes and not self._join_refused:  # With nobody to play with, the ending says it.
                self._join_refused = True
                self._warn(f"Cannot join {address}: {CAUSES[verdict]}")
        elif address in self._sighted and verdict.final and len(self._refusals) < _MOST_WARNINGS:
            self._sighted.remove(address)
            self._refusals[address.host] = verdict
