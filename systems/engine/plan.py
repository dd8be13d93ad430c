"""Works out from a game's lists who simulates what and what travels."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from components.engine import Overruled, Spawned
from components.players import Forfeit, Looks, Team
from components.wire import WIRES, Wire
from net.records import Schema
from systems.engine.game import Game
from systems.engine.refusals import ENGINE_COMPONENTS, refusals, replicated_among, strangers
from systems.engine.system import Placement, Side, System
from systems.engine.world import Mistake, World

_STANDS = {"server": "the server's list", "in_step": "both lists", "owner": "the client's list alone"}


class PlanError(Mistake, ValueError):
    """A game's lists cannot work. The text names the system, the reason and the way out."""


class Plan:
    """A game's lists, checked, and all that follows from them. Raises `PlanError`."""

    def __init__(self, game: Game, predict: bool = False) -> None:
        self.game = game
        self._refuse(strangers(game))
        self.server: list[type[System]] = list(game.server)
        self.client: list[type[System]] = list(game.client)
        if predict:
            self.client += [system for system in game.predicts if system not in self.client]
        self.placements = {system: self._placement(system) for system in (*self.server, *self.client)}
        self._follow_the_servers_order()
        self._refuse(refusals(game, self.server, self.client, self.placements))

        self._writers: dict[type, list[type[System]]] = {}
        for system in self.placements:
            for kind in replicated_among(system.writes):
                self._writers.setdefault(kind, []).append(system)
        self._written_by_clients = {kind for system in self.client for kind in system.writes}
        self.subjects = {system.subject for system in self.placements if system.subject}
        self.overrulable = [
            system
            for system in self.placed(Placement.OWNER)
            if any(not WIRES[kind].internal for kind in replicated_among(system.writes))
        ]
        """The owners' systems whose writes the server can put right, and which it then runs for a while."""
        named = tuple(seen for system in self.placements for seen in system.rewinds)
        # A peer judges by its own world, which is what its player sees.
        rewound = [] if game.peers else [system for system in self.placements if issubclass(system, named)]
        self.sees_past = any(self.placements[seen] is not Placement.IN_STEP for seen in rewound)
        """Players aim at things that are streamed, so their whole timeline runs behind the server's."""
        self.remembered: set[type[Any]] = {
            k for seen in rewound if seen.needs_history for k in replicated_among(seen.writes)
        }
        """The components whose recent values the server keeps."""
        self.shows_own_late = any(self.placements[seen] is Placement.SERVER for seen in rewound)
        self.streams_settled = any(system.settles for system in self.placed(Placement.SERVER))

        self.input: Wire[Any] = WIRES[game.input]
        self.sends_input = any(system.reads_input for system in (*self.server, *self.overrulable))
        self.schema = Schema(wires := self._wires())
        self.shape = " ".join(f"{name}={value}" for name, value in self._shape(wires))
        """All that shapes the wire, on which both sides must agree. Prediction is no part of it."""

    def placed(self, placement: Placement) -> list[type[System]]:
        """In the order in which they run."""
        systems = self.server if placement is Placement.SERVER else self.client
        return [system for system in systems if self.placements[system] is placement]

    def writers(self, kind: type, components: Collection[type]) -> list[type[System]]:
        """The systems that say they write `kind` on an entity with these components."""
        systems = self._writers.get(kind, ())
        found = [system for system in systems if system.subject is None or system.subject in components]
        if not any(system.subject for system in found):  # Then a subclass of the subject will do.
            found += [s for s in systems if s.subject and any(issubclass(k, s.subject) for k in components)]
        return found

    def writer(self, kind: type, components: Collection[type]) -> type[System] | None:
        """That one of the `writers` which stands in the client's list, if any does."""
        for system in self.writers(kind, components) if kind in self._written_by_clients else ():
            if self.placements[system] is not Placement.SERVER:
                return system
        return None

    def placement_of(self, kind: type, components: Collection[type]) -> Placement:
        system = self.writer(kind, components)
        return self.placements[system] if system else Placement.SERVER

    def install(self, world: World, systems: Iterable[type[System]]) -> list[System]:
        """Makes the systems for a world."""
        made = [system(world) for system in systems]
        for system in made:
            system.writes_travel = self.placements[type(system)] is not Placement.IN_STEP
        return made

    def difference(self, shape: str) -> str:
        """Names the first thing in which the server's `shape` is not this one."""
        ours, theirs = (dict(part.partition("=")[::2] for part in s.split()) for s in (self.shape, shape))
        for name in sorted({**theirs, **ours}, key=lambda name: not name.startswith("@")):
            here, there = ours.get(name), theirs.get(name)
            if here == there:
                continue
            if name.startswith("@"):
                here, there = (_STANDS.get(value or "", "neither list") for value in (here, there))
                return f"{name[1:]} stands in {there} there, and in {here} here"
            return f"{name} is not the same there as here"
        return "its components are in another order"

    def _refuse(self, reasons: Iterator[str]) -> None:
        if reason := next(reasons, None):
            raise PlanError(f"{self.game.name}: {reason}")

    def _placement(self, system: type[System]) -> Placement:
        if system not in self.client:
            return Placement.SERVER
        if system not in self.server:
            return Placement.OWNER
        return Placement.PREDICTED if system.reads_input else Placement.IN_STEP

    def _follow_the_servers_order(self) -> None:
        """What both sides run gives one result only if they run it in one order."""
        for placement in (Placement.IN_STEP, Placement.PREDICTED):
            ordered = iter(sorted(self.placed(placement), key=self.server.index))
            self.client = [next(ordered) if self.placements[s] is placement else s for s in self.client]

    def _wires(self) -> list[Wire[Any]]:
        touched = set[type](ENGINE_COMPONENTS)
        for system in self.placements:
            touched.update((system.subject or object, *system.reads, *system.writes, *system.creates))
        if self.game.teams:
            touched.add(Team)
        if self.game.keeps_seats:
            touched.add(Forfeit)
        if self.game.looks:
            touched.add(Looks)
        if self.overrulable:
            touched.add(Overruled)
        if any(map(self._spawns_for_players, self.server)):
            touched.add(Spawned)
        # What players move all the time comes first, where records have their short form.
        steered = {kind for system in self.placements if system.reads_input for kind in system.writes}
        return sorted(
            (WIRES[kind] for kind in replicated_among(touched)),
            key=lambda w: (w.private, not w.smooth, w.kind not in steered, w.kind.__name__),
        )

    def _spawns_for_players(self, system: type[System]) -> bool:
        """Whether a client may predict what it creates, or run that on ahead of the server."""
        created = replicated_among(system.creates)
        if self.game.peers or not (system.reads_input and created):
            return False
        in_step = chain.from_iterable(other.writes for other in self.placed(Placement.IN_STEP))
        return system.side is Side.ANY or any(kind in created for kind in in_step)

    def _shape(self, wires: list[Wire[Any]]) -> Iterator[tuple[str, str]]:
        for system, placement in sorted(self.placements.items(), key=lambda item: item[0].__name__):
            if system.side is Side.ANY and (system in self.server or replicated_among(system.writes)):
                decider = Placement.SERVER if placement is Placement.PREDICTED else placement
                yield f"@{system.__name__}", decider.name.lower()
        for wire in wires:
            yield wire.kind.__name__, _digest(wire.private, wire.internal, wire.description)
        yield (
            "input",
            _digest(
                self.input.description,
                self.game.paced,
                self.sends_input,
                self.sees_past,
                bool(self.remembered),
            ),
        )


plan_for = cache(Plan)


def _digest(*data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:6]
