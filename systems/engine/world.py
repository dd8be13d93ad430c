"""One round's entities, as either side holds them."""

import itertools
from bisect import insort
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any, TypeVar, overload

import esper

from components.players import Leaver, Missed, Owner, Player, Score, Team
from components.round import Round
from components.wire import WIRES
from net.inputs import Command
from net.records import Schema
from systems.engine.game import Game, OpenToGames

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")
_serials = itertools.count()


class Mistake(Exception):
    """Something in a game's own code that its maker can put right. Its text says where and how."""


def owner_among(components: Iterable[object]) -> int | None:
    return next((component.seat for component in components if isinstance(component, Owner)), None)


def describe_misfit(component: object) -> str:
    """Says which field of a replicated component holds what the wire cannot carry. Empty if none does."""
    misfit = WIRES[type(component)].misfit_field(component)
    return f"{type(component).__name__}.{misfit[0]} is {misfit[1]}" if misfit else ""


class _Kind:
    """The components of one type. What a system looks up in a row then lies close together."""

    def __init__(self) -> None:
        self.by_entity: dict[int, Any] = {}
        self.by_seat: dict[int | None, list[int]] = {}
        self.all: list[Any] | None = None
        self.queries: list[tuple[type, ...]] = []
        """The standing ones that name it."""


class World(OpenToGames):
    """esper keeps its worlds in module state, and this class alone switches between them.

    Call `enter` before querying esper from outside a system. Delete entities with `despawn`
    only: esper's deferred deletion leaves them in queries.
    """

    round: Round
    round_entity: int

    def __init__(self, game: Game, schema: Schema, map: Any = None, rng: Random | None = None) -> None:
        self.game, self.schema, self.map = game, schema, map
        self.rng = rng or Random()
        self.options: dict[str, Any] = {}
        """The server's command-line options, the game's own among them. Empty on a client."""
        self.components: dict[int, dict[type, Any]] = {}
        """Each entity's components, by type."""
        self.net_ids: dict[int, int] = {}
        self.entities: dict[int, int] = {}
        """By network id, which is how one entity refers to another. No id is used twice in a world."""
        self.players: dict[int, int] = {}
        """Each seat's `Player` entity."""
        self.leavers: dict[int, int] = {}
        """The `Leaver` entities, by their keys. `of` and `team` take such a key for a seat."""
        self._owners: dict[int, int] = {}
        self._kinds: dict[type, _Kind] = {}
        self._queries: dict[tuple[type, ...], list[Any]] = {}
        self._name = f"world {next(_serials)}"
        self.enter()

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        esper.switch_world("default")
        if self._name in esper.list_worlds():
            esper.delete_world(self._name)

    def get(self, entity: int, kind: type[T]) -> T:
        """`components[entity][kind]`, with its type known to mypy and to the compiler."""
        component: T = self._kinds[kind].by_entity[entity]
        return component

    def every(self, kind: type[T]) -> list[tuple[int, T]]:
        """`esper.get_component`, oldest first. The list is kept until a `kind` comes or goes."""
        index = self._kind(kind)
        if index.all is None:
            index.all = list(index.by_entity.items())
        return index.all

    @overload
    def query(self, a: type[T], b: type[U], /) -> list[tuple[int, tuple[T, U]]]: ...

    @overload
    def query(self, a: type[T], b: type[U], c: type[V], /) -> list[tuple[int, tuple[T, U, V]]]: ...

    def query(self, *kinds: type) -> list[Any]:
        """The same for `esper.get_components`. Name the rarest kind first."""
        found = self._queries.get(kinds)
        if found is None:
            found = self._queries[kinds] = []
            for kind in kinds:
                if kinds not in self._kind(kind).queries:
                    self._kind(kind).queries.append(kinds)
            for entity in self._kind(kinds[0]).by_entity:
                parts = self.components[entity]
                if len(having := [parts[kind] for kind in kinds if kind in parts]) == len(kinds):
                    found.append((entity, tuple(having)))
        return found

    def one(self, kind: type[T]) -> T:
        """The component of which there is just one."""
        if not (found := self.every(kind)):
            raise Mistake(f"world.one found no entity with {kind.__name__}: spawn it in a system's `open`")
        return found[0][1]

    def of(self, seat: int, kind: type[T]) -> T:
        """A component of the seat's `Player` entity."""
        if seat in self.players:
            component: T = self.components[self.players[seat]][kind]
        else:
            parts = self.components[self.leavers[seat]].copy()
            parts[Player] = Player(seat, parts[Leaver].name, parts[Leaver].bot)
            component = parts[kind]
        return component

    @property
    def entrants(self) -> dict[int, int]:
        """Those who have a line in the round's result: `leavers`, and `players` who have not `Missed` it."""
        entrants = self.players | self.leavers
        for seat, entity in self.players.items():
            missed = self.components[entity].get(Missed)
            if missed is not None and missed.starts_at == self.round.starts_at:
                del entrants[seat]
        return entrants

    def owned(self, seat: int | None, kind: type) -> int | None:
        """The seat's (oldest) entity with a `kind`, such as its sword."""
        entities = self._kind(kind).by_seat.get(seat)
        return entities[0] if entities else None

    def owner(self, entity: int | None) -> int | None:
        return None if entity is None else self._owners.get(entity)

    def team(self, seat: int | None) -> int | None:
        """The seat's place in `game.teams`. None in a game without teams, and for an empty seat."""
        entity = None if seat is None else self.players.get(seat, self.leavers.get(seat))
        team = None if entity is None else self.components[entity].get(Team)
        return team.number if team else None

    def team_points(self) -> list[int]:
        """In the order of `game.teams`."""
        points = [0] * len(self.game.teams)
        for seat in self.entrants:
            if (team := self.team(seat)) is not None and team < len(points):
                points[team] += self.of(seat, Score).points
        return points

    def controls(self, entity: int) -> bool:
        """Whether a predicted or owner-run system is to act on this entity here."""
        return True

    def seen(self, by: Command | int, *kinds: type[Any]) -> list[tuple[int, tuple[Any, ...]]]:
        """Like `esper.get_components`, but as a command's player saw things when they gave it.

        `by` may also be an entity that a command spawned, whose player sees it ahead of the server.
        What their client moves itself, and what no rewound system writes, is as it is now.
        The rest are copies.
        """
        if isinstance(by, Command):
            time, own_too = by.glance or (by.start, False)
            seat = None if own_too else by.seat
        else:
            seat, time = self._viewpoint(by)
        found = []
        rows: list[Any] = esper.get_components(*kinds)  # Untyped, or compiled code would insist on two kinds.
        for entity, components in rows:
            if seat is None or self._owners.get(entity) != seat:
                components = tuple(self._as_of(entity, component, time) for component in components)
            if all(component is not None for component in components):
                found.append((entity, tuple(components)))
        return found

    def spawn(
        self,
        *components: object,
        by: Command | None = None,
        only_for: int | None = None,
        zone: Hashable = None,
        seconds: float | None = None,
    ) -> int:
        """Creates an entity, which can be hidden from all but one seat or zone, and expire.

        `by` is the command that made it, which lets that player's client predict it.
        """
        parts = {type(component): component for component in components}
        if type in parts:
            raise Mistake(f"world.spawn was given the class {parts[type]!r}: make one of it, with brackets")
        self.enter()
        entity = esper.create_entity(*components)
        self.components[entity] = parts
        for kind, component in parts.items():
            self._altered(kind).by_entity[entity] = component
        self._index(entity)
        if leaver := self.components[entity].get(Leaver):
            self.leavers[leaver.key] = entity
        return entity

    def despawn(self, entity: int | None) -> None:
        """Deletes an entity at once. One that is already gone is left alone."""
        if entity is None or (components := self.components.pop(entity, None)) is None:
            return
        self.enter()
        esper.delete_entity(entity, immediate=True)
        for kind in components:
            del self._altered(kind).by_entity[entity]
        if entity in self.net_ids:
            del self.entities[self.net_ids.pop(entity)]
        if Leaver in components:
            self.leavers.pop(components[Leaver].key, None)
        self._disown(entity, components)

    def add(self, entity: int, component: object) -> None:
        """Adds a component, or replaces the one of its type. An `Owner` gives the entity to its seat."""
        self._attach(entity, component)

    def remove(self, entity: int, kind: type) -> None:
        self._detach(entity, kind)

    def changed(self, entity: int, kind: type) -> None:
        """Marks a component for sending. Systems call their own `changed`, which leads here if it should."""

    def _kind(self, kind: type) -> _Kind:
        index = self._kinds.get(kind)
        if index is None:
            index = self._kinds[kind] = _Kind()
        return index

    def _altered(self, kind: type) -> _Kind:
        """One of these comes or goes, which ends the queries that name it."""
        index = self._kind(kind)
        index.all = None
        for kinds in index.queries:
            self._queries.pop(kinds, None)
        return index

    def _attach(self, entity: int, component: object) -> None:
        kind, components = type(component), self.components[entity]
        if kind not in components and (seat := self._owners.get(entity)) is not None:
            insort(self._kind(kind).by_seat.setdefault(seat, []), entity)
        self.enter()
        esper.add_component(entity, component)
        components[kind] = self._altered(kind).by_entity[entity] = component
        if isinstance(component, Owner):
            self._index(entity)

    def _detach(self, entity: int, kind: type) -> None:
        if self.components[entity].pop(kind, None) is not None:
            self.enter()
            esper.remove_component(entity, kind)
            del self._altered(kind).by_entity[entity]
            if (seat := self._owners.get(entity)) is not None:
                self._kind(kind).by_seat[seat].remove(entity)
                self._index(entity)

    def _index(self, entity: int) -> None:
        """Files the entity under the seat that owns it now."""
        components = self.components[entity]
        seat = owner_among(components.values())
        if seat == self._owners.get(entity):
            return
        self._disown(entity, components)
        if seat is not None:
            self._owners[entity] = seat
            for kind in components:
                insort(self._kind(kind).by_seat.setdefault(seat, []), entity)
            if Player in components:
                self.players[seat] = entity

    def _disown(self, entity: int, kinds: Iterable[type]) -> None:
        if (seat := self._owners.pop(entity, None)) is not None:
            for kind in kinds:
                self._kind(kind).by_seat[seat].remove(entity)
            if self.players.get(seat) == entity:
                del self.players[seat]

    def _name_entity(self, entity: int, net_id: int) -> None:
        self.net_ids[entity], self.entities[net_id] = net_id, entity

    def _first_replicated(self, components: Iterable[object]) -> int | None:
        """Its number, by which both sides tell apart the things that one command spawns."""
        index = self.schema.index
        return next((index[type(component)] for component in components if type(component) in index), None)

    def _viewpoint(self, entity: int) -> tuple[int | None, float]:
        """The seat whose command spawned the entity, and the moment at which that player sees it here."""
        raise NotImplementedError

    def _as_of(self, entity: int, component: Any, time: float) -> Any:
        raise NotImplementedError
