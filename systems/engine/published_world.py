"""A world whose changes are noted for those who may see them."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from components.engine import Dirty, Overruled, Spawned, Viewpoint
from components.players import Owner
from components.wire import WIRES, quantized
from net.inputs import Command
from net.journal import Entry, Journal
from net.limits import TICK_HZ
from net.records import SHORT_IDS
from systems.engine.plan import Plan
from systems.engine.system import Placement
from systems.engine.tick import Tick
from systems.engine.world import Mistake, World, describe_misfit

_LONGEST_LEAD_TICKS = 2**15 - 1


class PublishedWorld(World):
    """Tracks what changes and who may see it. Each audience (everyone, a zone, a seat) has a journal."""

    def __init__(self, plan: Plan, now: int, map: Any, rng: Random) -> None:
        super().__init__(plan.game, plan.schema, map, rng)
        self.plan = plan
        self.tick = Tick(now)
        """The tick that is being run, or else the last one."""
        self.unwritten: list[Entry] = []
        """What has changed since `Replicate` last ran. Those that are no longer `queued` do not count."""
        self.written = now
        """The tick on which it did."""
        self.everyone = Journal()
        self.private: defaultdict[int | None, Journal] = defaultdict(Journal)
        """Each seat's. What lies under None is sent to nobody."""
        self.audiences: dict[int | None, tuple[Journal, ...]] = {None: (self.everyone,)}
        """The journals that each seat is sent; under None, a spectator's. A new tuple means a new view."""
        self.overruled: dict[int, int] = {}
        """The seats that have yet to hear of a write to what they decide, each with its tick."""
        self.inspect: Callable[[object], None] | None = None
        """Is shown each new replicated component."""
        self._followed: dict[type, dict[int, Entry]] = {}
        """Those of `Dirty.entries` whose changes are sent, by type and then entity."""
        self._zones: defaultdict[Hashable, Journal] = defaultdict(Journal)
        self._short_ids, self._ids = iter(range(SHORT_IDS)), itertools.count(SHORT_IDS)
        self._expiries: list[tuple[int, int]] = []
        self._spawned: Counter[tuple[int, int, int]] = Counter()
        self._spawned_at = now

    def watch(self, seat: int, zone: Hashable) -> None:
        """Shows the seat this zone instead of its last one."""
        if self._zones[zone] not in self.audiences[seat]:
            self.audiences[seat] = (self.everyone, self._zones[zone], self.private[seat])
            self._lead_spectators()

    def move(self, entity: int, zone: Hashable) -> None:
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
        by: Command | None = None,
        only_for: int | None = None,
        zone: Hashable = None,
        seconds: float | None = None,
    ) -> int:
        entity = super().spawn(*components, *(() if by is None else self._traces(by, components)))
        # What players own lasts and changes most, so it gets the few ids that have a short form.
        moves = self.schema.codecs[0].kind in self.components[entity]
        lasts = seconds is None and by is None and self.owner(entity) is not None
        short_id = next(self._short_ids, None) if moves and lasts else None
        self._name_entity(entity, next(self._ids) if short_id is None else short_id)
        if only_for is not None:
            journal = self.private[only_for]
        else:
            journal = self.everyone if zone is None else self._zones[zone]
        self._attach(entity, Dirty(journal, self.written + 1, only_for))
        self._publish(entity)
        if seconds is not None:
            self.expire(entity, seconds)
        return entity

    def despawn(self, entity: int | None) -> None:
        if entity in self.components:
            dirty = self.components[entity][Dirty]
            if dirty.journal is not self.everyone:  # Its owner may be outside its audience.
                for kind, entry in dirty.entries.items():
                    if entry.journal is not dirty.journal:
                        self._retract(entity, kind, entry.journal)
            self._withdraw(entity)
            super().despawn(entity)

    def add(self, entity: int, component: object) -> None:
        kind, replaces = type(component), type(component) in self.components[entity]
        owner = self.owner(entity)
        super().add(entity, component)
        self._introduce(entity, component)
        if isinstance(component, Owner) and component.seat != owner:
            self._hand_over(entity, component.seat)
        elif kind in self.plan.subjects and not replaces:
            self._reconsider(entity)
        if replaces:
            self.changed(entity, kind)

    def remove(self, entity: int, kind: type) -> None:
        if kind not in self.components[entity]:
            return
        if kind in WIRES:
            self._enter(entity, kind, self.schema.encode(self.net_ids[entity], kind))
        super().remove(entity, kind)
        if kind in self.plan.subjects or issubclass(kind, Owner):
            self._reconsider(entity)

    def changed(self, entity: int, kind: type) -> None:
        followed = self._followed.get(kind)
        if followed is not None and (entry := followed.get(entity)) is not None:
            self._queue(entry)
            if entry.watched:
                self._heed(entity, kind)

    def relay(self, entity: int, kind: type) -> None:
        """`changed`, for a write that its owner made or would have made."""
        followed = self._followed.get(kind)
        if followed is not None and (entry := followed.get(entity)) is not None:
            self._queue(entry)

    def overrule(self, seat: int) -> None:
        """Has the seat's client go on from the server's values. Until it does, its own count for nothing."""
        if (player := self.players.get(seat)) is None or not self.plan.overrulable:
            return
        at = self.overruled[seat] = self.written + 1
        if Overruled in self.components[player]:
            self.components[player][Overruled].at = at
            self.relay(player, Overruled)
        else:
            self.add(player, Overruled(at))

    def snapshot(self, seat: int | None, baseline: int | None) -> bytes:
        """The records that a seat (None: a spectator) lacks since tick `baseline` (None: all of them)."""
        if baseline is None:
            return b"".join([journal.whole() for journal in self.audiences[seat]])
        records = b""
        for journal in self.audiences[seat]:
            if journal.latest > baseline:
                records += journal.since(baseline, self.tick.number)
        return records

    def _lead_spectators(self) -> None:
        """They see the zone that the lowest seat sees."""
        if self.players and (public := self.audiences[min(self.players)][:-1]) != self.audiences[None]:
            self.audiences[None] = public

    def _traces(self, by: Command, components: tuple[object, ...]) -> list[object]:
        """What ties an entity to the command that made it."""
        if not isinstance(by, Command):
            raise Mistake(f"world.spawn takes the command itself as `by`, and not {by!r}")
        now, kinds = self.tick.number, [type(component) for component in components]
        in_step = any(self.plan.placement_of(kind, kinds) is Placement.IN_STEP for kind in kinds)
        traces: list[object] = [Viewpoint(by.seat, now - by.end if in_step else 0)]
        if Spawned in self.schema.index and (first := self._first_replicated(components)) is not None:
            if self._spawned_at != now:
                self._spawned_at, self._spawned = now, Counter()
            number = self._spawned[by.seat, by.tick, first]
            self._spawned[by.seat, by.tick, first] += 1
            lead = min(now - by.tick, _LONGEST_LEAD_TICKS)
            traces.append(Spawned(by.seat, max(0, by.tick), first, number % 256, lead))
        return traces

    def _heed(self, entity: int, kind: type) -> None:
        components = self.components[entity]
        if issubclass(kind, Owner) and components[kind].seat != self.owner(entity):
            self._hand_over(entity, components[kind].seat)
        seat = self.owner(entity)
        if seat is not None and self.plan.placement_of(kind, components) is Placement.OWNER:
            self.overrule(seat)

    def _hand_over(self, entity: int, seat: int) -> None:
        """An entity has one owner, however many of its components name one."""
        for kind, component in self.components[entity].items():
            if isinstance(component, Owner) and component.seat != seat:
                component.seat = seat
                self.relay(entity, kind)
        self._index(entity)
        self._reconsider(entity)

    def _reconsider(self, entity: int) -> None:
        """Its owner or its subjects have changed, and with them perhaps who is sent what, and when."""
        components = self.components[entity]
        for kind, entry in list(components[Dirty].entries.items()):
            if kind in components:
                self._introduce(entity, components[kind])
                if entry.journal is not components[Dirty].entries[kind].journal:
                    self._retract(entity, kind, entry.journal)

    def _publish(self, entity: int) -> None:
        for component in self.components[entity].values():
            self._introduce(entity, component)

    def _introduce(self, entity: int, component: object) -> None:
        kind, components = type(component), self.components[entity]
        if kind not in WIRES:
            return
        if kind not in self.schema.index:
            raise Mistake(f"no system of {self.game.name} declares {kind.__name__}: add it to `creates`")
        if self.inspect:
            self.inspect(component)
        wire = WIRES[kind]
        if wire.size and wire.blended:  # Both sides must start from the same numbers.
            try:
                wire.assign(component, quantized(component))
            except Exception as error:
                raise Mistake(describe_misfit(component) or str(error)) from error
        entry = self._enter(entity, kind, self.schema.header(self.net_ids[entity], kind))
        placement = self.plan.placement_of(kind, components)
        entry.value, entry.pack, entry.followed = component, wire.pack, not wire.internal
        if entry.followed:
            self._followed.setdefault(kind, {})[entity] = entry
        entry.live = wire.internal or placement is Placement.IN_STEP
        entry.watched = placement is Placement.OWNER or isinstance(component, Owner)

    def _enter(self, entity: int, kind: type, header: bytes) -> Entry:
        """Gives a component a new entry, in the journal of those who may see it."""
        components = self.components[entity]
        dirty = components[Dirty]
        journal = dirty.journal
        if kind in dirty.entries:
            self._strike(dirty.entries[kind])
            self._unfollow(entity, kind)
        if WIRES[kind].private:
            seat = components[kind].seat if kind is Spawned else self.owner(entity)
            journal = self.private[dirty.only_for if seat is None else seat]
        entry = dirty.entries[kind] = Entry(journal, header)
        self._queue(entry)
        return entry

    def _queue(self, entry: Entry) -> None:
        if not entry.queued:
            entry.queued = True
            self.unwritten.append(entry)

    def _strike(self, entry: Entry) -> None:
        entry.journal.forget(entry)
        entry.queued = False

    def _unfollow(self, entity: int, kind: type) -> None:
        if followed := self._followed.get(kind):
            followed.pop(entity, None)

    def _retract(self, entity: int, kind: type | None, journal: Journal) -> None:
        self._queue(Entry(journal, self.schema.encode(self.net_ids[entity], kind)))

    def _withdraw(self, entity: int) -> None:
        dirty = self.components[entity][Dirty]
        if dirty.born <= self.written:  # Or else nobody has heard of it.
            self._retract(entity, None, dirty.journal)
        while dirty.entries:
            kind, entry = dirty.entries.popitem()
            self._strike(entry)
            self._unfollow(entity, kind)
