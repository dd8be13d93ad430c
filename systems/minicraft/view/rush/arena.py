"""Charges, strikes and dazed miners. Each is shown by the shared clock, so at one moment on every screen."""

import math
from collections.abc import Iterator

from components.minicraft import Cell, Material
from components.minicraft.rush import Charge, Pouch, Strike
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.minicraft.grid import within_tile
from systems.minicraft.rush import rules
from systems.minicraft.stacks import walkable
from systems.minicraft.view.blitter import centred, patch, picture
from systems.minicraft.view.blocks import icon
from systems.minicraft.view.board import CELL_HEIGHT_PX, CELL_WIDTH_PX, TEXEL_PX, height_px, middle
from systems.minicraft.view.effects import FIZZ, STARS, Effects
from systems.minicraft.view.ground import Ground
from systems.view import theme
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage

FUSE_COUNTS, COUNT_ABOVE_PX = 3, 14
BEAM_TICKS, BEAM_PX = 50, 150
FRESH_TICKS = 20
"""What happened longer ago than this, as after a stall, sets off no effect."""
BLINK_TICKS = 6
EMBER = (240, 92, 24)
"""A flame that only added its light would turn yellow on grass, like gold."""
TONGUE = (255, 170, 50)
HARMLESS = (235, 245, 255, 70)
FLAMES = Spray(
    Shape.PUFF, 3, (10, 60), (24, 34), (0.25, 0.45), scatter=18, drag=4, growth=1.3, opacity=0.4, glow=0.15
)
TONGUES = Spray(Shape.PUFF, 3, (10, 50), (7, 14), (0.2, 0.4), scatter=20, gravity=-500, growth=0.3, glow=0.7)
DAZE = Spray(Shape.STAR, 1, (5, 20), (5, 8), (0.3, 0.45), spin=6, glow=0.5)


def count_of(charge: Charge, now: float) -> int:
    """Three, two, one."""
    return min(max(math.ceil(FUSE_COUNTS * (charge.at - now) / rules.FUSE_TICKS), 1), FUSE_COUNTS)


class RushGround(Ground):
    """What a rival's TNT will reach is striped red. What the player's own will reach is pale."""

    reads = (Charge, Strike)
    counts_gold = True

    def overlays(self) -> Iterator[tuple[Cell, bytes]]:
        scene, cells = self.scene, self._survey.cells
        lit = self._lit()
        for charge in lit:
            for cell in rules.reach(within_tile((charge.x, charge.y)), cells.get):
                if charge.by == scene.seat:
                    yield cell, patch(*self._top(cell), CELL_WIDTH_PX, CELL_HEIGHT_PX, HARMLESS)
                elif walkable(cells[cell]):
                    yield cell, picture("danger", *self._top(cell), self._glow())
        for charge in lit:
            if walkable(cells[cell := within_tile((charge.x, charge.y))]):
                yield cell, icon(Material.TNT + count_of(charge, scene.now), *self._top(cell), TEXEL_PX)
        for _, strike in scene.every(Strike):
            if 0 <= (age := (scene.now - strike.at) / BEAM_TICKS) < 1:
                yield (cell := within_tile((strike.x, strike.y))), self._beam(cell, age)

    def topmost(self) -> Iterator[bytes]:
        """The count of each fuse, since a miner may stand on a charge, and rock may lie on it."""
        for charge in self._lit():
            cell = within_tile((charge.x, charge.y))
            x, y = middle(*cell, height_px(self._survey.cells[cell]) + COUNT_ABOVE_PX)
            yield centred(f"buried-fuse-{count_of(charge, self.scene.now)}", x, y)

    def _lit(self) -> list[Charge]:
        return [charge for _, charge in self.scene.every(Charge) if self.scene.now < charge.at]

    def _beam(self, cell: Cell, age: float) -> bytes:
        left, bottom = self._top(cell)
        return b"".join(
            patch(
                left + inset, bottom, CELL_WIDTH_PX - 2 * inset, height, (*theme.GOLD, round(80 * (1 - age)))
            )
            for inset, height in ((0, CELL_HEIGHT_PX), (6, BEAM_PX / 2), (14, BEAM_PX))
        )


class RushEffects(Effects):
    reads = (Charge, Strike, Pouch)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._then = scene.now
        self._counts: dict[int, int] = {}

    def update(self, seconds: float) -> None:
        scene, before, self._counts = self.scene, self._counts, {}
        for entity, charge in scene.every(Charge):
            if scene.now < charge.at:
                cell, self._counts[entity] = within_tile((charge.x, charge.y)), count_of(charge, scene.now)
                if self._counts[entity] != before.get(entity):
                    self._sound("tick" if entity in before else "light", cell, least=0.5)
                if self._rng.random() < 25 * seconds:
                    self._emit(FIZZ, (cell[0], cell[1] - 1), theme.GOLD)
        for _, strike in scene.every(Strike):
            if self._has_just_come(strike.at):
                self._emit(STARS, within_tile((strike.x, strike.y)), theme.GOLD)
        for seat, figure in self._figures.figures.items():
            pouch = scene.of(seat, Pouch)
            blinks = self.stage.preferences.reduced_motion or scene.now // BLINK_TICKS % 2 == 0
            figure.faint = blinks and rules.spared(pouch, scene.now)
            if rules.dazed(pouch, scene.now) and self._rng.random() < 30 * seconds:
                (x, y), angle = figure.feet, 2 * math.tau * scene.now / TICK_HZ
                self._particles.emit(DAZE, x + 18 * math.cos(angle), y + 40 + 6 * math.sin(angle), theme.GOLD)
        super().update(seconds)
        self._then = scene.now

    def blasts(self) -> list[Cell]:
        charges = self.scene.every(Charge)
        return [within_tile((each.x, each.y)) for _, each in charges if self._has_just_come(each.at)]

    def _explode(self, cell: Cell) -> None:
        super()._explode(cell)
        for reached in rules.reach(cell, self._survey.cells.get):
            self._emit(FLAMES, reached, EMBER)
            self._emit(TONGUES, reached, TONGUE)

    def _has_just_come(self, moment: int) -> bool:
        return max(self._then, self.scene.now - FRESH_TICKS) < moment <= self.scene.now
