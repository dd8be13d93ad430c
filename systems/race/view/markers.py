"""What is pinned to the 3D picture: names over the cars ahead, and a gunner's sights."""

import math

from systems.engine.scene import Scene
from systems.race.crews import crew_name
from systems.race.view.director import Director
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.hud import Hud, NameTags, Tag
from systems.view.stage import Stage

RANGE_M = 30
RING, PIP = 46, 6
NAMED_FROM_M, NAMED_TO_M = 8, 70
OTHER_LEVEL_M = 5


class CarNames(NameTags):
    """Where two would overlap, the nearer car's is kept."""

    shakes = False

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)

    def tags(self) -> list[Tag]:
        own, sights, tags = self._pack.followed, [], list[Tag]()
        for seat, runner in self._pack.runners.items() if own and self._director.chasing else ():
            seen = self._director.camera.project(runner.point(0, 0, runner.body.roof_m + 0.9))
            if own and seen and runner is not own and abs(runner.ground - own.ground) < OTHER_LEVEL_M:
                sights.append((seen[2], seat, seen[0], seen[1] + 6))
        for depth, seat, x, y in sorted(sights):
            clear = all(abs(x - tag.x) > 80 or abs(y - tag.y) > 16 for tag in tags)
            if clear and NAMED_FROM_M < depth < NAMED_TO_M:
                alpha = min(1.0, (NAMED_TO_M - depth) / 15)
                tags.append(Tag(seat, crew_name(self.scene, seat), x, y, theme.seat_colour(seat), alpha))
        return tags


class Sights(Hud):
    """A ring on the turret's line of fire."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        self._marks = (
            self.labels.plate(0, 0, RING, RING, (*theme.INK, 40), RING, 3, theme.GOLD),
            self.labels.plate(0, 0, PIP, PIP, theme.GOLD, PIP),
        )

    def draw(self) -> None:
        runner = self._pack.followed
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
