"""What the server decided, on its way to the clients' scenes."""

from typing import Any

from components.wire import WIRES
from net.records import Record
from systems.engine.placement import Placement
from systems.engine.scene import ClientSystem, Scene, Snapshot
from systems.engine.server_world import ServerSystem
from systems.engine.smoothing import InterpolationBuffer
from systems.engine.system import Duty
from systems.engine.tick import Tick
from systems.replication.reconciliation import Reconciliation


class Replicate(ServerSystem):
    """Encodes each component that changed, once, into the journal of those who may see it."""

    duty = Duty.REPLICATE

    def process(self, tick: Tick) -> None:
        world = self.world
        for entry in world.unwritten:
            entry.tick = tick.number
            entry.journal.write(entry)
        world.unwritten.clear()
        world.written = tick.number


_OLD_NEWS_TICKS = 45


class ApplyReplication(ClientSystem):
    """Makes the scene follow the server's snapshots, each component in the way that the lists decide."""

    duty = Duty.APPLY_REPLICATION

    def __init__(self, world: Scene) -> None:
        super().__init__(world)
        self.reconciliation = Reconciliation(world)
        self._interpolates = Interpolation in world.plan.client

    def process(self, tick: Tick) -> None:
        scene = self.world
        while scene.inbox:
            snapshot = scene.inbox.popleft()
            if snapshot.tick > scene.heard:
                self._apply(snapshot)
        self.reconciliation.settle()

    def _apply(self, snapshot: Snapshot) -> None:
        scene = self.world
        gap = max(scene.now - scene.delay - snapshot.tick, snapshot.tick - scene.heard)
        news = not snapshot.whole and gap < _OLD_NEWS_TICKS
        if snapshot.whole:
            self._drop_all_but(snapshot.records)

        newcomers: dict[int, dict[type, Any]] = {}
        for net_id, kind, value in snapshot.records:
            entity = scene.entities.get(net_id)
            if entity is None:
                if kind and value is not None:
                    newcomers.setdefault(net_id, {})[kind] = value
            elif kind is None:
                if news:
                    scene.departed.append((entity, scene.components[entity]))
                scene.despawn(entity)
            elif value is None:
                scene.remove(entity, kind)
            elif kind in scene.known[entity]:
                self._update(entity, kind, value, snapshot.tick)
            else:
                scene.add(entity, WIRES[kind].copy(value))
                self._introduce(entity, value, snapshot.tick, news)
        for net_id, values in newcomers.items():
            entity = scene.adopt(net_id, [WIRES[kind].copy(value) for kind, value in values.items()])
            for value in values.values():
                self._introduce(entity, value, snapshot.tick, news)

        for buffer in scene.buffers.values():
            buffer.rest(snapshot.tick)
        scene.heard = snapshot.tick
        scene.applied.append(snapshot)
        self.reconciliation.confirm(snapshot.echo)

    def _drop_all_but(self, records: list[Record]) -> None:
        scene = self.world
        kept = {(net_id, kind) for net_id, kind, _ in records}
        for entity, known in list(scene.known.items()):
            gone = [kind for kind in known if (scene.net_ids[entity], kind) not in kept]
            if len(gone) == len(known):
                scene.despawn(entity)
            else:
                for kind in gone:
                    scene.remove(entity, kind)

    def _introduce(self, entity: int, value: Any, tick: int, news: bool) -> None:
        scene, kind = self.world, type(value)
        scene.known[entity][kind] = value
        scene.touched.add((entity, kind))
        if news:
            scene.arrived.append((entity, scene.components[entity][kind]))
        placement = scene.plan.placement_of(kind, scene.components[entity])
        if placement is Placement.IN_STEP or (placement is not Placement.SERVER and scene.controls(entity)):
            scene.placements[entity, kind] = placement
            self.reconciliation.told(entity, kind, tick)
        elif self._interpolates and WIRES[kind].smooth:
            scene.buffers[entity, kind] = InterpolationBuffer(tick, value)

    def _update(self, entity: int, kind: type, value: Any, tick: int) -> None:
        scene, key = self.world, (entity, kind)
        if value != scene.known[entity][kind]:
            scene.known[entity][kind] = value
            scene.touched.add(key)
        if key in scene.buffers:
            scene.buffers[key].add(tick, value)
        elif key in scene.placements:
            self.reconciliation.told(entity, kind, tick)
        else:
            WIRES[kind].assign(scene.components[entity][kind], value)


class Interpolation(ClientSystem):
    """Puts each smooth component that the server streams where it was `delay` ticks ago.

    Without this system they jump from one snapshot to the next.
    """

    def process(self, tick: Tick) -> None:
        scene = self.world
        time = tick.number - scene.delay
        for (entity, kind), buffer in scene.buffers.items():
            WIRES[kind].assign(scene.components[entity][kind], buffer.at(time))
