"""The server's world: the one that counts."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import Any

from components.dirty import Dirty
from components.round import Round, Timer
from components.wire import WIRES, quantized
from net.inputs import Command, Inbox
from net.journal import Entry, Journal
from net.limits import TICK_HZ
from net.records import SHORT_IDS
from systems.engine.placement import Placement
from systems.engine.plan import Plan
from systems.engine.system import Side, System
from systems.engine.tick import Tick
from systems.engine.world import World


class ServerWorld(World):
    """Tracks what changes and who may see it. Each audience (everyone, a zone, a seat) has a journal."""

    def __init__(
        self, plan: Plan, now: int, round: Round, map: Any, rng: Random, options: Mapping[str, Any]
    ) -> None:
        super().__init__(plan.game, plan.schema, map, rng)
        self.plan = plan
        self.options = dict(options)
        self.tick = Tick(now)
        """The tick that is being run, or else the last one."""
        self.inboxes: dict[int, Inbox] = {}
        self.commands: list[Command] = []
        """For the next tick. A seat that has no inbox, such as a service's, is played through this."""
        self.unwritten: dict[Entry, None] = {}
        """What has changed since `Replicate` last ran."""
        self.written = now
        """The tick on which it did."""
        self.everyone = Journal()
        self.private: defaultdict[int, Journal] = defaultdict(Journal)
        self.audiences: dict[int | None, tuple[Journal, ...]] = {None: (self.everyone,)}
        """The journals that each seat is sent; under None, a spectator's. A new tuple means a new view."""
        self._zones: defaultdict[int, Journal] = defaultdict(Journal)
        self._short_ids, self._ids = iter(range(SHORT_IDS)), itertools.count(SHORT_IDS)
        self._expiries: list[tuple[int, int]] = []

        self.round, self.round_entity = round, self.spawn(round, Timer())
        self.systems = plan.install(self, plan.server, sending=(Placement.SERVER, Placement.PREDICTED))
        self._processes = [s.process for s in self.systems if type(s).process is not System.process]
        for system in self.systems:
            system.open()

    def step(self, number: int) -> None:
        self.enter()
        tick = self.tick = Tick(number, self.commands, number)
        self.commands = []
        while self._expiries and self._expiries[0][0] <= number:
            self.despawn(heapq.heappop(self._expiries)[1])
        for process in self._processes:
            process(tick)

    def start(self) -> None:
        for system in self.systems:
            system.start()

    def finish(self) -> None:
        for system in self.systems:
            system.finish()

    def close(self) -> None:
        self.enter()
        try:
            for system in self.systems:
                system.close()
        finally:
            super().close()

    def seat(self, seat: int, *components: object) -> None:
        """Makes a seat's `Player` entity of these components, and lets the systems furnish the rest."""
        self.audiences[seat] = (self.everyone, self.private[seat])
        self.spawn(*components)
        for system in self.systems:
            system.joined(seat)

    def unseat(self, seat: int) -> None:
        for system in self.systems:
            system.left(seat)
        private = self.private[seat]
        for entity, components in list(self.components.items()):
            if self.owner(entity) == seat or components[Dirty].journal is private:
                self.despawn(entity)
        del self.audiences[seat], self.private[seat]
        self.inboxes.pop(seat, None)
        self._lead_spectators()

    def end_round(self) -> None:
        """Ends the round before its time."""
        if self.tick.number < self.round.ends_at:
            self.round.ends_at = self.tick.number
            self.round.held_until = min(self.round.held_until, self.tick.number)
            self.changed(self.round_entity, Round)

    def hold_clock(self, start: int, until: int) -> None:
        self.round.hold(start, until)
        self.changed(self.round_entity, Round)

    def watch(self, seat: int, zone: int) -> None:
        """Shows the seat this zone instead of its last one."""
        if self._zones[zone] not in self.audiences[seat]:
            self.audiences[seat] = (self.everyone, self._zones[zone], self.private[seat])
            self._lead_spectators()

    def _lead_spectators(self) -> None:
        """They see the zone that the lowest seat sees."""
        if self.players and (public := self.audiences[min(self.players)][:-1]) != self.audiences[None]:
            self.audiences[None] = public

    def move(self, entity: int, zone: int) -> None:
        """Shows the entity to those who watch this zone, and to no others."""
        dirty = self.components[entity][Dirty]
        if dirty.journal is not self._zones[zone]:
            self._withdraw(entity)
            dirty.journal = self._zones[zone]
            self._publish(entity)

    def expire(self, entity: int, seconds: float) -> None:
        heapq.heappush(self._expiries, (self.tick.number + round(seconds * TICK_HZ), entity))

    def spawn(
        self,
        *components: object,
        only_for: int | None = None,
        zone: int | None = None,
        seconds: float | None = None,
    ) -> int:
        entity = super().spawn(*components)
        owner = self.owner(entity)
        # What players own lasts and changes most, so it gets the few ids that have a short form.
        moves = self.schema.codecs[0].kind in self.components[entity]
        short_id = next(self._short_ids, None) if moves and owner is not None and seconds is None else None
        self._name_entity(entity, next(self._ids) if short_id is None else short_id)
        if only_for is not None:
            journal = self.private[only_for]
        else:
            journal = self.everyone if zone is None else self._zones[zone]
        super().add(entity, Dirty(journal, born=self.written + 1))
        self._publish(entity)
        if seconds is not None:
            self.expire(entity, seconds)
        return entity

    def despawn(self, entity: int) -> None:
        if entity in self.components:
            self._withdraw(entity)
            super().despawn(entity)

    def add(self, entity: int, component: object) -> None:
        super().add(entity, component)
        self._introduce(entity, component)

    def remove(self, entity: int, kind: type) -> None:
        if kind in WIRES and kind in self.components[entity]:
            self._enter(entity, kind, self.schema.encode(self.net_ids[entity], kind))
        super().remove(entity, kind)

    def changed(self, entity: int, kind: type) -> None:
        entry = self.components[entity][Dirty].entries.get(kind)
        if entry and entry.followed:
            self.unwritten[entry] = None

    def snapshot(self, seat: int | None, baseline: int | None) -> bytes:
        """The records that a seat (None: a spectator) lacks since tick `baseline` (None: all of them)."""
        if baseline is None:
            return b"".join([journal.whole() for journal in self.audiences[seat]])
        records = b""
        for journal in self.audiences[seat]:
            if journal.latest > baseline:
                records += journal.since(baseline, self.tick.number)
        return records

    def _publish(self, entity: int) -> None:
        for component in self.components[entity].values():
            self._introduce(entity, component)

    def _introduce(self, entity: int, component: object) -> None:
        kind, components = type(component), self.components[entity]
        if kind not in WIRES:
            return
        if kind not in self.schema.index:
            raise TypeError(f"no system of {self.game.name} declares {kind.__name__} in `creates`")
        wire = WIRES[kind]
        if wire.size and wire.blended:  # Both sides must start from the same numbers.
            wire.assign(component, quantized(component))
        entry = self._enter(entity, kind, self.schema.header(self.net_ids[entity], kind))
        entry.value, entry.pack, entry.followed = component, wire.pack, not wire.internal
        entry.live = wire.internal or self.plan.placement_of(kind, components) is Placement.IN_STEP

    def _enter(self, entity: int, kind: type, header: bytes) -> Entry:
        """Gives a component a new entry, in the journal of those who may see it."""
        dirty = self.components[entity][Dirty]
        if kind in dirty.entries:
            self._strike(dirty.entries[kind])
        owner = self.owner(entity) if WIRES[kind].private else None
        entry = dirty.entries[kind] = Entry(dirty.journal if owner is None else self.private[owner], header)
        self.unwritten[entry] = None
        return entry

    def _strike(self, entry: Entry) -> None:
        entry.journal.forget(entry)
        self.unwritten.pop(entry, None)

    def _withdraw(self, entity: int) -> None:
        dirty = self.components[entity][Dirty]
        if dirty.born <= self.written:  # Or else nobody has heard of it.
            self.unwritten[Entry(dirty.journal, self.schema.encode(self.net_ids[entity], None))] = None
        while dirty.entries:
            self._strike(dirty.entries.popitem()[1])


class ServerSystem(System):
    """A system that only the server can run, and that may therefore use all of its world."""

    side = Side.SERVER
    world: ServerWorld
