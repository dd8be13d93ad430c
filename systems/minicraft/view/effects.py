"""Debris, sparks and sounds, from what changed on the tile."""

import math
from random import Random

from components.minicraft import TILE_CELLS, Blast, Cell, Material, Stack
from systems.engine.scene import Scene
from systems.minicraft.grid import within_tile
from systems.minicraft.stacks import material_of, shortest_fuse, top
from systems.minicraft.view.board import COLOURS, height_px, middle
from systems.minicraft.view.figures import Figures
from systems.minicraft.view.ground import WARNING_SECONDS, Ground
from systems.minicraft.view.survey import Change, Survey
from systems.view import sound, theme
from systems.view.particles import Particles, Shape, Spray
from systems.view.stage import Stage
from systems.view.view import View

UP = math.pi / 2
CHIPS = Spray(
    Shape.SHARD, 14, (90, 260), (2.5, 5.5), (0.3, 0.55), spread=2.2, scatter=12, gravity=900, spin=9
)
DUST = Spray(Shape.PUFF, 7, (30, 80), (7, 12), (0.25, 0.45), scatter=16, drag=4, growth=1.8, opacity=0.45)
DROPS = Spray(Shape.DROP, 6, (50, 130), (1.5, 3), (0.2, 0.4), spread=1.8, scatter=8, gravity=700)
STARS = Spray(Shape.STAR, 12, (50, 190), (5, 10), (0.4, 0.9), scatter=8, drag=3, spin=5, glow=0.6)
GLINT = Spray(Shape.STAR, 4, (10, 45), (5, 9), (0.4, 0.8), scatter=12, drag=2, spin=3, glow=0.7)
FIZZ = Spray(Shape.SPARK, 3, (60, 170), (1, 2.2), (0.15, 0.35), spread=2, gravity=300, glow=1)
FIRE = Spray(Shape.PUFF, 14, (40, 230), (18, 34), (0.25, 0.55), scatter=22, drag=5, growth=1.7, glow=0.75)
SMOKE = Spray(
    Shape.PUFF, 9, (20, 120), (16, 28), (0.7, 1.3), scatter=30, gravity=-60, drag=3, growth=2, opacity=0.5
)
RUBBLE = Spray(Shape.SHARD, 36, (160, 480), (3, 7), (0.4, 0.8), spread=3, scatter=40, gravity=900, spin=9)
SHOCK = Spray(Shape.RING, 1, (0, 0), (14, 14), (0.35, 0.35), growth=8, opacity=0.8, glow=0.8)
SPRAY, FLAME, SOOT = (200, 232, 255), (255, 150, 40), (48, 42, 46)

SMASHES = {
    Material.ROCK: "smash-rock",
    Material.WOOD: "smash-wood",
    Material.WATER: "splash",
    Material.GOLD: "gold",
}
FOOTFALLS = {Material.WATER: "step-water", Material.WOOD: "step-wood"}
EARSHOT_CELLS = 7
"""At this distance a sound is half as loud."""
BURSTS_A_FRAME = 4


class Effects(View):
    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._figures, self._ground = (
            stage.find(Survey),
            stage.find(Figures),
            stage.find(Ground),
        )
        self._particles, self._rng = Particles(), Random()
        self._heard: dict[str, tuple[float, float]] = {}
        sound.preload("minicraft")
        sound.music("minicraft/music")

    def update(self, seconds: float) -> None:
        survey, rng = self._survey, self._rng
        self._particles.update(seconds)
        if survey.entered:
            self._particles.clear()
            self._heard["travel"] = 1, 0
        else:
            self._miners()
        blasts = self.blasts()
        for cell in blasts[:BURSTS_A_FRAME]:
            self._explode(cell)
        edits = [change for change in survey.changes if len(change.before) != len(change.after)]
        for change in [] if blasts else edits[:BURSTS_A_FRAME]:
            self._edit(change)
        for cell, before, after in survey.changes:
            if 0 < shortest_fuse(after) < min(shortest_fuse(before), WARNING_SECONDS + 1):
                self._sound("tick", cell)
        if self._ground.doomed and rng.random() < 25 * seconds:
            cell = rng.choice(list(self._ground.doomed))
            brink = middle(cell[0], cell[1] - 0.5, height_px(survey.cells[cell]))  # Clear of the digits.
            self._particles.emit(FIZZ, *brink, theme.GOLD, UP)
        # One of each sound a frame, the loudest: a crowd is no louder than its nearest member.
        for name, (volume, pan) in self._heard.items():
            sound.play(
                f"minicraft/{name}", volume, 1 if name in ("gold", "tick") else rng.uniform(0.92, 1.08), pan
            )
        self._heard.clear()

    def draw(self) -> None:
        self._particles.draw()

    def blasts(self) -> list[Cell]:
        """Where TNT has gone off with this frame."""
        return [within_tile((blast.x, blast.y)) for _, blast in self.scene.arrivals(Blast)]

    def _miners(self) -> None:
        figures = self._figures
        for seat in figures.newcomers[:BURSTS_A_FRAME]:
            self._emit(STARS, figures.figures[seat].cell, theme.seat_colour(seat))
            self._sound("hello", figures.figures[seat].cell)
        for seat, stack in figures.steps[:BURSTS_A_FRAME]:
            cell, material = figures.figures[seat].cell, top(stack) or Material.GRASS
            if material is Material.WATER:
                self._emit(DROPS, cell, SPRAY)
            if seat == self._survey.seat:
                self._sound(FOOTFALLS.get(material, "step"), cell)

    def _edit(self, change: Change) -> None:
        cell, before, after = change
        if len(after) < len(before):
            material = material_of(before[0])
            self._emit(STARS if material is Material.GOLD else CHIPS, cell, COLOURS[material], before)
            name = SMASHES.get(material, "smash")
        elif after.count(Material.GOLD) > before.count(Material.GOLD):
            self._emit(GLINT, cell, theme.GOLD)
            name = "glint"
        else:
            self._emit(DUST, cell, theme.PAPER, before)
            name = {Material.WATER: "splash", Material.TNT: "light"}.get(material_of(after[0]), "place")
        self._sound(name, cell)

    def _explode(self, cell: Cell) -> None:
        for spray, colour in ((SMOKE, SOOT), (RUBBLE, COLOURS[None]), (FIRE, FLAME), (SHOCK, theme.PAPER)):
            self._emit(spray, cell, colour)
        self._sound("boom", cell, least=0.6)
        self.stage.shake(3 + 9 * self._nearness(cell))

    def _emit(self, spray: Spray, cell: Cell, colour: tuple[int, int, int], on: Stack | None = None) -> None:
        stack = self._survey.cells.get(cell, b"") if on is None else on
        self._particles.emit(spray, *middle(*cell, height_px(stack)), colour, UP)

    def _nearness(self, cell: Cell) -> float:
        miner = self._survey.miner()
        distance = math.dist(cell, within_tile((miner.x, miner.y))) if miner else EARSHOT_CELLS
        return math.pow(0.5, distance / EARSHOT_CELLS)

    def _sound(self, name: str, cell: Cell, least: float = 0) -> None:
        heard = max(least, self._nearness(cell)), cell[0] / TILE_CELLS - 0.5
        self._heard[name] = max(self._heard.get(name, heard), heard)
