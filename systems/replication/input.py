"""What players do, on its way from the client's list to the server's."""

from typing import Any

from components.wire import WIRES
from net.datagrams import OLDEST_AGE_TICKS
from net.inputs import Inbox
from net.limits import INPUTS_A_TICK, REWIND_TICKS
from systems.engine.placement import Placement
from systems.engine.scene import ClientSystem
from systems.engine.server_world import ServerSystem
from systems.engine.system import Duty, System
from systems.engine.tick import Tick


class SendInput(ClientSystem):
    """Asks the pilot for its inputs, queues them for the server and hands them to the systems after it."""

    duty = Duty.SEND_INPUT

    def process(self, tick: Tick) -> None:
        scene = self.world
        # After a stall, ticks that are too old to send are run without input.
        if scene.pilot is None or scene.seat is None or scene.now - tick.number >= OLDEST_AGE_TICKS:
            return
        inputs = scene.pilot.inputs(scene, tick)
        most = 1 if scene.game.paced else INPUTS_A_TICK
        if len(inputs) > most:
            inputs = [inputs[(index + 1) * len(inputs) // most - 1] for index in range(most)]
        tick.commands = scene.outbox.add(tick.number, inputs)


class ReceiveInput(ServerSystem):
    """Hands the tick its commands, and takes over what owners wrote, as far as their systems allow it."""

    duty = Duty.RECEIVE_INPUT

    def open(self) -> None:
        self._judges = {
            s: s(self.world)
            for s, placement in self.world.plan.placements.items()
            if placement is Placement.OWNER
        }
        self._wanted: dict[tuple[int, type], tuple[System, Any]] = {}
        self._allowed_at: dict[tuple[int, type], int] = {}

    def process(self, tick: Tick) -> None:
        number, commands, horizon = tick.number, tick.commands, tick.horizon
        for inbox in self.world.inboxes.values():
            floor = inbox.release(number, commands)
            if floor < horizon:
                horizon = floor
            if inbox.records:
                self._note(inbox)
        tick.horizon = horizon
        if self._wanted:
            self._grant(number)

    def _note(self, inbox: Inbox) -> None:
        """Keeps only writes to the seat's own entities, of components that the lists leave to it."""
        world = self.world
        for net_id, kind, value in inbox.records:
            entity = world.entities.get(net_id)
            if entity is None or kind is None or value is None or world.owner(entity) != inbox.seat:
                continue
            writer = world.plan.writer(kind, world.components[entity])
            if writer in self._judges and kind in world.components[entity]:
                self._wanted[entity, kind] = self._judges[writer], value
        inbox.records = []

    def _grant(self, now: int) -> None:
        """A write that is allowed only in part stays wanted, so a speed limit delays it and loses nothing."""
        for (entity, kind), (judge, wanted) in list(self._wanted.items()):
            if not self._move_towards(entity, kind, judge, wanted, now):
                del self._wanted[entity, kind]

    def _move_towards(self, entity: int, kind: type, judge: System, wanted: Any, now: int) -> bool:
        """Whether it got some way, and has further to go."""
        component = self.world.components.get(entity, {}).get(kind)
        if component is None:
            return False
        ticks = min(now - self._allowed_at.get((entity, kind), 0), REWIND_TICKS)
        allowed = judge.allow(entity, component, wanted, ticks)
        if allowed == component:
            return False
        self._allowed_at[entity, kind] = now
        WIRES[kind].assign(component, allowed)
        self.changed(entity, kind)
        return bool(allowed != wanted)
