"""What the other views need to know of the tile, worked out once a frame."""

from typing import NamedTuple

from components.minicraft import TILE_CELLS, WORLD_CELLS, Cell, Material, Miner, Origin, Sketch, Stack, Strip
from systems.engine.scene import Scene
from systems.minicraft.grid import cell_of, faced, tile_of, under, within_tile
from systems.minicraft.landscape import landscape
from systems.minicraft.sketches import EARTH, rows_of
from systems.minicraft.stacks import top
from systems.view.stage import Stage
from systems.view.view import View


class Change(NamedTuple):
    cell: Cell
    before: Stack
    after: Stack


class Survey(View):
    """Its cells are counted within the tile."""

    reads = (Strip, Miner)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.tile: int | None = None
        """None for a spectator of a world that nobody has entered."""
        self.cells: dict[Cell, Stack] = {}
        self.entered = False
        """Whether the tile is new with this frame. It then has no `changes`."""
        self.changes: list[Change] = []
        self.chart: list[bytearray] = []
        """The top material of each cell of the world, as it was last seen or else as it was made."""
        self._strips: dict[int, tuple[Stack, ...]] = {}

    @property
    def seat(self) -> int | None:
        """The player's own, or the one that a spectator follows."""
        scene = self.scene
        return scene.seat if scene.seat in scene.players else min(scene.players, default=None)

    def miner(self) -> Miner | None:
        return None if self.seat is None else self.scene.of(self.seat, Miner)

    def underfoot(self, miner: Miner) -> Stack:
        return self.cells.get(within_tile(under(miner)), b"")

    def ahead(self, miner: Miner) -> Stack | None:
        """None at the tile's edge."""
        return self.cells.get(within_tile(cell)) if (cell := faced(miner)) else None

    def update(self, seconds: float) -> None:
        if not self.chart:
            self._draw_the_chart()
        strips = [strip for _, strip in self.scene.every(Strip)]
        tile = tile_of((strips[0].left, strips[0].y)) if strips else None
        self.entered, self.tile, self.changes = tile != self.tile, tile, []
        if self.entered:
            self.cells, self._strips = {}, {}
        for strip in strips:
            if strip.stacks is not self._strips.get(strip.y):
                self._read(strip)

    def _draw_the_chart(self) -> None:
        """An arena has no origin, and lies in solid rock."""
        origins = self.scene.every(Origin)
        rows = (
            landscape(origins[0][1].seed) if origins else [bytes([Material.ROCK]) * WORLD_CELLS] * WORLD_CELLS
        )
        self.chart = [bytearray(row) for row in rows]
        for _, sketch in self.scene.every(Sketch):
            left, first = cell_of(sketch.tile, 0, 0)
            for y, row in enumerate(rows_of(sketch), first):
                self.chart[y][left : left + TILE_CELLS] = row

    def _read(self, strip: Strip) -> None:
        y, cells = strip.y % TILE_CELLS, self.cells
        self._strips[strip.y] = strip.stacks
        for x, stack in enumerate(strip.stacks):
            if cells.get((x, y), stack) != stack:
                self.changes.append(Change((x, y), cells[x, y], stack))
            cells[x, y] = stack
        tops = bytes(top(stack) or EARTH for stack in strip.stacks)
        self.chart[strip.y][strip.left : strip.left + TILE_CELLS] = tops

    def charted(self, cell: Cell) -> Material | None:
        item = self.chart[cell[1]][cell[0]]
        return None if item == EARTH else Material(item)
