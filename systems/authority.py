"""The server's world: the one that counts."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from components.dirty import Dirty
from components.round import Round, Timer
from components.wire import WIRES, quantized
from net.inputs import Command, Inbox
from net.journal import Journal
from net.limits import TICK_HZ
from net.records import SHORT_IDS
from systems.row import Row
from systems.system import Side, System, Tick
from systems.world import World

if TYPE_CHECKING:
    from systems.plan import Plan


class Authority(World):
    """Tracks what changes and who may see it. Each audience (everyone, a zone, a seat) has a journal."""

    def __init__(
        self, plan: "Plan", now: int, round: Round, map: Any, rng: Random, options: Mapping[str, Any]
    ) -> None:
        super().__init__(plan, map, rng)
        self.options = dict(options)
        self.tick = Tick(now)
        """The tick that is being run, or else the last one."""
        self.stamp = now + 1
        """The tick whose snapshot will carry what changes now."""
        self.inboxes: dict[int, Inbox] = {}
        self.commands: list[Command] = []
        """For the next tick. A seat that has no inbox, such as a service's, is played through this."""
        self.unpacked: list[tuple[int, Dirty, type]] = []
        self.everyone = Journal()
        self.private: defaultdict[int, Journal] = defaultdict(Journal)
        self.audiences: dict[int | None, tuple[Journal, ...]] = {None: (self.everyone,)}
        """The journals that each seat is sent; under None, a spectator's. A new tuple means a new view."""
        self._zones: defaultdict[int, Journal] = defaultdict(Journal)
        self._short_ids, self._ids = iter(range(SHORT_IDS)), itertools.count(SHORT_IDS)
        self._expiries: list[tuple[int, int]] = []

        self.round, self.round_entity = round, self.spawn(round, Timer())
        self.systems = self._install(plan.server, sending=(Row.SERVER, Row.PREDICTED))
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
        """Shows the seat this zone instead of its last one. Spectators see what the lowest seat sees."""
        if self._zones[zone] not in self.audiences[seat]:
            self.audiences[seat] = (self.everyone, self._zones[zone], self.private[seat])
        if seat == min(self.players) and self._zones[zone] not in self.audiences[None]:
            self.audiences[None] = (self.everyone, self._zones[zone])

    def move(self, entity: int, zone: int) -> None:
        """Shows the entity to those who watch this zone, and to no others."""
        dirty = self.components[entity][Dirty]
        if dirty.journal is not self._zones[zone]:
            self._withdraw(dirty)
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
        short_id = next(self._short_ids, None) if owner is not None and seconds is None else None
        self._name_entity(entity, next(self._ids) if short_id is None else short_id)
        if only_for is not None:
            journal = self.private[only_for]
        else:
            journal = self.everyone if zone is None else self._zones[zone]
        super().add(entity, Dirty(self.net_ids[entity], journal, owner))
        self._publish(entity)
        if seconds is not None:
            self.expire(entity, seconds)
        return entity

    def despawn(self, entity: int) -> None:
        if entity in self.components:
            self._withdraw(self.components[entity][Dirty])
            super().despawn(entity)

    def add(self, entity: int, component: object) -> None:
        super().add(entity, component)
        self._introduce(entity, component)

    def remove(self, entity: int, kind: type) -> None:
        dirty = self.components[entity][Dirty]
        super().remove(entity, kind)
        if dirty.ticks.pop(kind, None) is not None:
            removal = self.plan.schema.encode(dirty.net_id, kind)
            self.journal_of(dirty, kind).bury((dirty.net_id, kind), self.stamp, removal)
            dirty.ticks[kind] = -1  # Withdrawing the entity must still find this record.
            dirty.writers.pop(kind, None)

    def changed(self, entity: int, kind: type) -> None:
        dirty = self.components[entity][Dirty]
        if dirty.ticks.get(kind) != self.stamp and kind in WIRES:
            dirty.ticks[kind] = self.stamp
            self.unpacked.append((entity, dirty, kind))

    def journal_of(self, dirty: Dirty, kind: type) -> Journal:
        return self.private[dirty.owner] if WIRES[kind].private and dirty.owner is not None else dirty.journal

    def snapshot(self, seat: int | None, baseline: int | None) -> bytes:
        """The records that a seat (None: a spectator) lacks since tick `baseline` (None: all of them)."""
        if baseline is None:
            return b"".join([journal.whole() for journal in self.audiences[seat]])
        records = b""
        for journal in self.audiences[seat]:
            if journal.latest > baseline:
                records += journal.since(baseline, self.stamp)
        return records

    def _publish(self, entity: int) -> None:
        for component in self.components[entity].values():
            self._introduce(entity, component)

    def _introduce(self, entity: int, component: object) -> None:
        kind, components = type(component), self.components[entity]
        if kind not in WIRES:
            return
        if kind not in self.plan.schema.index:
            raise TypeError(f"no system of {self.game.name} declares {kind.__name__} in `creates`")
        if WIRES[kind].size:  # Both sides must start from the same numbers.
            WIRES[kind].assign(component, quantized(component))
        components[Dirty].writers.pop(kind, None)
        self.changed(entity, kind)

    def _withdraw(self, dirty: Dirty) -> None:
        for kind in dirty.ticks:
            self.journal_of(dirty, kind).forget((dirty.net_id, kind))
        if dirty.ticks:
            dirty.journal.bury(dirty.net_id, self.stamp, self.plan.schema.encode(dirty.net_id, None))
        dirty.ticks.clear()
        dirty.writers.clear()


class ServerSystem(System):
    """A system that only the server can run, and that may therefore use all of its world."""

    side = Side.SERVER
    world: Authority
