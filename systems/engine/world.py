"""One round's entities, as either side holds them."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar

import esper

from components.players import Owner, Player, Score, Team
from components.round import Round
from net.records import Schema
from systems.engine.game import Game

T = TypeVar("T")
_serials = itertools.count()


def owner_among(components: Iterable[object]) -> int | None:
    return next((component.seat for component in components if isinstance(component, Owner)), None)


class World:
    """esper keeps its worlds in module state, and this class alone switches between them.

    Call `enter` before using esper from outside a system. Delete entities with `despawn`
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
        self._owners: dict[int, int] = {}
        self._owned: defaultdict[type, dict[int | None, list[int]]] = defaultdict(dict)
        self._name = f"world {next(_serials)}"
        self.enter()

    def enter(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        esper.switch_world("default")
        if self._name in esper.list_worlds():
            esper.delete_world(self._name)

    def one(self, kind: type[T]) -> T:
        """The component of which there is just one."""
        return esper.get_component(kind)[0][1]

    def of(self, seat: int, kind: type[T]) -> T:
        """A component of the seat's `Player` entity."""
        component: T = self.components[self.players[seat]][kind]
        return component

    def owned(self, seat: int | None, kind: type) -> int | None:
        """The seat's (oldest) entity that was created with a `kind`, such as its sword."""
        entities = self._owned[kind].get(seat)
        return entities[0] if entities else None

    def owner(self, entity: int) -> int | None:
        return self._owners.get(entity)

    def team(self, seat: int | None) -> int | None:
        """The seat's place in `game.teams`. None in a game without teams, and for an empty seat."""
        entity = None if seat is None else self.players.get(seat)
        team = None if entity is None else self.components[entity].get(Team)
        return team.number if team else None

    def team_points(self) -> list[int]:
        """In the order of `game.teams`."""
        points = [0] * len(self.game.teams)
        for seat in self.players:
            if (team := self.team(seat)) is not None and team < len(points):
                points[team] += self.of(seat, Score).points
        return points

    def controls(self, entity: int) -> bool:
        """Whether a predicted or owner-run system is to act on this entity here."""
        return True

    def spawn(
        self,
        *components: object,
        only_for: int | None = None,
        zone: int | None = None,
        seconds: float | None = None,
    ) -> int:
        """Creates an entity. On the server it can be hidden from all but one seat or zone, and expire."""
        entity = esper.create_entity(*components)
        self.components[entity] = {type(component): component for component in components}
        if (seat := owner_among(components)) is not None:
            self._owners[entity] = seat
            for kind in self.components[entity]:
                self._owned[kind].setdefault(seat, []).append(entity)
            if Player in self.components[entity]:
                self.players[seat] = entity
        return entity

    def despawn(self, entity: int) -> None:
        """Deletes an entity at once. One that is already gone is left alone."""
        if self.components.pop(entity, None) is None:
            return
        esper.delete_entity(entity, immediate=True)
        if entity in self.net_ids:
            del self.entities[self.net_ids.pop(entity)]
        if (seat := self._owners.pop(entity, None)) is not None:
            for by_seat in self._owned.values():
                if entity in by_seat.get(seat, ()):
                    by_seat[seat].remove(entity)
            if self.players.get(seat) == entity:
                del self.players[seat]

    def add(self, entity: int, component: object) -> None:
        """Adds a component, or replaces the one of its type."""
        esper.add_component(entity, component)
        self.components[entity][type(component)] = component

    def remove(self, entity: int, kind: type) -> None:
        if self.components[entity].pop(kind, None) is not None:
            esper.remove_component(entity, kind)

    def changed(self, entity: int, kind: type) -> None:
        """Marks a component for sending. Systems call their own `changed`, which leads here if it should."""

    def _name_entity(self, entity: int, net_id: int) -> None:
        self.net_ids[entity], self.entities[net_id] = net_id, entity
