"""A client's world: its copy of what it may see, and what its own systems make of that."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any, TypeVar

from components.round import Round
from components.wire import WIRES
from net.inputs import Outbox
from net.journal import Entry, Journal
from net.limits import TICK_HZ
from net.records import Record
from systems.engine.placement import Placement
from systems.engine.plan import Plan
from systems.engine.smoothing import CorrectionBlend, InterpolationBuffer
from systems.engine.system import Side, System
from systems.engine.tick import Pilot, Tick
from systems.engine.world import World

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
        self.pilot: Pilot | None = None
        self.round, self.round_entity = Round(), 0
        self.inbox: deque[Snapshot] = deque()
        self.outbox = Outbox(plan.input, seat or 0)
        self.uploads = Journal()
        """What this client's own systems wrote, for the server."""
        self.now = 0.0
        """This frame's time on the shared clock, in ticks."""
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
        self._uploaded: dict[tuple[int, type], Entry] = {}
        self.systems = plan.install(self, plan.client, sending=(Placement.OWNER,))

    @property
    def ready(self) -> bool:
        """Whether the first snapshot has been applied. Until then the world is empty."""
        return self.heard >= 0

    def advance(self, now: float, delay: float = 0.0) -> None:
        """Applies what has arrived, and runs the client's list for each tick up to `now`."""
        self.enter()
        self.applied, self.arrived, self.departed, self.touched = [], [], [], set()
        self.now, self.delay = max(self.now, now), delay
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
        for system in self.systems[1:]:
            system.process(tick)
        for blend in self.blends.values():
            blend.end_tick()
        self.simulated = tick.number
        self.systems[0].process(tick)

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
        """A component as the server last sent it."""
        component: T = self.known[entity][kind]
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

    def changed(self, entity: int, kind: type) -> None:
        if self.placements.get((entity, kind)) is Placement.OWNER:
            if (entity, kind) not in self._uploaded:
                header = self.schema.header(self.net_ids[entity], kind)
                self._uploaded[entity, kind] = Entry(self.uploads, header, pack=WIRES[kind].pack)
            entry = self._uploaded[entity, kind]
            entry.tick, entry.value = self.simulated + 1, self.components[entity][kind]
            self.uploads.write(entry)

    def adopt(self, net_id: int, components: list[Any]) -> int:
        """Creates the copy of one of the server's entities."""
        entity = self.spawn(*components)
        self._name_entity(entity, net_id)
        self.known[entity] = {}
        if Round in self.components[entity]:
            self.round, self.round_entity = self.components[entity][Round], entity
        return entity

    def despawn(self, entity: int) -> None:
        for kind in self.known.pop(entity, ()):
            self._forget(entity, kind)
        super().despawn(entity)

    def remove(self, entity: int, kind: type) -> None:
        if self.known.get(entity, {}).pop(kind, None) is not None:
            self._forget(entity, kind)
        super().remove(entity, kind)

    def _forget(self, entity: int, kind: type) -> None:
        self.touched.add((entity, kind))
        if entry := self._uploaded.pop((entity, kind), None):
            self.uploads.forget(entry)
        for table in (self.placements, self.buffers, self.blends):
            table.pop((entity, kind), None)


class ClientSystem(System):
    """A system that only a client can run, and that may therefore use all of its scene."""

    side = Side.CLIENT
    world: Scene
