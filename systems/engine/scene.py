"""A client's world: its copy of what it may see, and what its own systems make of that."""

import math
from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from components.round import Round
from components.wire import WIRES, quantized
from net.inputs import Command, Outbox
from net.journal import Entry, Journal
from net.limits import TICK_HZ
from net.records import Record
from systems.engine.plan import Plan
from systems.engine.predicted_spawns import PredictedSpawns
from systems.engine.smoothing import CorrectionBlend, InterpolationBuffer
from systems.engine.system import Placement, Side, System
from systems.engine.tick import Pilot, Tick
from systems.engine.world import Mistake, World, describe_misfit

T = TypeVar("T")
_CATCH_UP_TICKS = 10 * TICK_HZ


@dataclass(slots=True)
class Snapshot:
    """What changed up to the server's `tick`, or all there is if it is `whole`."""

    tick: int
    records: list[Record]
    whole: bool = False
    echo: int = -1
    """The last of this client's ticks whose inputs it takes into account."""


class Scene(World):
    """Feed it snapshots through `inbox`, a whole one first, and `advance` it once a frame."""

    def __init__(self, plan: Plan, seat: int | None = None, map: Any = None) -> None:
        super().__init__(plan.game, plan.schema, map)
        self.plan = plan
        self.seat = seat
        """None for one who only watches."""
        self.followed = seat
        """Whom a camera is to follow: at first the own player, or whoever recorded a replay."""
        self.pilot: Pilot | None = None
        self.round, self.round_entity = Round(), 0
        self.inbox: deque[Snapshot] = deque()
        self.outbox = Outbox(plan.input, seat or 0)
        self.uploads = Journal()
        """What this client's own systems wrote, for the server."""
        self.now = 0.0
        """This frame's time on the shared clock, in ticks."""
        self.last_frame = 0.0
        self.delay = 0.0
        """How many ticks behind `now` streamed things are shown."""
        self.simulated = self.heard = -1
        """The last tick that was run here, and that of the last snapshot."""

        self.known: dict[int, dict[type, Any]] = {}
        """The server's last word on each entity."""
        self.placements: dict[tuple[int, type], Placement] = {}
        """The components that this side simulates, and in which way."""
        self.buffers: dict[tuple[int, type], InterpolationBuffer] = {}
        self.blends: dict[tuple[int, type], CorrectionBlend] = {}
        self.applied: list[Snapshot] = []
        """With this frame."""
        self.arrived: list[tuple[int, Any]] = []
        self.departed: list[tuple[int, dict[type, Any]]] = []
        self.touched: set[tuple[int, type]] = set()
        self.decided: dict[tuple[int, type], Entry] = {}
        """The components that this side decides, each with the value that it last sent."""
        self.spawns = PredictedSpawns()
        self.systems = plan.install(self, plan.client)
        self._running: type[System[Any]] = System

    @property
    def ready(self) -> bool:
        """Whether the first snapshot has been applied. Until then the world is empty."""
        return self.heard >= 0

    def advance(self, now: float, delay: float = 0.0) -> None:
        """Applies what has arrived, and runs the client's list for each tick up to `now`."""
        self.enter()
        self.applied, self.arrived, self.departed, self.touched = [], [], [], set()
        self.last_frame, self.now, self.delay = self.now, max(self.now, now), delay
        due = math.floor(self.now)
        if self.simulated < 0 or due - self.simulated > _CATCH_UP_TICKS:
            self.simulated = due - 1
        # ApplyReplication runs before the first tick and after each, and in frames that have none.
        self.systems[0].process(Tick(self.simulated))
        while self.ready and self.simulated < due:
            self._step(Tick(self.simulated + 1, [], self.simulated + 1))

    def _step(self, tick: Tick) -> None:
        for blend in self.blends.values():
            blend.begin_tick()
        if self.spawns.made or self.spawns.expiries:
            self._end_spawns(tick.number)
        self.run(self.systems[1:], tick)
        self.upload()
        for blend in self.blends.values():
            blend.end_tick()
        self.simulated = tick.number
        self.systems[0].process(tick)

    def run(self, systems: Iterable[System], tick: Tick) -> None:
        for system in systems:
            self._running = type(system)
            system.process(tick)
        self._running = System

    def interpolate(self, now: float) -> None:
        """Puts what is streamed where a frame of that moment shows it."""
        for (entity, kind), buffer in self.buffers.items():
            WIRES[kind].assign(self.components[entity][kind], buffer.at(now - self.delay))

    def upload(self) -> None:
        """Queues for the server whatever this side decides and has changed, marked or not."""
        for (entity, kind), entry in self.decided.items():
            if (component := self.components[entity][kind]) != entry.value:
                self.check_fit(entity, kind)
                entry.tick, entry.value = self.simulated + 1, WIRES[kind].copy(component)
                self.uploads.write(entry)

    def check_fit(self, entity: int, kind: type) -> None:
        """Raises `Mistake` if one of this side's systems has written what the wire cannot carry."""
        if misfit := describe_misfit(self.components[entity][kind]):
            writer = self.plan.writer(kind, self.components[entity]) or System
            raise Mistake(f"{writer.__name__}: {misfit}")

    def shown(self, entity: int, kind: type[T]) -> T:
        """A component as this frame should draw it: smooth between ticks, with corrections blended in."""
        key, component = (entity, kind), self.components[entity][kind]
        if key in self.buffers:
            component = self.buffers[key].at(self.now - self.delay)
        elif key in self.placements and WIRES[kind].smooth:
            if key not in self.blends:
                self.blends[key] = CorrectionBlend(component, leads=self.placements[key] is Placement.IN_STEP)
            component = self.blends[key].at(self.now - self.simulated)
        return component  # type: ignore[no-any-return]

    def latest(self, entity: int, kind: type[T]) -> T:
        """A component as the server last sent it. One of a predicted spawn comes as it is."""
        component: T = self.known.get(entity, self.components[entity])[kind]
        return component

    def arrivals(self, kind: type[T]) -> list[tuple[int, T]]:
        """The components that appeared with this frame. What is old news by now is left out."""
        return [(e, c) for e, c in self.arrived if type(c) is kind and e in self.components]

    def departures(self, kind: type) -> list[tuple[int, dict[type, Any]]]:
        """The entities with a `kind` that this frame deleted, and all that they had. No old news."""
        return [(entity, components) for entity, components in self.departed if kind in components]

    def changes(self, kind: type) -> list[int]:
        """The entities whose `kind` this frame's snapshots created, changed or removed, old news too."""
        return [entity for entity, touched in self.touched if touched is kind]

    def keyframe(self) -> bytes:
        """The records of a whole snapshot of tick `heard`."""
        return b"".join(
            self.schema.encode(self.net_ids[entity], kind, self._current(entity, kind))
            for entity, components in self.known.items()
            for kind in components
        )

    def _current(self, entity: int, kind: type) -> Any:
        return (self.components if self.placements.get((entity, kind)) is Placement.IN_STEP else self.known)[
            entity
        ][kind]

    def controls(self, entity: int) -> bool:
        return self.seat is not None and self.owner(entity) == self.seat

    # What systems call. On a client the server's entities come and go by the server's word alone.

    def spawn(
        self,
        *components: object,
        by: Command | None = None,
        only_for: int | None = None,
        zone: Hashable = None,
        seconds: float | None = None,
    ) -> int:
        """What a predicted system spawns stands in for the server's entity until that comes."""
        system, first = self._running, self._first_replicated(components)
        if first is None or self.plan.placements.get(system) is not Placement.PREDICTED:
            return super().spawn(*components)
        if not isinstance(by, Command):
            raise Mistake(
                f"{system.__name__} is predicted, and spawns {self.schema.codecs[first].kind.__name__} "
                "without saying which command made it: call world.spawn(…, by=command)"
            )
        key = self.spawns.next_key(by.tick, first)
        if key not in self.spawns.entities:
            self.spawns.entities[key] = entity = self._predict(system, components)
            if seconds is not None:
                self.spawns.expiries[entity] = by.tick + round(seconds * TICK_HZ)
        return self.spawns.entities[key]

    def despawn(self, entity: int | None) -> None:
        if entity is not None and not self._is_the_servers(entity):
            self.discard(entity)

    def add(self, entity: int, component: object) -> None:
        kind = type(component)
        if kind not in WIRES or not self._is_the_servers(entity):
            self._attach(entity, component)
        elif (entity, kind) in self.placements:
            WIRES[kind].assign(self.components[entity][kind], component)

    def remove(self, entity: int, kind: type) -> None:
        if kind not in WIRES or not self._is_the_servers(entity):
            self._detach(entity, kind)

    # What replication calls.

    def adopt(self, net_id: int, components: list[Any], entity: int | None = None) -> int:
        """Creates the copy of one of the server's entities, or makes a predicted spawn that."""
        if entity is None:
            entity = super().spawn(*components)
        self._name_entity(entity, net_id)
        self.known[entity] = {}
        if Round in self.components[entity]:
            self.round, self.round_entity = self.components[entity][Round], entity
        return entity

    def attach(self, entity: int, component: object) -> None:
        self._attach(entity, component)

    def detach(self, entity: int, kind: type) -> None:
        if self.known[entity].pop(kind, None) is not None:
            self.touched.add((entity, kind))
        self.unplace(entity, kind)
        self._detach(entity, kind)

    def discard(self, entity: int, *, news: bool = False) -> None:
        if news and entity in self.components:
            self.departed.append((entity, self.components[entity]))
        self.touched.update((entity, kind) for kind in self.known.pop(entity, ()))
        for kind in self.components.get(entity, ()):
            self.unplace(entity, kind)
        self.spawns.expiries.pop(entity, None)
        super().despawn(entity)

    def reindex(self, entity: int) -> None:
        """Its owner may have changed."""
        self._index(entity)

    def unplace(self, entity: int, kind: type) -> None:
        """This side no longer simulates or interpolates the component."""
        if entry := self.decided.pop((entity, kind), None):
            self.uploads.forget(entry)
        for table in (self.placements, self.buffers, self.blends):
            table.pop((entity, kind), None)

    def _is_the_servers(self, entity: int) -> bool:
        return entity in self.known or entity in self.spawns.entities.values()

    def _predict(self, system: type, components: tuple[object, ...]) -> int:
        shared = [component for component in components if type(component) in WIRES]
        for component in shared:
            if misfit := describe_misfit(component):
                raise Mistake(f"{system.__name__}: {misfit}")
            WIRES[type(component)].assign(component, quantized(component))
        entity = super().spawn(*components)
        for component in shared:
            self.arrived.append((entity, component))
            placement = self.plan.placement_of(type(component), self.components[entity])
            if placement is not Placement.SERVER:
                self.placements[entity, type(component)] = placement
        return entity

    def _end_spawns(self, now: int) -> None:
        self.spawns.begin_run()
        for entity in [entity for entity, at in self.spawns.expiries.items() if at <= now]:
            if entity in self.net_ids:
                self.spawns.spent.add(self.net_ids[entity])
            self.discard(entity, news=True)

    def _viewpoint(self, entity: int) -> tuple[int | None, float]:
        return self.seat, self.simulated + 1

    def _as_of(self, entity: int, component: Any, time: float) -> Any:
        buffer = self.buffers.get((entity, type(component)))
        return buffer.at(time - self.delay) if buffer else component


class ClientSystem(System[Scene]):
    """A system that only a client can run, and that may therefore use all of its scene."""

    side = Side.CLIENT
