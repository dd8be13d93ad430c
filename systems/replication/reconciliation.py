"""Brings what a client simulates itself into line with the server's word, which is always a little old."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

from components.engine import Spawned
from components.wire import WIRES
from net.limits import HISTORY_TICKS
from systems.engine.predicted_spawns import SpawnKey
from systems.engine.scene import Scene
from systems.engine.system import Placement, System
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
        self._unborn: set[Key] = set()
        self.overruled = False
        """The server has written, or refused, something that this client decides."""
        self.corrections = 0
        """How often a prediction has turned out wrong."""

    def told(self, entity: int, kind: type, tick: int, *, new: bool = False) -> None:
        """The server has sent this component as of `tick`."""
        scene, key = self._scene, (entity, kind)
        if scene.placements[key] is Placement.IN_STEP:
            spawned = scene.components[entity].get(Spawned)
            self._in_step[key] = tick - (spawned.lead if spawned and spawned.seat == scene.seat else 0)
            if new:
                self._unborn.add(key)
        elif scene.placements[key] is Placement.PREDICTED and not WIRES[kind].internal:
            self._predicted.add(key)

    def forget_predictions(self) -> None:
        """Other systems predict from now on. It is `told` anew of what they write."""
        self._predicted.clear()
        self._history.clear()

    def confirm(self, echo: int) -> None:
        """A snapshot has been applied, which takes in this client's inputs up to tick `echo`."""
        if echo >= 0:
            self._echo, self._unchecked = max(self._echo, echo), True
            self._scene.outbox.confirm(echo)
            self._drop_spawns([key for key in self._scene.spawns.entities if key.tick <= echo])

    def settle(self) -> None:
        """Call it after each tick, and after each batch of snapshots."""
        if self._in_step:
            self._catch_up()
        if self.overruled:
            self._give_way()
        if self._predicted:
            self._predicted &= self._scene.placements.keys()
            if not self._history or self._history[-1][0] < self._scene.simulated:
                self._remember(self._scene.simulated)
            if self._unchecked and self._mispredicted():
                self._replay()
        self._unchecked = self.overruled = False

    def _catch_up(self) -> None:
        """Runs the in-step systems for the ticks that the news took to get here, for those entities alone."""
        scene = self._scene
        # What is dated in this client's future waits for its tick.
        due = {key: tick for key, tick in self._in_step.items() if tick <= scene.simulated}
        self._unborn = (self._unborn - due.keys()) & scene.placements.keys()
        self._reset(self._unborn)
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
            scene.run(systems if number > first else (), Tick(number, [], number))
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
        scene, spawns = self._scene, self._scene.spawns
        self.corrections += 1
        before = self._copies(self._predicted)
        ahead = self._copies(key for key in scene.placements if key[0] in spawns.entities.values())
        self._reset(self._predicted)
        self._history.clear()
        self._remember(self._echo)
        systems = self._systems(Placement.PREDICTED)
        spawns.begin_run()
        for number, commands, _ in scene.outbox.unconfirmed:
            scene.run(systems, Tick(number, commands, number))
            self._remember(number)
        for (entity, kind), value in ahead.items():  # The server has said nothing of these to go on from.
            WIRES[kind].assign(scene.components[entity][kind], value)
        self._drop_spawns(spawns.entities.keys() - spawns.made)
        self._blend(before)

    def _give_way(self) -> None:
        """Takes over the server's values of what this client decides, and goes on from there."""
        scene = self._scene
        before = self._copies(key for key in scene.decided if not WIRES[key[1]].internal)
        self._reset(before)
        systems = [system for system in scene.systems if type(system) in scene.plan.overrulable]
        commands = {number: commands for number, commands, _ in scene.outbox.unconfirmed}
        first = self._echo + 1 if self._echo >= 0 else min(commands, default=scene.simulated + 1)
        for number in range(max(first, scene.simulated - HISTORY_TICKS), scene.simulated + 1):
            scene.run(systems, Tick(number, commands.get(number, []), number))
        self._blend(before)
        for key in before:  # The server has dropped all that was on its way, and waits for word.
            scene.decided[key].value = None
        scene.upload()

    def _drop_spawns(self, keys: Iterable[SpawnKey]) -> None:
        for key in keys:
            self._scene.discard(self._scene.spawns.entities.pop(key), news=True)

    def _remember(self, tick: int) -> None:
        components = self._scene.components
        try:
            packed = {(e, kind): WIRES[kind].pack(components[e][kind]) for e, kind in self._predicted}
        except Exception:
            for key in self._predicted:
                self._scene.check_fit(*key)
            raise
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
