"""Points for slices and combos."""

from components.fruit import Card, Cause, Kudos, Points, PointsValue
from systems.engine.tick import Tick
from systems.fruit.referee import NEWS_SECONDS
from systems.fruit.scoring import Scoring


class Scorer(Scoring):
    """Pays for each fruit, and gives kudos for the third and each later one in a stroke."""

    reads = (PointsValue,)
    creates = (Points, Kudos)

    def process(self, tick: Tick) -> None:
        for verdict in self.verdicts:
            if not verdict.in_stroke:
                continue
            world, seat, settings = self.world, verdict.seat, self.world.game.settings
            value = world.components[verdict.fruit][PointsValue].points
            points = self.earned(verdict, value, Cause.SLICE, verdict.in_stroke)
            world.add(verdict.fruit, points)  # The fruit lingers anyway, which saves an entity.

            feats = world.of(seat, Card).feats
            feats.sliced += 1
            feats.slice_points += self.pay(seat, points.points)
            feats.best_combo = max(feats.best_combo, verdict.in_stroke)
            if verdict.in_stroke >= settings.kudos_from:
                feats.kudos += 1
                bonus = self.earned(verdict, settings.kudos_points, Cause.SLICE).points
                feats.kudos_points += self.pay(seat, bonus)
                kudos = Kudos(verdict.in_stroke, bonus, verdict.x, verdict.y)
                world.spawn(kudos, only_for=seat, seconds=NEWS_SECONDS)
