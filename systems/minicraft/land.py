"""The world's strips, looked up by cell."""

import esper

from components.minicraft import TILE_CELLS, Cell, Stack, Strip
from systems.engine.world import World
from systems.minicraft.grid import cell_of, in_world


class Land:
    """All of the world on the server, and one tile on a client. Its world must be the current one."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._entities: dict[Cell, int] = {}

    def stack(self, cell: Cell) -> Stack | None:
        """None beyond the world's edge, and where this side has not been told."""
        entity = self._entity(cell)
        if entity is None:
            return None
        strip: Strip = self._world.components[entity][Strip]
        return strip.stacks[cell[0] % TILE_CELLS]

    def strips(self, tile: int) -> list[Strip]:
        """From the top. None are known of a tile that this side does not see."""
        left, top = cell_of(tile, 0, 0)
        entities = (self._entity((left, y)) for y in range(top, top + TILE_CELLS))
        return [self._world.components[entity][Strip] for entity in entities if entity is not None]

    def cells(self, tile: int) -> dict[Cell, Stack]:
        strips = self.strips(tile)
        return {(x, strip.y): stack for strip in strips for x, stack in enumerate(strip.stacks, strip.left)}

    def put(self, cell: Cell, stack: Stack) -> None:
        entity = self._entity(cell)
        assert entity is not None
        strip, index = self._world.components[entity][Strip], cell[0] % TILE_CELLS
        strip.stacks = (*strip.stacks[:index], stack, *strip.stacks[index + 1 :])
        self._world.changed(entity, Strip)

    def _entity(self, cell: Cell) -> int | None:
        key = cell[0] - cell[0] % TILE_CELLS, cell[1]
        if self._entities.get(key) not in self._world.components and in_world(cell):
            self._entities = {(strip.left, strip.y): entity for entity, strip in esper.get_component(Strip)}
        return self._entities.get(key)
