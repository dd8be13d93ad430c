"""A gunner's sights."""

import math

from systems.engine.scene import Scene
from systems.race.view.director import Director
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.hud import Hud
from systems.view.stage import Stage

RANGE_M = 30
RING, PIP = 46, 6


class Sights(Hud):
    """A ring on the turret's line of fire."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._field, self._director = stage.find(Pack), stage.find(Director)
        self._marks = (
            self.labels.plate(0, 0, RING, RING, (*theme.INK, 40), RING, 3, theme.GOLD),
            self.labels.plate(0, 0, PIP, PIP, theme.GOLD, PIP),
        )

    def draw(self) -> None:
        runner = self._field.followed
        if (
            runner
            and self._director.chasing
            and runner.gunner is not None
            and runner.gunner == self.scene.seat
        ):
            aimed_at = runner.point(RANGE_M * math.cos(runner.aim), RANGE_M * math.sin(runner.aim), 1)
            if seen := self._director.camera.project(aimed_at):
                for mark in self._marks:
                    mark.left, mark.bottom = seen[0] - mark.width / 2, seen[1] - mark.height / 2
                super().draw()
