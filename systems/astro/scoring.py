"""Points, and what they were earned with."""

from collections.abc import Hashable

from components.astro import Foe, Logbook, Ship, Size, Split, Wreck
from components.players import Score
from systems.astro.chart import Hit, chart_of
from systems.astro.fleet import own_ships
from systems.astro.rocks import size_of
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick

POINTS = {
    "large_rocks": 20,
    "medium_rocks": 50,
    "small_rocks": 100,
    "large_saucers": 200,
    "small_saucers": 1000,
    "ships": 500,
}
"""For each of what a `Logbook` counts."""
_ROCKS = {Size.LARGE: "large_rocks", Size.MEDIUM: "medium_rocks", Size.SMALL: "small_rocks"}
_SAUCERS: dict[int, str] = {Foe.LARGE_SAUCER: "large_saucers", Foe.SMALL_SAUCER: "small_saucers"}
_REMEMBERED_HITS = 2000
_MOST_COUNTED = 2**16 - 1


def prey_of(hit: Hit) -> str:
    return _ROCKS[size_of(hit.number)] if isinstance(hit, Split) else _SAUCERS.get(hit.badge, "ships")


def points_for(hit: Hit) -> int:
    return POINTS[prey_of(hit)] if hit.shot else 0


class Bookkeeping(ServerSystem):
    """Enters each hit of the round once, and strikes it out again if an earlier one comes to light."""

    reads = (Ship, Split, Wreck)

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._standing: object = None
        self._entered: dict[tuple[type, Hashable], Hit] = {}
        """It outlasts the facts, so one that is forgotten and then heard again is not paid twice."""

    def enter(self, hit: Hit, sign: int, ships: dict[int, int]) -> None:
        """`ships` are the entities of ours, by badge."""
        raise NotImplementedError

    def process(self, tick: Tick) -> None:
        world, standing = self.world, chart_of(self.world, tick.number).hits
        if standing is self._standing or not (ships := {s.badge: e for e, s in own_ships(world)}):
            return
        self._standing = standing
        for key, hit in standing.items():
            if (old := self._entered.get(key)) is not hit:
                self._entered[key] = hit
                for each, sign in ((old, -1), (hit, 1)):
                    if each and each.tick >= world.round.starts_at:
                        self.enter(each, sign, ships)
        while len(self._entered) > _REMEMBERED_HITS + len(standing):
            del self._entered[next(key for key in self._entered if key not in standing)]


class Scoring(Bookkeeping):
    """Keeps a score equal to the worth of the facts that name its ship. A lost race takes points back."""

    writes = (Score,)

    def enter(self, hit: Hit, sign: int, ships: dict[int, int]) -> None:
        if hit.shot and hit.by in ships:
            self.world.get(ships[hit.by], Score).points += sign * points_for(hit)
            self.changed(ships[hit.by], Score)


class Logging(Bookkeeping):
    """Counts the same facts for the results."""

    writes = creates = (Logbook,)

    def joined(self, seat: int) -> None:
        if Logbook not in self.world.components[entity := self.world.players[seat]]:
            self.world.add(entity, Logbook())

    def enter(self, hit: Hit, sign: int, ships: dict[int, int]) -> None:
        if hit.shot and hit.by in ships:
            self._count(ships[hit.by], prey_of(hit), sign)
        if isinstance(hit, Wreck) and hit.badge in ships:
            self._count(ships[hit.badge], "wrecks", sign)

    def _count(self, entity: int, name: str, sign: int) -> None:
        logbook = self.world.get(entity, Logbook)
        setattr(logbook, name, max(0, min(getattr(logbook, name) + sign, _MOST_COUNTED)))
        self.changed(entity, Logbook)
