"""The server's part in what the lists leave to owners: it checks their writes, and may overrule them."""

from collections.abc import Mapping
from typing import Any

import esper

from components.players import Owner
from components.wire import WIRES
from net.inputs import Inbox
from net.limits import REWIND_TICKS
from systems.engine.published_world import PublishedWorld
from systems.engine.system import Placement, Side, System
from systems.engine.tick import Tick
from systems.engine.world import Mistake


class OwnerWrites:
    """Time is the owner's own count of ticks here, so a write that the link held up is not too fast.

    An owner who has been overruled goes on sending values from before that for a round trip. Those are
    dropped, and the server stands in: it runs the owner's systems on their commands, as their client
    will once it has heard. It does the same for a seat that has no client.
    """

    def __init__(self, world: PublishedWorld, inboxes: Mapping[int, Inbox]) -> None:
        self._world, self._inboxes = world, inboxes
        owners = [system for system in world.plan.placed(Placement.OWNER) if system.side is Side.ANY]
        systems = world.plan.install(world, owners)
        for system in systems:
            system.on_change = world.relay
        self._systems = {type(system): system for system in systems}
        self._kinds: set[type[Any]] = {k for s in world.plan.overrulable for k in s.writes if k in WIRES}
        self.wanted: dict[int, tuple[int, dict[type, Any]]] = {}
        """By entity: the owner's tick, and what they wrote that has not been allowed yet."""
        self.standing_in_for: set[int] | None = None
        self._allowed_at: dict[tuple[int, type], int] = {}
        self._stood_in_at: dict[int, int] = {}

    def first_user(self) -> type[System]:
        """The server stands in just before this system of its list, and so after any that ration commands."""
        plan = self._world.plan
        users = (system for system in plan.server if self._kinds & {*system.reads, *system.writes})
        return next(users, plan.server[-1])

    def take(self, inbox: Inbox) -> None:
        """Keeps only writes to the seat's own entities, of components that the lists leave to it."""
        world, seat = self._world, inbox.seat
        while inbox.uploads and inbox.uploads[0].tick <= inbox.echo:
            made, ack, records = inbox.uploads.pop(0)
            if ack >= world.overruled.get(seat, ack + 1):
                del world.overruled[seat]
            for net_id, kind, value in records:
                entity = world.entities.get(net_id)
                if entity is None or kind is None or value is None or world.owner(entity) != seat:
                    continue
                if self._judge(entity, kind) and (seat not in world.overruled or WIRES[kind].internal):
                    self.wanted[entity] = made, self.wanted.get(entity, (0, {}))[1] | {kind: value}

    def grant(self) -> None:
        """A write that is allowed only in part stays wanted, so a speed limit delays it and loses nothing."""
        wanted, self.wanted = self.wanted, {}
        for entity, (made, values) in wanted.items():
            seat = self._world.owner(entity)
            if seat is not None and (inbox := self._inboxes.get(seat)):
                if seat in self._world.overruled:
                    values = {kind: value for kind, value in values.items() if WIRES[kind].internal}
                if rest := self._grant(entity, seat, made or inbox.echo, values):
                    self.wanted[entity] = 0, rest
        if len(self._allowed_at) > len(self._world.components):
            self._allowed_at = {k: at for k, at in self._allowed_at.items() if k[0] in self._world.components}

    def stand_in(self, tick: Tick) -> None:
        world = self._world
        if len(self._inboxes) == len(world.players) and not world.overruled:
            return
        seats = {seat for seat in world.players if seat in world.overruled or seat not in self._inboxes}
        theirs = Tick(
            tick.number, [command for command in tick.commands if command.seat in seats], tick.horizon
        )
        before = [
            (entity, component, WIRES[kind].copy(component))
            for kind in self._kinds
            for entity, component in esper.get_component(kind)
            if world.owner(entity) in seats
        ]
        self.standing_in_for = seats
        for system in world.plan.overrulable:
            self._systems[system].process(theirs)
        self.standing_in_for = None
        for entity, component, old in before:  # As on a client, a write counts whether it was marked or not.
            if component != old and entity in world.components:
                world.relay(entity, type(old))
        self._stood_in_at |= {seat: self._inboxes[seat].echo for seat in seats & self._inboxes.keys()}

    def _judge(self, entity: int, kind: type) -> System | None:
        components = self._world.components[entity]
        writer = self._world.plan.writer(kind, components) if kind in components else None
        return self._systems.get(writer) if writer else None

    def _grant(self, entity: int, seat: int, now: int, values: dict[type, Any]) -> dict[type, Any]:
        """Returns what is still wanted. If one value gets nowhere, none counts and the owner is told."""
        components, allowed = self._world.components[entity], {}
        for kind, wanted in values.items():
            since = max(self._allowed_at.get((entity, kind), 0), self._stood_in_at.get(seat, 0))
            if (judge := self._judge(entity, kind)) is None or wanted == components[kind]:
                continue
            if now <= since:
                return values
            value = judge.allow(entity, components[kind], wanted, min(now - since, REWIND_TICKS))
            if not isinstance(value, kind):
                raise Mistake(
                    f"{type(judge).__name__}.allow must return a {kind.__name__}, and not {value!r}"
                )
            if value != components[kind] and not (isinstance(value, Owner) and value.seat != seat):
                allowed[kind] = value
            elif not WIRES[kind].internal:
                self._world.overrule(seat)
                return {}
        for kind, value in allowed.items():
            self._allowed_at[entity, kind] = now
            WIRES[kind].assign(components[kind], value)
            self._world.relay(entity, kind)
        return {kind: values[kind] for kind, value in allowed.items() if value != values[kind]}
