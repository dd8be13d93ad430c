"""Works out from a game's lists who simulates what and what travels, or why they cannot work."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from components.players import Choice, Owner, Player, Presence, Score, Tally, Team
from components.round import Round, Timer
from components.wire import WIRES, Wire
from net.records import Schema
from systems.engine.game import Game
from systems.engine.placement import Placement
from systems.engine.system import Duty, Side, System
from systems.engine.world import World

ENGINE_COMPONENTS = (Score, Round, Timer, Player, Presence, Choice, Tally)
_STANDS = {"server": "the server's list", "in_step": "both lists", "owner": "the client's list alone"}


class PlanError(ValueError):
    """A game's lists cannot work. The text names the system."""


class Plan:
    """A game's lists, checked, and all that follows from them."""

    def __init__(self, game: Game, predict: bool = False) -> None:
        self.game = game
        self.server: list[type[System]] = list(game.server)
        self.client: list[type[System]] = list(game.client)
        if predict:
            self.client += [system for system in game.predicts if system not in self.client]
        self.placements = {system: self._placement(system) for system in (*self.server, *self.client)}
        if fault := next(self._faults(), None):
            raise PlanError(f"{game.name}: {fault}")

        self.input: Wire[Any] = WIRES[game.input]
        self.sends_input = any(system.reads_input for system in self.server)
        self.sees_past = any(
            self.placements[seen] is Placement.SERVER for system in self.placements for seen in system.rewinds
        )
        """Players aim at things that are streamed, so their whole timeline runs behind the server's."""
        self._writers: dict[type, list[type[System]]] = {}
        for system, placement in self.placements.items():
            for kind in _replicated(system.writes) if placement is not Placement.SERVER else ():
                self._writers.setdefault(kind, []).append(system)

        touched = {kind for system in self.placements for kind in _touches(system)} | set(ENGINE_COMPONENTS)
        touched |= {Team} if game.teams else set()
        # What players move all the time comes first, where records have their short form.
        steered = {kind for system in self.placements if system.reads_input for kind in system.writes}
        wires = sorted(
            (WIRES[kind] for kind in _replicated(touched)),
            key=lambda w: (w.private, not w.smooth, w.kind not in steered, w.kind.__name__),
        )
        self.schema = Schema(wires)
        self.shape = " ".join(f"{name}={value}" for name, value in self._shape(wires))
        """All that shapes the wire, on which both sides must agree. Prediction is no part of it."""

    def writer(self, kind: type, components: Iterable[type]) -> type[System] | None:
        """The client's system that writes `kind` on an entity with these components, if there is one."""
        for system in self._writers.get(kind, ()):
            if system.subject is None or system.subject in components:
                return system
        return None

    def placement_of(self, kind: type, components: Iterable[type]) -> Placement:
        system = self.writer(kind, components)
        return self.placements[system] if system else Placement.SERVER

    def install(
        self, world: World, systems: Iterable[type[System]], sending: tuple[Placement, ...]
    ) -> list[System]:
        """Makes the systems for a world, from which the writes of those placed as in `sending` travel."""
        made = [system(world) for system in systems]
        for system in made:
            system.changed = world.changed if self.placements[type(system)] in sending else _unmarked
        return made

    def _placement(self, system: type[System]) -> Placement:
        if system not in self.client:
            return Placement.SERVER
        if system not in self.server:
            return Placement.OWNER
        return Placement.PREDICTED if system.reads_input else Placement.IN_STEP

    def difference(self, shape: str) -> str:
        """Names the first thing in which the server's `shape` is not this one."""
        ours, theirs = (dict(part.partition("=")[::2] for part in s.split()) for s in (self.shape, shape))
        for name in {**theirs, **ours}:
            here, there = ours.get(name), theirs.get(name)
            if here == there:
                continue
            if here in _STANDS or there in _STANDS:
                here, there = (_STANDS.get(value or "", "neither list") for value in (here, there))
                return f"{name.lstrip('@')} stands in {there} there, and in {here} here"
            return f"{name} is not the same there as here"
        return "its parts are in another order"

    def _shape(self, wires: list[Wire[Any]]) -> Iterator[tuple[str, str]]:
        for system, placement in sorted(self.placements.items(), key=lambda item: item[0].__name__):
            if system.side is Side.ANY:
                decider = Placement.SERVER if placement is Placement.PREDICTED else placement
                yield f"@{system.__name__}", decider.name.lower()
        for wire in wires:
            yield wire.kind.__name__, _digest(wire.private, wire.internal, wire.description)
        yield "input", _digest(self.input.description, self.game.paced, self.sends_input, self.sees_past)

    def _faults(self) -> Iterator[str]:
        for side, systems in ((Side.SERVER, self.server), (Side.CLIENT, self.client)):
            for system in systems:
                yield from (f"{system.__name__} {fault}" for fault in self._misplaced(system, side, systems))
        for system in self.placements:
            yield from (f"{system.__name__} {fault}" for fault in self._unsupplied(system))
        server, client = ([system.duty for system in systems] for systems in (self.server, self.client))
        if server[:1] != [Duty.RECEIVE_INPUT] or server[-1:] != [Duty.REPLICATE]:
            yield "the server's list must begin with ReceiveInput and end with Replicate"
        if client[:1] != [Duty.APPLY_REPLICATION] or Duty.SEND_INPUT not in client:
            yield "the client's list must begin with ApplyReplication and hold SendInput"
        for system in self.client[: client.index(Duty.SEND_INPUT)]:
            if system.reads_input:
                yield f"{system.__name__} reads input, so it must stand after SendInput"
        if self.game.seconds and not self.game.lasting and Duty.COUNTDOWN not in server + client:
            yield "the round has a time limit, but Countdown is in neither list"
        if self.game.input not in WIRES or WIRES[self.game.input].size is None:
            yield f"the input {self.game.input.__name__} must be replicated, with a layout of fixed size"

    def _misplaced(self, system: type[System], side: Side, systems: list[type[System]]) -> Iterator[str]:
        if system.side not in (Side.ANY, side):
            yield f"belongs in {system.side.value}, not in {side.value}"
        if systems.count(system) > 1:
            yield f"stands twice in {side.value}"
        if side is Side.CLIENT and (created := _replicated(system.creates)):
            yield f"creates {created[0].__name__}, which only the server can do: take it out of {side.value}"
        owned = system.reads_input or issubclass(system.subject or object, Owner)
        if (
            self.placements[system] is Placement.OWNER
            and (written := _replicated(system.writes))
            and not owned
        ):
            yield f"writes {written[0].__name__} on entities that no player owns: add it to the server's list"
        local = {kind for other in systems for kind in (*other.writes, *other.creates)}
        for kind in system.reads:
            if kind not in WIRES and kind not in local:
                yield f"reads {kind.__name__}, which neither travels nor is written in {side.value}"

    def _unsupplied(self, system: type[System]) -> Iterator[str]:
        for needed in (*system.needs, *system.rewinds):
            if needed not in self.placements:
                yield f"needs {needed.__name__}, which is in neither list"
        supplied = {kind for other in self.placements for kind in (*other.writes, *other.creates)}
        for kind in system.reads:
            if kind not in supplied and kind not in (*ENGINE_COMPONENTS, Team):
                yield f"reads {kind.__name__}, which no system in either list writes"


plan_for = cache(Plan)


def _unmarked(entity: int, kind: type) -> None:
    """`changed`, for a system whose writes do not travel from this side."""


def _digest(*data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:6]


def _replicated(kinds: Iterable[type]) -> list[type]:
    return [kind for kind in kinds if kind in WIRES]


def _touches(system: type[System]) -> tuple[type, ...]:
    return (system.subject or object, *system.reads, *system.writes, *system.creates)
