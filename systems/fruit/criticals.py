"""Lucky slices."""

from components.fruit import Cause
from systems.engine.tick import Tick
from systems.fruit.scoring import Scoring


class Criticals(Scoring):
    """Now and then a slice pays extra."""

    def process(self, tick: Tick) -> None:
        settings = self.world.game.settings
        for verdict in self.verdicts:
            if verdict.in_stroke and self.world.rng.random() < settings.critical_chance:
                self.award(self.earned(verdict, settings.critical_points, Cause.CRITICAL))
