"""What the server decided, on its way to the clients' scenes."""

from typing import Any

from components.engine import Overruled, Spawned
from components.players import Owner
from components.wire import WIRES
from net.journal import Entry
from net.records import Record
from systems.engine.plan import Plan
from systems.engine.predicted_spawns import SpawnKey
from systems.engine.scene import ClientSystem, Scene, Snapshot
from systems.engine.server_world import ServerSystem
from systems.engine.smoothing import InterpolationBuffer
from systems.engine.system import Duty, Placement
from systems.engine.tick import Tick
from systems.replication.reconciliation import Reconciliation

_OLD_NEWS_TICKS = 45


class Replicate(ServerSystem):
    """Encodes each component that changed, once, into the journal of those who may see it."""

    duty = Duty.REPLICATE

    def process(self, tick: Tick) -> None:
        world = self.world
        if world.unseen:
            world.reveal(tick)
        for entry in world.unwritten:
            if entry.queued:
                entry.tick, entry.queued = tick.number, False
                entry.journal.write(entry)
        world.unwritten.clear()
        world.written = tick.number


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

    def change_prediction(self, plan: Plan) -> None:
        """Goes on by a plan that differs from the scene's only in what it predicts."""
        scene = self.world
        scene.enter()
        systems = {type(system): system for system in scene.systems}
        added = plan.install(scene, [kind for kind in plan.client if kind not in systems])
        systems.update({type(system): system for system in added})
        scene.plan, scene.systems = plan, [systems[kind] for kind in plan.client]
        self.reconciliation.forget_predictions()
        for entity, known in scene.known.items():
            for kind in known if scene.controls(entity) else ():
                if scene.placements.get((entity, kind)) in (None, Placement.PREDICTED):
                    self._place(entity, kind, scene.heard)

    def _apply(self, snapshot: Snapshot) -> None:
        scene = self.world
        gap = max(scene.now - scene.delay - snapshot.tick, snapshot.tick - scene.heard)
        news = not snapshot.whole and gap < _OLD_NEWS_TICKS
        if snapshot.whole:
            self._drop_all_but(snapshot.records)

        tick, newcomers, recast = snapshot.tick, dict[int, dict[type, Any]](), set[int]()
        for net_id, kind, value in snapshot.records:
            entity = scene.entities.get(net_id)
            if entity is None:
                if kind is None:
                    scene.spawns.spent.discard(net_id)
                elif value is not None and net_id not in scene.spawns.spent:
                    newcomers.setdefault(net_id, {})[kind] = value
                continue
            if kind is None or (value is None and scene.known[entity].keys() == {kind}):
                scene.discard(entity, news=news)
                continue
            held = kind in scene.known[entity]
            if value is None:
                scene.detach(entity, kind)
            elif held:
                self._update(entity, kind, value, tick)
            else:
                scene.attach(entity, WIRES[kind].copy(value))
                self._introduce(entity, value, tick, news)
            if held and isinstance(value, Owner) and value.seat != scene.owner(entity):
                scene.components[entity][kind].seat = value.seat
                recast.add(entity)
            elif held != (value is not None) and (kind in scene.plan.subjects or issubclass(kind, Owner)):
                recast.add(entity)
        for net_id, values in newcomers.items():
            self._adopt(net_id, values, tick, news)
        for entity in recast & scene.known.keys():
            scene.reindex(entity)
            for kind in scene.known[entity]:
                self._place(entity, kind, tick)

        for buffer in scene.buffers.values():
            buffer.rest(snapshot.tick)
        scene.heard = snapshot.tick
        scene.applied.append(snapshot)
        self.reconciliation.confirm(snapshot.echo)

    def _drop_all_but(self, records: list[Record]) -> None:
        scene = self.world
        kept = {(net_id, kind) for net_id, kind, _ in records}
        scene.spawns.spent &= {net_id for net_id, _ in kept}
        for entity, known in list(scene.known.items()):
            gone = [kind for kind in known if (scene.net_ids[entity], kind) not in kept]
            if len(gone) == len(known):
                scene.discard(entity)
            else:
                for kind in gone:
                    scene.detach(entity, kind)

    def _adopt(self, net_id: int, values: dict[type, Any], tick: int, news: bool) -> None:
        """A predicted spawn becomes the server's entity, and is no news a second time."""
        scene, spawned, predicted = self.world, values.get(Spawned), None
        if spawned:
            predicted = scene.spawns.entities.pop(SpawnKey(spawned.tick, spawned.kind, spawned.number), None)
        if predicted is not None and predicted not in scene.components:
            scene.spawns.spent.add(net_id)
            return
        foreseen = set(scene.components[predicted]) if predicted else set()
        copies = [WIRES[kind].copy(value) for kind, value in values.items() if kind not in foreseen]
        entity = scene.adopt(net_id, copies, predicted)
        if predicted:
            for component in copies:
                scene.attach(entity, component)
            for kind in (foreseen & WIRES.keys()) - values.keys():
                scene.detach(entity, kind)
        for kind, value in values.items():
            self._introduce(entity, value, tick, news and kind not in foreseen)

    def _introduce(self, entity: int, value: Any, tick: int, news: bool) -> None:
        scene, kind = self.world, type(value)
        scene.known[entity][kind] = value
        scene.touched.add((entity, kind))
        if news:
            scene.arrived.append((entity, scene.components[entity][kind]))
        if kind is Overruled:
            self.reconciliation.overruled = True
        self._place(entity, kind, tick)

    def _place(self, entity: int, kind: type, tick: int) -> None:
        """Settles how this side keeps a component up to date."""
        scene, key, value = self.world, (entity, kind), self.world.known[entity][kind]
        placement = scene.plan.placement_of(kind, scene.components[entity])
        simulated = placement is Placement.IN_STEP or (
            placement is not Placement.SERVER and scene.controls(entity)
        )
        goes_on = scene.placements.get(key) is placement if simulated else key in scene.buffers
        if not goes_on:
            scene.unplace(entity, kind)
            WIRES[kind].assign(scene.components[entity][kind], value)
        if simulated:
            scene.placements[key] = placement
            if placement is Placement.OWNER and key not in scene.decided:
                header = scene.schema.header(scene.net_ids[entity], kind)
                scene.decided[key] = Entry(scene.uploads, header, pack=WIRES[kind].pack)
            self.reconciliation.told(entity, kind, tick, new=not goes_on)
        elif not goes_on and self._interpolates and (WIRES[kind].smooth or kind in scene.plan.remembered):
            scene.buffers[key] = InterpolationBuffer(tick, value)

    def _update(self, entity: int, kind: type, value: Any, tick: int) -> None:
        scene, key = self.world, (entity, kind)
        if value != scene.known[entity][kind]:
            scene.known[entity][kind] = value
            scene.touched.add(key)
            if kind is Overruled:
                self.reconciliation.overruled = True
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

    duty = Duty.INTERPOLATION

    def process(self, tick: Tick) -> None:
        self.world.interpolate(tick.number)
