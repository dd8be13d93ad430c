"""Where players appear."""

import math
from itertools import product

from components.minicraft import (
    TILE_CELLS,
    TILES,
    WORLD_TILES,
    Cell,
    Explored,
    Fortunes,
    Journeys,
    Material,
    Miner,
    Stack,
    Swings,
)
from components.players import Player, Score
from net.text import likeness
from systems.minicraft.grid import in_world, tile_of, under
from systems.minicraft.stacks import top, walkable
from systems.minicraft.warden import Warden

TOGETHER_OPTION = "together"
"""Set where newcomers are to start beside the host."""
ELBOW_ROOM_CELLS = 2
_SPAN = range(-TILE_CELLS, TILE_CELLS + 1)
_OUTWARDS = sorted(product(_SPAN, _SPAN), key=lambda offset: math.hypot(*offset))


def _is_dry(stack: Stack) -> bool:
    return walkable(stack) and top(stack) is not Material.WATER


class Arrivals(Warden):
    """Stands a player where their name last stood, with its score. A newcomer gets a free cell."""

    reads = (Fortunes, Journeys)
    writes = (Score,)
    creates = (Miner, Swings, Explored)

    def open(self) -> None:
        super().open()
        self._fortunes, self._journeys = self.world.one(Fortunes), self.world.one(Journeys)

    def joined(self, seat: int) -> None:
        world, entity = self.world, self.world.players[seat]
        player = world.get(entity, Player)
        name = likeness(player.name)
        if journey := None if player.bot else self._journeys.by_name.get(name):
            world.add(entity, Miner(*self._waking_cell((journey.x, journey.y)), journey.facing))
        else:
            world.add(entity, Miner(*self._first_cell()))
        world.add(entity, Explored(journey.explored) if journey else Explored())
        world.add(entity, Swings())
        world.get(entity, Score).points = self._fortunes.points.get(name, 0)
        self.changed(entity, Score)

    def near(self, cell: Cell, apart: int = ELBOW_ROOM_CELLS) -> Cell:
        """The free cell of that tile whose distance from it is closest to `apart`."""
        return min(self._free(tile_of(cell)), key=lambda free: abs(math.dist(free, cell) - apart))

    def _waking_cell(self, cell: Cell) -> Cell:
        """That cell if it is dry, or else the nearest free one that is, on whichever tile."""
        taken = {under(miner) for _, miner in self.world.every(Miner)} - {cell}
        for dx, dy in _OUTWARDS:
            other = cell[0] + dx, cell[1] + dy
            if in_world(other) and other not in taken and _is_dry(self.land.stack(other) or b""):
                return other
        return self.near(cell, 0)

    def _first_cell(self) -> Cell:
        world = self.world
        if fixed := world.options.get("spawn_tile"):
            return world.rng.choice(self._free(fixed[1] * WORLD_TILES + fixed[0]))
        if world.options.get(TOGETHER_OPTION) and (others := world.query(Miner, Player)):
            _, (host, _) = min(others, key=lambda other: other[1][1].bot)  # The first person to have come.
            return self.near(under(host))
        return world.rng.choice(self._free(world.rng.randrange(TILES)))

    def _free(self, tile: int) -> list[Cell]:
        """Dry ground if there is any, or else water. On a tile that is all rock, newcomers stand on top."""
        cells = self.land.cells(tile)
        for _, miner in self.world.every(Miner):  # A tile has more cells than the world has seats.
            cells.pop(under(miner), None)
        open_cells = [cell for cell, stack in cells.items() if walkable(stack)]
        return [cell for cell in open_cells if _is_dry(cells[cell])] or open_cells or list(cells)
