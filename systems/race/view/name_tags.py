"""Names over the cars ahead."""

from components.players import Player
from systems.engine.scene import Scene
from systems.race.crews import crew_name
from systems.race.view.director import Director
from systems.race.view.pack import Pack
from systems.view import theme
from systems.view.hud import Hud
from systems.view.labels import Label
from systems.view.stage import Stage

SIGHT_M = 70
OTHER_LEVEL_M = 5


class NameTags(Hud):
    reads = (Player,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._field, self._director = stage.find(Pack), stage.find(Director)
        self._tags: dict[int, Label] = {}

    def update(self, seconds: float) -> None:
        own, taken = self._field.followed, list[tuple[float, float]]()
        sights = []
        for seat, runner in self._field.runners.items() if own and self._director.chasing else ():
            seen = self._director.camera.project(runner.point(0, 0, runner.body.roof_m + 0.9))
            if own and seen and runner is not own and abs(runner.ground - own.ground) < OTHER_LEVEL_M:
                sights.append((seen[2], seat, seen[0], seen[1] + 6))
        shown = set()
        for depth, seat, x, y in sorted(sights):  # Where two would overlap, the nearer car's is kept.
            if 8 < depth < SIGHT_M and all(abs(x - a) > 80 or abs(y - b) > 16 for a, b in taken):
                taken.append((x, y))
                shown.add(seat)
                tag = self._tag(seat)
                tag.x, tag.y, tag.alpha = x, y, min(1.0, (SIGHT_M - depth) / 15)
        for seat, tag in self._tags.items():
            tag.visible = seat in shown

    def _tag(self, seat: int) -> Label:
        if seat not in self._tags:
            colour = theme.seat_colour(seat)
            self._tags[seat] = self.labels.add("", 0, 0, 15, colour, align="center", outline=True)
        self._tags[seat].text = crew_name(self.scene, seat)
        return self._tags[seat]
