"""Catches the mistakes in a game's systems that would otherwise be silent or cryptic."""

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NoReturn

import esper

from components.engine import Dirty
from components.round import Round
from components.wire import WIRES
from net.inputs import Command
from net.journal import Entry
from systems.engine.published_world import PublishedWorld
from systems.engine.refusals import replicated_among
from systems.engine.system import Placement, System
from systems.engine.tick import Tick
from systems.engine.world import Mistake, describe_misfit

STRICT_OPTION = "strict audit"
"""With this option a write that was not marked is an error. Without, it is sent and logged."""

_HOOKS = ("open", "joined", "left", "start", "finish", "process")
_CLOSELY_WATCHED = 500  # Components of one type. More are left to the sweep.
_SWEPT_A_TICK = 64  # Entities.

log = logging.getLogger(__name__)
_warned: set[str] = set()


def is_audited(system: type[System]) -> bool:
    """A package whose tests play its systems spares its servers the cost, by setting `TESTED = True`."""
    module = sys.modules.get(system.__module__)
    return not getattr(sys.modules.get(getattr(module, "__package__", None) or ""), "TESTED", False)


class Audit:
    """Looks at the world before and after each call of an audited system, and sweeps the rest in turn."""

    def __init__(self, world: PublishedWorld, systems: Sequence[System], *, strict: bool) -> None:
        self._world, self._strict = world, strict
        audited = [system for system in systems if is_audited(type(system))]
        self.active = strict or bool(audited)
        self._running: System | None = None
        self._writes: dict[Entry, tuple[System, str]] = {}
        """Who has changed which field since the last review."""
        self._sweep: Iterator[int] = iter(())
        self._structure: object = None
        self._checks_values = bool(audited)
        if audited:
            world.inspect = self._inspect
        in_step = [kind for system in world.plan.placed(Placement.IN_STEP) for kind in system.writes]
        for system in audited:
            kinds = set(replicated_among((*system.writes, *in_step)))
            system.on_change = partial(self._changed, system)
            for hook in _HOOKS:
                if getattr(type(system), hook) is not getattr(System, hook):
                    setattr(system, hook, partial(self._call, system, kinds, getattr(system, hook)))

    def review(self, tick: Tick) -> None:
        """Runs just before the tick's changes are sent."""
        world = self._world
        writes, self._writes = self._writes, {}
        for entry, (system, name) in writes.items():
            if not entry.queued:
                self._unmarked(entry, type(system).__name__, name)
        entities = list(islice(self._sweep, _SWEPT_A_TICK))
        if len(entities) < _SWEPT_A_TICK:
            self._sweep = iter(list(world.components))
        for entity in entities:
            for entry in list(
                world.components[entity][Dirty].entries.values() if entity in world.components else ()
            ):
                unsent = entry.live or not entry.record or entry.queued
                if not unsent and entry.record != entry.encode():
                    wire = WIRES[type(entry.value)]
                    sent = wire.unpack(entry.record, len(entry.header))[0]
                    now = wire.unpack(entry.encode(), len(entry.header))[0]
                    self._unmarked(entry, self._suspects(entry.value), wire.differing_field(sent, now))
        for entry in world.unwritten if self._checks_values else ():
            if entry.queued and entry.pack and entry not in writes:
                self._inspect(entry.value)

    def explain_misfit(self) -> None:
        """After an exception: raises a clearer one, if some value does not fit its field."""
        for components in self._world.components.values():
            for kind, component in components.items():
                if kind in WIRES and (misfit := describe_misfit(component)):
                    raise Mistake(f"{self._suspects(component)}: {misfit}")

    def _call(
        self, system: System, kinds: set[type[Any]], hook: Callable[..., None], *arguments: Any
    ) -> None:
        world, before = self._world, []
        for kind in kinds:
            if len(found := esper.get_component(kind)) <= _CLOSELY_WATCHED:
                before += [(entity, component, WIRES[kind].copy(component)) for entity, component in found]
        blind = world.plan.placements[type(system)] is Placement.IN_STEP or not world.plan.sends_input
        if blind and not system.reads_input and arguments and isinstance(tick := arguments[0], Tick):
            arguments = (Tick(tick.number, _NoCommands(), tick.horizon),)
        self._running = system
        try:
            hook(*arguments)
            self._check_structure()
            for entity, component, old in before:
                parts = world.components.get(entity, {})
                if component != old and parts.get(type(old)) is component:
                    self._inspect(component)
                    name = WIRES[type(old)].differing_field(component, old)
                    entry = parts[Dirty].entries[type(old)]
                    if entry.live and world.plan.placements[type(system)] is Placement.IN_STEP:
                        continue
                    if entry.followed and (entry.live or entry.record != entry.encode()):
                        self._writes[entry] = system, name
        except Mistake as mistake:
            raise Mistake(f"{type(system).__name__}: {mistake}") from mistake
        finally:
            self._running = None

    def _changed(self, system: System, entity: int, kind: type) -> None:
        placement = self._world.plan.placements[type(system)]
        if not isinstance(kind, type):
            raise Mistake(
                f"self.changed takes the component's class, {type(kind).__name__}, and not the component"
            )
        if entity not in self._world.components and placement is not Placement.IN_STEP:
            raise Mistake(
                f"self.changed was given {entity!r} with {kind.__name__}, which is no entity or has been "
                "despawned: a seat's own is world.players[seat]"
            )
        if placement is not Placement.SERVER and kind in WIRES and kind not in system.writes:
            text = f"it changes {kind.__name__} on clients too, but does not have that in its `writes`"
            if self._strict:
                raise Mistake(text)
            _warn_once(f"{type(system).__name__} {kind.__name__}", f"{type(system).__name__}: {text}")
            self._world.changed(entity, kind)
        elif system.writes_travel:
            self._world.changed(entity, kind)

    def _check_structure(self) -> None:
        """What is made or deleted through esper alone would never reach a client."""
        components = self._world.components
        for entity, parts in components.items():
            if not esper.entity_exists(entity):
                names = ", ".join(kind.__name__ for kind in replicated_among(parts))
                raise Mistake(f"esper.delete_entity took an entity with {names}: call world.despawn instead")
        if (
            esper.get_component(Round) is self._structure
        ):  # esper keeps its queries while nothing comes or goes.
            return
        for kind in list(WIRES):  # The title screen imports games on a thread.
            for entity, component in esper.get_component(kind):
                if components.get(entity, {}).get(kind) is not component:
                    ours, theirs = (
                        ("add", "add_component") if entity in components else ("spawn", "create_entity")
                    )
                    raise Mistake(f"esper.{theirs} was given {kind.__name__}: call world.{ours} instead")
        for entity, parts in components.items():
            if lost := [kind for kind in parts if kind in WIRES and not esper.has_component(entity, kind)]:
                raise Mistake(f"esper.remove_component took {lost[0].__name__}: call world.remove instead")
        self._structure = esper.get_component(Round)

    def _inspect(self, component: Any) -> None:
        if misfit := describe_misfit(component):
            raise Mistake(misfit if self._running else f"{self._suspects(component)}: {misfit}")
        if clipped := WIRES[type(component)].clipped_field(component):
            who = type(self._running).__name__ if self._running else self._suspects(component)
            what = f"{who}: {type(component).__name__}.{clipped[0]}"
            _warn_once(what, f"{what} is {clipped[1]}, so clients are sent the nearest end: widen its field")

    def _unmarked(self, entry: Entry, who: str, name: str) -> None:
        kind, entity = type(entry.value), self._holder(entry.value)
        if entity is None or self._world.components[entity][Dirty].entries[kind] is not entry:
            return  # It has gone since, or is being sent anew.
        what = f"{who} changed {kind.__name__}.{name}"
        text = f"{what} without calling self.changed(entity, {kind.__name__})"
        if self._strict:
            raise Mistake(text)
        _warn_once(what, f"{text}. It is sent all the same, at some cost")
        self._world.changed(entity, kind)

    def _holder(self, component: object) -> int | None:
        return next((e for e, held in esper.get_component(type(component)) if held is component), None)

    def _suspects(self, component: object) -> str:
        kind, entity = type(component), self._holder(component)
        systems = self._world.plan.writers(kind, self._world.components.get(entity or 0, {}))
        names = " or ".join(system.__name__ for system in systems)
        return names or f"a system that does not have {kind.__name__} in its `writes`"


class _NoCommands(list[Command]):
    """Stands for the commands where the lists, for want of `reads_input`, have arranged for none."""

    def __iter__(self) -> NoReturn:
        raise Mistake("it looks at tick.commands, but does not say so: set `reads_input = True`")

    def __len__(self) -> NoReturn:
        self.__iter__()

    def __getitem__(self, index: Any) -> NoReturn:
        self.__iter__()


def _warn_once(subject: str, text: str) -> None:
    if subject not in _warned:
        _warned.add(subject)
        log.warning("%s", text)
