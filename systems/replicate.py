"""The last of the server's systems."""

from collections.abc import Callable
from typing import Any

from components.dirty import Dirty
from components.wire import WIRES
from systems.authority import ServerSystem
from systems.row import Row
from systems.system import Tick


class Replicate(ServerSystem):
    """Encodes each component that changed, once, into the journal of those who may see it."""

    def process(self, tick: Tick) -> None:
        world = self.world
        for entity, dirty, kind in world.unpacked:
            write = dirty.writers.get(kind)
            if write is None:
                components = world.components.get(entity, {})
                if kind not in components:
                    continue
                write = dirty.writers[kind] = self._writer(dirty, kind, components)
            write(tick.number)
        world.unpacked.clear()
        world.stamp = tick.number + 1

    def _writer(self, dirty: Dirty, kind: type, components: dict[type, Any]) -> Callable[[int], None]:
        """Looks up once all that stays the same between one change of a component and the next."""
        plan, write = self.world.plan, self.world.journal_of(dirty, kind).write
        key, header = (dirty.net_id, kind), plan.schema.header(dirty.net_id, kind)
        pack, component = WIRES[kind].pack, components[kind]
        if plan.row_of(kind, components) is Row.IN_STEP:
            # It goes on changing unmarked, and a client runs it on from the snapshot's tick.
            return lambda tick: write(key, tick, lambda: header + pack(component))
        return lambda tick: write(key, tick, header + pack(component))
