"""What the systems that give and take points share."""

from functools import cached_property
from typing import ClassVar

import esper

from components.fruit import EVERYONE, Card, Cause, Feats, Fruit, Hit, Points, Power, Rulings, Verdict
from components.players import Score
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.fruit.referee import NEWS_SECONDS, Referee


def powers(kind: Fruit, seat: int | None = None) -> list[Power]:
    """Past, present and announced; without a seat, anyone's."""
    return [p for _, p in esper.get_component(Power) if p.kind is kind and seat in (None, p.seat)]


def in_force(kind: Fruit, time: float, seat: int | None = None) -> bool:
    return any(power.starts_at <= time < power.ends_at for power in powers(kind, seat))


def _enter(feats: Feats, cause: Cause, points: int) -> None:
    if cause is Cause.SLICE:
        feats.sliced, feats.slice_points = feats.sliced + 1, feats.slice_points + points
    elif cause is Cause.MISS:
        feats.missed, feats.miss_points = feats.missed + 1, feats.miss_points + points
    elif cause is Cause.BOMB:
        feats.bombs, feats.bomb_points = feats.bombs + 1, feats.bomb_points + points
    elif cause is Cause.CRITICAL:
        feats.criticals, feats.critical_points = feats.criticals + 1, feats.critical_points + points
    elif cause is Cause.BLITZ:
        feats.blitzes, feats.blitz_points = feats.blitzes + 1, feats.blitz_points + points
    else:
        feats.hacks, feats.hack_points = feats.hacks + (cause is Cause.HACK), feats.hack_points + points


class Scoring(ServerSystem):
    writes = (Score,)
    creates: ClassVar[tuple[type, ...]] = (Points,)
    needs: ClassVar[tuple[type[System], ...]] = (Referee,)
    follows: ClassVar[tuple[type[System], ...]] = (Referee,)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """The cuts that the referee has just settled, earliest first. It refills this list each tick."""
        return self.world.one(Rulings).verdicts

    def pay(self, seat: int, points: int) -> int:
        """Returns what was really given or taken: no score goes below 0."""
        world = self.world
        points = max(points, -world.of(seat, Score).points)
        if points:
            for paid in world.players if world.game.settings.shared_score else (seat,):
                world.of(paid, Score).points += points
                self.changed(world.players[paid], Score)
        return points

    def award(self, points: Points) -> None:
        """Pays, enters it in the results, and tells everyone where and why."""
        for seat in self.world.players if points.seat == EVERYONE else (points.seat,):
            _enter(self.world.of(seat, Card).feats, points.cause, self.pay(seat, points.points))
        self.world.spawn(points, seconds=NEWS_SECONDS)

    def earned(self, verdict: Verdict, points: int, cause: Cause, in_stroke: int = 0) -> Points:
        """What a cut is worth to its cutter, who may have cut a double banana."""
        factor = 2 if in_force(Fruit.DOUBLE, verdict.at, verdict.seat) else 1
        return Points(verdict.seat, points * factor, cause, verdict.x, verdict.y, in_stroke)

    def tell_hit(self, verdict: Verdict, count: int) -> None:
        """Shows everyone a cut that has left a tough fruit whole."""
        fruit, at = self.world.net_ids[verdict.fruit], round(verdict.at)
        hit = Hit(fruit, verdict.seat, at, verdict.angle, verdict.x, verdict.y, count)
        self.world.spawn(hit, seconds=NEWS_SECONDS)
