"""A trial's own HUD: the medal times, and the gap to the ghost at each checkpoint."""

from components.race import Standing
from systems.engine.scene import Scene
from systems.race.medals import MARGINS, Medal, medal_for, medals
from systems.race.view.dashboard import gap_time, lap_time
from systems.race.view.director import Director
from systems.race.view.ghost import Ghost
from systems.view import sound, theme
from systems.view.hud import Banner, Hud
from systems.view.hud.podium import MEDALS
from systems.view.stage import Stage

MEDAL_COLOURS = dict(zip(MARGINS, MEDALS, strict=True))
SPLIT_SECONDS, MEDAL_SECONDS = 2.5, 3.0
ROW_PITCH = 25


class Splits(Hud):
    """Beside the mirror, where a race has its item, so that it hides no road."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ghost = stage.find(Ghost)
        self._banner = Banner(self, stage.height - 34, 46, x=stage.width / 2 + 290, swell=0.25)
        self._banner.warm("0123456789+−.")

    def update(self, seconds: float) -> None:
        if (gap_ms := self._ghost.gap_ms) is not None:
            colour = theme.DANGER if gap_ms > 0 else theme.GOOD
            line = "behind the ghost" if gap_ms > 0 else "ahead of the ghost"
            self._banner.say(gap_time(gap_ms), line, colour, SPLIT_SECONDS)
        self._banner.update(seconds)


class MedalTimes(Hud):
    """Those that the ghost, or a lap of this trial, has earned are filled in."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._ghost, self._director = stage.find(Ghost), stage.find(Director)
        self._medals = medals(scene.map) if scene.seat is not None else ()
        self._held: Medal | None = None
        self._rows = []
        left, top = (stage.width - 194, stage.height - 166) if stage.panes == 1 else (10, 126)
        if self._medals:
            self.labels.plate(left, top - 3 * ROW_PITCH - 10, 184, 3 * ROW_PITCH + 10, (*theme.INK, 170))
        for index, (name, time_ms) in enumerate(self._medals):
            y, colour = top - 5 - (index + 0.5) * ROW_PITCH, MEDAL_COLOURS[name]
            self._rows.append(self.labels.plate(left + 12, y - 9, 18, 18, (*colour, 0), 9, 2, colour, 0.3))
            self.labels.add(name, left + 38, y, 16, colour)
            self.labels.add(lap_time(time_ms, 1), left + 170, y, 18, align="right")
        self._banner = Banner(self, stage.height * 0.11, 46)
        self._hold(self._best())

    def update(self, seconds: float) -> None:
        best = self._best()
        if best and best != self._held:
            self._hold(best)
            self._banner.say(f"{best.name.upper()} MEDAL!", "", MEDAL_COLOURS[best.name], MEDAL_SECONDS)
            sound.play("ui/fanfare", 0.6)
        self._banner.update(seconds)

    def draw(self) -> None:
        if self._director.racing:
            super().draw()

    def _best(self) -> Medal | None:
        scene, lap = self.scene, self._ghost.lap
        own_ms = scene.of(scene.seat, Standing).best_lap_ms if scene.seat in scene.players else 0
        times = [time_ms for time_ms in (own_ms, lap.time_ms if lap else 0) if time_ms]
        return medal_for(scene.map, min(times)) if times and self._medals else None

    def _hold(self, best: Medal | None) -> None:
        self._held = best
        for disc, (name, time_ms) in zip(self._rows, self._medals, strict=True):
            disc.colour = (*MEDAL_COLOURS[name], 255 if best and time_ms >= best.time_ms else 0)
