"""Place, lap, times, speed and item."""

from functools import cache

import arcade

import resources
from components.race import Item, Missile, Progress, Standing
from components.round import Timer
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.places import STRAGGLERS_SECONDS
from systems.race.view.director import Director
from systems.race.view.pack import Pack, Runner
from systems.view import sound, theme
from systems.view.hud import Hud
from systems.view.hud.podium import ordinal
from systems.view.stage import Stage

SLOT = 76
ITEMS = (Item.BOOST, Item.SHIELD, Item.MISSILE, Item.MINE)


def lap_time(ms: float, decimals: int = 3) -> str:
    minutes, rest = divmod(int(max(ms, 0)), 60_000)
    return f"{minutes}:{rest // 1000:02}." + f"{rest % 1000:03}"[:decimals]


def gap_time(ms: float, decimals: int = 2) -> str:
    return f"{ms / 1000:+.{decimals}f}".replace("-", "−")


@cache
def _icon(item: Item) -> arcade.Texture:
    return arcade.load_texture(resources.path("race", "images", f"{item.name.lower()}.png"))


class Dashboard(Hud):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        right, top, middle, labels = stage.width - 18, stage.height, stage.width / 2, self.labels
        paper, display, small = theme.PAPER, theme.DISPLAY, stage.panes > 1
        labels.plate(right - 176, top - 130, 184, 120, (*theme.INK, 170))
        self._lap = labels.add("", right - 6, top - 34, 30, theme.GOLD, display, "right")
        self._times = []
        for row, caption in enumerate(("Race", "Lap", "Best")):
            labels.add(caption, right - 162, top - 66 - 23 * row, 15, theme.MUTED)
            self._times.append(labels.add("", right - 96, top - 66 - 23 * row, 19))
        self._place = labels.add("", right - 46, 48, 66, theme.GOLD, display, "right", True)
        self._of = labels.add("", right - 40, 36, 26, paper, display, outline=True)
        self._speed = labels.add("", right - 262, 44, 44, paper, display, "right", True)
        labels.add("km/h", right - 256, 34, 17, outline=True)
        x, y = middle + (180 if small else 220), top - 12 - SLOT / 2
        self._slot = labels.plate(
            x - SLOT / 2, y - SLOT / 2, SLOT, SLOT, (*theme.INK, 170), 14, 3, theme.EDGE
        )
        self._empty = labels.add("?", x, y, 34, (*theme.PAPER, 60), display, "center")
        self._key = labels.add("", x, y - SLOT / 2 - 12, 14, theme.GOLD, align="center", outline=True)
        self._closing = labels.add(
            "", 2 * middle - x + SLOT / 2, y, 22, theme.WARNING, display, "right", True
        )
        self._item = arcade.Sprite(_icon(Item.BOOST), center_x=x, center_y=y)
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._sprites.append(self._item)
        for item in ITEMS:
            stage.ctx.default_atlas.add(_icon(item))
        labels.warm("0123456789stndrh", 66, display)
        self._place_seconds = 0.0

    def update(self, seconds: float) -> None:
        if runner := self._pack.followed:
            self._place_seconds += seconds
            self._show_figures(runner)
            self._show_item(runner)

    def draw(self) -> None:
        if self._director.racing:
            super().draw()
            if self._item.visible:
                self._sprites.draw()

    def _show_figures(self, runner: Runner) -> None:
        scene, standing = self.scene, runner.standing
        progress, laps = scene.components[runner.entity][Progress], scene.map.course.laps
        race_ms = (scene.now - scene.round.starts_at) * 1000 / TICK_HZ
        race, lap, best = self._times
        self._lap.text = f"LAP {min(standing.laps + 1, laps)}/{laps}"
        race.text = lap_time(standing.time_ms) if standing.time_ms else lap_time(race_ms, 1)
        lap.text = (
            lap_time(progress.last_lap_ms)
            if standing.time_ms
            else lap_time(race_ms - progress.lap_began_ms, 1)
        )
        best.text = lap_time(standing.best_lap_ms) if standing.best_lap_ms else "–"
        if (place := ordinal(standing.place or 1)) != self._place.text:
            self._place.text, self._place_seconds = place, 0.0
        self._of.text = (
            f"/{max(len(self._pack.runners), *(scene.of(s, Standing).place for s in scene.entrants))}"
        )
        self._place.visible = self._of.visible = len(self._pack.runners) > 1
        self._place.scale = self.pop(0.25 * (1 - theme.ease_out(self._place_seconds * 3)))
        left = scene.one(Timer).left
        self._closing.text = f"Ends in {left} s" if 0 < left <= STRAGGLERS_SECONDS else ""
        self._speed.text = str(round(runner.speed * 3.6))
        self._speed.colour = theme.GOLD if runner.motion.boost_ticks else theme.PAPER

    def _show_item(self, runner: Runner) -> None:
        kit = runner.kit
        ready = kit.item is not Item.NONE and not kit.roulette_ticks
        self._slot.visible = Missile in self.scene.schema.index
        self._slot.border_colour = theme.GOLD if ready else theme.EDGE
        self._key.text = self.stage.keys.caption("fire") if ready and self.scene.seat is not None else ""
        self._item.visible = kit.item is not Item.NONE
        self._empty.visible = self._slot.visible and not self._item.visible
        if self._item.visible:
            icon = _icon(kit.item if ready else ITEMS[kit.roulette_ticks // 6 % len(ITEMS)])
            if icon is not self._item.texture:
                self._item.texture = icon
                sound.play("race/tick", 0.4)
            self._item.scale = (SLOT - (10 if ready else 26)) / icon.width
