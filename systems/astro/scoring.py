"""Points."""

from collections.abc import Hashable

import esper

from components.astro import Ship, Size, Split, Wreck
from components.players import Score
from systems.astro.fleet import own_ship
from systems.astro.impacts import all_hits
from systems.astro.rocks import size_of
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World

ROCK_POINTS = {Size.LARGE: 20, Size.MEDIUM: 50, Size.SMALL: 100}
SHIP_POINTS = 500
_REMEMBERED_HITS = 2000


def points_for(hit: Split | Wreck) -> int:
    if not hit.shot:
        return 0
    return ROCK_POINTS[size_of(hit.number)] if isinstance(hit, Split) else SHIP_POINTS


class Scoring(System):
    """Keeps this peer's score equal to the worth of the facts that name it. A lost race takes points back."""

    reads = (Ship, Split, Wreck)
    writes = (Score,)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._facts: object = None
        self._earned: dict[tuple[type, Hashable], int] = {}
        """It outlasts the facts, so one that is forgotten and then heard again is not paid twice."""

    def process(self, tick: Tick) -> None:
        facts = esper.get_component(Split), esper.get_component(Wreck)
        if facts == self._facts or not (own := own_ship(self.world)):
            return
        self._facts, (entity, ship, _), gain = facts, own, 0
        for hit in all_hits():
            key = type(hit), hit.key
            gain -= self._earned.pop(key, 0)
            if hit.by == ship.badge:
                self._earned[key] = points_for(hit)
                gain += self._earned[key]
        while len(self._earned) > _REMEMBERED_HITS:
            del self._earned[next(iter(self._earned))]
        if gain:
            self.world.components[entity][Score].points += gain
            self.changed(entity, Score)
