"""The world's strips, looked up by cell."""

from components.minicraft import TILE_CELLS, WORLD_CELLS, WORLD_TILES, Cell, Stack, Strip
from systems.engine.world import World
from systems.minicraft.grid import cell_of


class Land:
    """All of the world on the server, and one tile on a client."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._indexed: list[tuple[int, Strip]] = []
        self._entities: list[int] = []
        self._strips: list[Strip | None] = []
        """Both go through the world row by row."""

    def stack(self, cell: Cell) -> Stack | None:
        """None beyond the world's edge, and where this side has not been told."""
        strip = self._strip(cell[0], cell[1])
        return None if strip is None else strip.stacks[cell[0] - strip.left]

    def strips(self, tile: int) -> list[Strip]:
        """From the top. None are known of a tile that this side does not see."""
        left, top = cell_of(tile, 0, 0)
        strips = [self._strip(left, y) for y in range(top, top + TILE_CELLS)]
        return [strip for strip in strips if strip is not None]

    def cells(self, tile: int) -> dict[Cell, Stack]:
        strips = self.strips(tile)
        return {(x, strip.y): stack for strip in strips for x, stack in enumerate(strip.stacks, strip.left)}

    def put(self, cell: Cell, stack: Stack) -> None:
        strip = self._strip(cell[0], cell[1])
        assert strip is not None
        stacks = list(strip.stacks)
        stacks[cell[0] - strip.left] = stack
        strip.stacks = tuple(stacks)
        self._world.changed(self._entities[_place(cell[0], cell[1])], Strip)

    def _strip(self, x: int, y: int) -> Strip | None:
        if (known := self._world.every(Strip)) is not self._indexed:
            self._index(known)
        return self._strips[_place(x, y)] if 0 <= x < WORLD_CELLS and 0 <= y < WORLD_CELLS else None

    def _index(self, known: list[tuple[int, Strip]]) -> None:
        self._indexed = known
        self._entities = [0] * (WORLD_CELLS * WORLD_TILES)
        self._strips = [None] * len(self._entities)
        for entity, strip in known:
            place = _place(strip.left, strip.y)
            self._entities[place], self._strips[place] = entity, strip


def _place(x: int, y: int) -> int:
    return y * WORLD_TILES + x // TILE_CELLS
