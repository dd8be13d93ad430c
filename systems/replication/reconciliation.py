"""Brings what a client simulates itself into line with the server's word, which is always a little old."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

from components.wire import WIRES
from net.limits import HISTORY_TICKS
from systems.engine.placement import Placement
from systems.engine.scene import Scene
from systems.engine.system import System
from systems.engine.tick import Tick

Key = tuple[int, type]


class Reconciliation:
    """Starts again from the server's values, and runs the client's systems on from there to the present."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._in_step: dict[Key, int] = {}
        self._predicted: set[Key] = set()
        self._history: deque[tuple[int, dict[Key, bytes]]] = deque(maxlen=HISTORY_TICKS)
        self._echo = -1
        self._unchecked = False
        self.corrections = 0
        """How often a prediction has turned out wrong."""

    def told(self, entity: int, kind: type, tick: int) -> None:
        """The server has sent this component as of `tick`. Its owner's own writes are not overruled."""
        placement = self._scene.placements[entity, kind]
        if placement is Placement.IN_STEP:
            self._in_step[entity, kind] = tick
        elif placement is Placement.PREDICTED and not WIRES[kind].internal:
            self._predicted.add((entity, kind))

    def confirm(self, echo: int) -> None:
        """A snapshot has been applied, which takes in this client's inputs up to tick `echo`."""
        if echo >= 0:
            self._echo, self._unchecked = max(self._echo, echo), True
            self._scene.outbox.confirm(echo)

    def settle(self) -> None:
        """Call it after each tick, and after each batch of snapshots."""
        if self._in_step:
            self._catch_up()
        if self._predicted:
            self._predicted &= self._scene.placements.keys()
            if not self._history or self._history[-1][0] < self._scene.simulated:
                self._remember(self._scene.simulated)
            if self._unchecked and self._mispredicted():
                self._replay()
        self._unchecked = False

    def _catch_up(self) -> None:
        """Runs the in-step systems for the ticks that the news took to get here, for those entities alone."""
        scene = self._scene
        # What is dated in this client's future waits for its tick.
        due = {key: tick for key, tick in self._in_step.items() if tick <= scene.simulated}
        if not due:
            return
        starts = defaultdict(list)
        for key, tick in due.items():
            del self._in_step[key]
            if key in scene.placements:
                starts[max(tick, scene.simulated - HISTORY_TICKS)].append(key)
        before = self._copies(
            key for key, placement in scene.placements.items() if placement is Placement.IN_STEP
        )
        systems, first = self._systems(Placement.IN_STEP), min(starts, default=scene.simulated)
        for number in range(first, scene.simulated + 1):
            for system in systems if number > first else ():
                system.process(Tick(number, [], number))
            self._reset(starts.get(number, ()))
        for system in systems:
            if system.settles:  # The server's values are older than their snapshot.
                system.process(Tick(scene.simulated, [], scene.simulated))
        for (entity, kind), old in before.items():
            if (entity, kind) not in due:
                WIRES[kind].assign(scene.components[entity][kind], old)
        self._blend({key: old for key, old in before.items() if key in due})

    def _mispredicted(self) -> bool:
        history = self._history
        while len(history) > 1 and history[1][0] <= self._echo:
            history.popleft()
        known = self._scene.known
        return history[0][1] != {(e, kind): WIRES[kind].pack(known[e][kind]) for e, kind in self._predicted}

    def _replay(self) -> None:
        """Applies the inputs that the server has not seen yet to what it says."""
        self.corrections += 1
        before = self._copies(self._predicted)
        self._reset(self._predicted)
        self._history.clear()
        self._remember(self._echo)
        systems = self._systems(Placement.PREDICTED)
        for number, commands, _ in self._scene.outbox.unconfirmed:
            for system in systems:
                system.process(Tick(number, commands, number))
            self._remember(number)
        self._blend(before)

    def _remember(self, tick: int) -> None:
        components = self._scene.components
        packed = {(e, kind): WIRES[kind].pack(components[e][kind]) for e, kind in self._predicted}
        self._history.append((tick, packed))

    def _systems(self, placement: Placement) -> list[System]:
        return [
            system for system in self._scene.systems if self._scene.plan.placements[type(system)] is placement
        ]

    def _copies(self, keys: Iterable[Key]) -> dict[Key, Any]:
        return {(e, kind): WIRES[kind].copy(self._scene.components[e][kind]) for e, kind in keys}

    def _reset(self, keys: Iterable[Key]) -> None:
        for entity, kind in keys:
            WIRES[kind].assign(self._scene.components[entity][kind], self._scene.known[entity][kind])

    def _blend(self, before: dict[Key, Any]) -> None:
        for key, old in before.items():
            if key in self._scene.blends:
                self._scene.blends[key].corrected(old)
