"""A peer's world: a server's world in which one player is ours, and the rest is what others have told us."""

import zlib
from collections.abc import Hashable, Mapping
from random import Random
from typing import Any

from components.players import Choice, Player, Presence, Score, Tally
from components.round import Phase, Round
from components.wire import WIRES, quantized
from game.peer.seating import Card
from net.inputs import Command
from net.records import Record, Schema
from systems.engine.plan import Plan
from systems.engine.server_world import ServerWorld

_FACTS = 2000  # All of them fit into one greeting.
_ANNOUNCED = 256


class PeerWorld(ServerWorld):
    """Sorts what its systems write by the way it must travel, and merges in what other peers wrote."""

    def __init__(self, plan: Plan, rng: Random, outfit: object) -> None:
        assert plan.game.peers
        self.sharing = sharing = plan.game.peers
        kinds = (*sharing.streamed, *sharing.announced, *sharing.facts, *sharing.lasting, Card)
        self.peer_schema = Schema([WIRES[kind] for kind in kinds])
        self.digest = 0
        """Equal on peers that hold the same facts."""
        self.own: dict[type, Any] = {Score: Score()}
        """Our `Player` entity's components. They outlast a change of seat."""
        self._own_entity: int | None = None
        self._records: dict[type, bytes] = {}
        self._facts: dict[tuple[type, Hashable], tuple[int, bytes]] = {}
        self._fleeting: set[int] = set()
        self._changed: set[type] = set()
        self._lasting = self._announced = b""
        game = plan.game
        round = Round(Phase.WAITING, game.fewest_players, game.seats)
        if game.lasting:  # Otherwise one of the game's systems takes it through its rounds.
            round.phase, round.starts_at = Phase.PLAYING, 0
        super().__init__(plan, 0, round, None, rng, {"outfit": outfit})

    def controls(self, entity: int) -> bool:
        return entity == self._own_entity

    def seen(self, by: Command | int, *kinds: type[Any]) -> list[tuple[int, tuple[Any, ...]]]:
        """Our player sees this very world."""
        return list(self.query(*kinds))

    def keep_what_was_earned(self, seat: int) -> None:
        """Each peer keeps its own score, and takes it along when it leaves."""

    def changed(self, entity: int, kind: type) -> None:
        super().changed(entity, kind)
        if entity == self._own_entity and kind in self.peer_schema.index:
            self.own[kind] = self.components[entity][kind]
            self._changed.add(kind)

    def add(self, entity: int, component: object) -> None:
        super().add(entity, component)
        self.changed(entity, type(component))

    def spawn(self, *components: object, **audience: Any) -> int:
        """A fact that loses to one we hold makes no entity: the winner's is returned."""
        first = components[0]
        if isinstance(first, self.sharing.facts):
            entity, record = self._learn(quantized(first))
            self._lasting += record
            return entity
        if isinstance(first, self.sharing.announced):
            self._announced += self._record(first)
        return super().spawn(*components, **audience)

    def despawn(self, entity: int | None) -> None:
        if entity not in self.components:
            return
        for kind, component in self.components[entity].items():
            if kind in self.sharing.facts:
                self.digest ^= zlib.crc32(self._facts.pop((kind, component.key))[1])
        self._fleeting.discard(entity)
        super().despawn(entity)

    def place(self, player: Player, components: Mapping[type, Any] | None) -> None:
        """Seats a peer with these components, or ourselves with None."""
        known = self.own if components is None else {Score: Score(), **components}
        given = [WIRES[kind].copy(value) for kind, value in known.items() if kind is not Card]
        self.seat(player.seat, player, Presence(), Choice(), Tally(), *given)
        if components is None:
            self._own_entity = self.players[player.seat]
            for component in given:
                self.changed(self._own_entity, type(component))

    def show(self, card: Card) -> None:
        self.own[Card] = card
        self._changed.add(Card)

    def merge(self, records: list[Record]) -> None:
        """Takes in the facts and announcements among another peer's records."""
        for _, kind, value in records:
            if value is not None and kind in self.sharing.facts and len(self._facts) < _FACTS:
                self._learn(value)
            elif value is not None and kind in self.sharing.announced and len(self._fleeting) < _ANNOUNCED:
                self._fleeting.add(super().spawn(value))

    def outgoing(self) -> tuple[bytes, bytes, bytes]:
        """The lasting and announced records since the last call, with the streamed ones between them."""
        for kind in sorted(self._changed, key=self.peer_schema.index.__getitem__):
            record = self._record(self.own[kind])
            if kind not in self.sharing.streamed and record != self._records.get(kind):
                self._lasting += record
            self._records[kind] = record
        streamed = b"".join(self._records.get(kind, b"") for kind in self.sharing.streamed)
        records, self._lasting, self._announced = (self._lasting, streamed, self._announced), b"", b""
        self._changed.clear()
        return records

    def everything(self) -> bytes:
        """Our own lasting components and every fact, whoever made it: so nothing is lost with its author."""
        own = (record for kind, record in self._records.items() if kind not in self.sharing.streamed)
        return b"".join([*own, *(record for _, record in self._facts.values())])

    def _learn(self, fact: Any) -> tuple[int, bytes]:
        """The entity of the fact that now stands under its key, and its record if it is this one."""
        key = type(fact), fact.key
        if key in self._facts:
            entity = self._facts[key][0]
            if self.components[entity][type(fact)].rank <= fact.rank:
                return entity, b""
            self.despawn(entity)
        self._facts[key] = super().spawn(fact), self._record(fact)
        self.digest ^= zlib.crc32(self._facts[key][1])
        return self._facts[key]

    def _record(self, component: object) -> bytes:
        """The component's type says whose it is, so the record's entity is always 0."""
        return self.peer_schema.encode(0, type(component), component)
