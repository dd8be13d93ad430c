"""The server's memory of where things were, for judging by what a player saw."""

from typing import Any

import esper

from components.wire import WIRES, quantized
from systems.engine.published_world import PublishedWorld
from systems.engine.smoothing import InterpolationBuffer
from systems.engine.tick import Tick
from systems.engine.world import Mistake

_EARLY_TICKS = 4  # A client shows a new entity on arrival, which is about this far ahead of its timeline.


class History:
    """Keeps the recent values of the rewound components, in the same buffers in which clients keep them."""

    def __init__(self, world: PublishedWorld) -> None:
        self._world = world
        self._buffers: dict[tuple[int, type], InterpolationBuffer] = {}
        self._lent: list[tuple[Any, Any]] = []

    def as_of(self, entity: int, component: Any, time: float) -> Any:
        """A copy, or None if the entity was not there to be seen. What is not rewound comes as it is."""
        plan, kind = self._world.plan, type(component)
        if not plan.remembered:
            raise Mistake("world.seen has no past to look at: name the systems that move things in `rewinds`")
        if kind not in plan.remembered:
            return component
        now, buffer = self._world.tick.number, self._buffers.get((entity, kind))
        if time < (buffer.since if buffer else now) - _EARLY_TICKS:
            return None
        value = buffer.at(min(time, now - 1)) if buffer and time < now else component
        self._lent.append((WIRES[kind].copy(value), WIRES[kind].copy(value)))
        return self._lent[-1][0]

    def record(self, tick: Tick) -> None:
        lent, self._lent = self._lent, []
        for copy, value in lent:
            if name := WIRES[type(copy)].differing_field(copy, value):
                names = " or ".join(system.__name__ for system in self._world.plan.server if system.rewinds)
                raise Mistake(
                    f"{names} changed {type(copy).__name__}.{name} in what world.seen gave it, which is the "
                    f"past: write to world.components[entity][{type(copy).__name__}]"
                )
        buffers = {}
        for kind in self._world.plan.remembered:
            for entity, component in esper.get_component(kind):
                if buffer := self._buffers.get((entity, kind)):
                    buffer.add(tick.number, quantized(component))
                buffers[entity, kind] = buffer or InterpolationBuffer(tick.number, quantized(component))
        self._buffers = buffers
