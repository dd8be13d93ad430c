"""The tile, with its miners standing among its blocks."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from components.minicraft import TILE_CELLS, Cell, Stack
from systems.engine.scene import Scene
from systems.minicraft.grid import STEPS, cell_of, faced, in_world, within_tile
from systems.minicraft.stacks import shortest_fuse
from systems.minicraft.view.blitter import Blitter, patch, picture
from systems.minicraft.view.blocks import block, marks, variant
from systems.minicraft.view.board import (
    CELL_HEIGHT_PX,
    CELL_WIDTH_PX,
    PANEL_LEFT_PX,
    corner,
    height_px,
    hidden_in,
    layers,
)
from systems.minicraft.view.controls import Controls
from systems.minicraft.view.figures import Figures
from systems.minicraft.view.survey import Survey
from systems.view.stage import Stage
from systems.view.view import View

WARNING_SECONDS = 5
VEIL_SECONDS = 0.22
MIDDLE_TILE = 44
"""Shown to a spectator until someone enters the world."""
BEYOND = (84, 88, 122, 255)
POINTED = (255, 214, 90, 255)
VOID = (14, 12, 24, 255)
_BOARD = list(product(range(-1, TILE_CELLS + 1), range(-2, TILE_CELLS + 1)))


class Ground(View):
    """Draws row by row from the back. A stack's quads are made again only when it or a neighbour changes."""

    counts_gold = False

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._survey, self._figures = stage.find(Survey), stage.find(Figures)
        self._controls, self._blitter = stage.find(Controls), Blitter(stage)
        self._hidden: set[Cell] = set()
        self._blocks = [[b""] * TILE_CELLS for _ in range(TILE_CELLS)]
        self._marks = [[b""] * TILE_CELLS for _ in range(TILE_CELLS)]
        self._margin = b""
        self._seconds = self._veil = 0.0
        self.doomed: set[Cell] = set()
        """The cells whose TNT is about to go off."""

    def update(self, seconds: float) -> None:
        survey, calm = self._survey, self.stage.preferences.reduced_motion
        self._seconds += 0 if calm else seconds
        self._veil = max(self._veil - seconds / VEIL_SECONDS, 0)
        if survey.tile is None:
            self._margin = self._margin or b"".join(self._beyond(MIDDLE_TILE))
            return
        if survey.entered:
            self._margin, self._veil = b"".join(self._beyond(survey.tile)), 0.0 if calm else 1.0
        reshaped = set(survey.cells) if survey.entered else set()
        for (x, y), before, after in survey.changes:
            if layers(before) != layers(after):
                reshaped.update([(x, y), *((x + dx, y + dy) for dx, dy in STEPS.values())])
        for x, y in reshaped & survey.cells.keys():
            self._blocks[y][x] = b"".join(block((x, y), survey.cells, survey.tile))
        if columns := {x for x, _ in reshaped}:
            self._hidden = {cell for cell in self._hidden if cell[0] not in columns}
            self._hidden.update(*(hidden_in(column, survey.cells) for column in columns))
        for cell in survey.cells if survey.entered else [change.cell for change in survey.changes]:
            self._mark(cell, survey.cells[cell])

    def _mark(self, cell: Cell, stack: Stack) -> None:
        quads = self._marks[cell[1]][cell[0]] = b"".join(marks(cell, stack, self.counts_gold))
        if quads and 0 < shortest_fuse(stack) <= WARNING_SECONDS:
            self.doomed.add(cell)
        else:
            self.doomed.discard(cell)

    def draw(self) -> None:
        rows = [[b"".join(row + over)] for row, over in zip(self._blocks, self._marks, strict=True)]
        seen_through = [self._marks[y][x] for x, y in self._hidden]
        for cell, quads in (*self.overlays(), *self._cursors()):
            (seen_through if cell in self._hidden else rows[cell[1]]).append(quads)
        for y, quads in self._figures.quads():
            rows[y].append(quads)
        rows[-1] += [*seen_through, *self._figures.ghosts(self._hidden), *self.topmost()]
        if self._veil:
            rows[-1].append(
                patch(0, 0, PANEL_LEFT_PX, self.stage.height, (*VOID[:3], round(150 * self._veil)))
            )
        self._blitter.draw(self._margin + b"".join(map(b"".join, rows)), self._seconds)

    def _beyond(self, tile: int) -> Iterator[bytes]:
        """What is in sight but was not sent, flat and in shade, as the chart has it."""
        for x, y in [place for place in _BOARD if place not in self._survey.cells]:
            if in_world(cell := cell_of(tile, x, y)):
                material = self._survey.charted(cell)
                name = material.name.lower() if material else "earth"
                yield picture(f"top-{name}-{variant(x, y, tile)}", *corner(x, y), BEYOND)
            else:
                yield patch(*corner(x, y), CELL_WIDTH_PX, CELL_HEIGHT_PX, VOID)

    def _top(self, cell: Cell) -> tuple[float, float]:
        left, bottom = corner(*cell)
        return left, bottom + height_px(self._survey.cells[cell])

    def _glow(self) -> tuple[int, int, int, int]:
        return 255, 255, 255, round(190 + 65 * math.sin(self._seconds * math.tau * 2))

    def overlays(self) -> Iterator[tuple[Cell, bytes]]:
        """What lies on the cells, under the miners."""
        reached = {(x + dx, y + dy) for x, y in self.doomed for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for cell in (reached & self._survey.cells.keys()) - self.doomed:
            yield cell, picture("danger", *self._top(cell), self._glow())

    def topmost(self) -> Iterable[bytes]:
        """What no miner and no block may hide."""
        return ()

    def _cursors(self) -> Iterator[tuple[Cell, bytes]]:
        miner = self._survey.miner()
        if miner and self.scene.seat is not None and (target := faced(miner)):
            cell = within_tile(target)
            yield cell, picture("cursor", *self._top(cell))
        errand = self._controls.errand
        for pointed in {self._controls.pointed, errand.cell if errand else None}:
            if pointed:
                yield pointed, picture("cursor", *self._top(pointed), POINTED)
