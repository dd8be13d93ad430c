"""A fresh map for each round, and where its miners start."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import ClassVar

from components.minicraft import TILE_CELLS, Cell, Direction, Material, Miner, Stack, Strip, Swings
from components.minicraft.rush import Docket, Haul, Pouch
from systems.engine.server_world import ServerSystem
from systems.engine.system import System
from systems.minicraft.grid import STEPS, cell_of
from systems.minicraft.land import Land
from systems.minicraft.rush.rules import ARENA, FIRST_WALLS

LAST = TILE_CELLS - 1
GRASS, WATER, ROCK, WOOD, GOLD = (bytes([material]) for material in list(Material)[:5])
RIDGES, RIDGE_CELLS = 5, (2, 3, 3, 4)
FIRST_SEAMS = (2, 3, 4)


def turned(cell: Cell) -> Iterator[Cell]:
    """A cell and its three likenesses, a quarter turn apart. The opposite one is second."""
    x, y = cell
    yield from ((x, y), (LAST - x, LAST - y), (LAST - y, x), (y, LAST - x))


STARTS = [*turned((2, 2)), *turned((9, 1))]
VAULT = list(turned((9, 9)))
VAULT_WALL = [cell for first in ((8, 9), (9, 8)) for cell in turned(first)]


def layout(rng: Random) -> dict[Cell, Stack]:
    """Counted within the tile. It looks the same from each corner, so no start is better than another."""
    quarter = dict.fromkeys(product(range(TILE_CELLS // 2), range(TILE_CELLS // 2)), GRASS)
    kept = [*STARTS, *VAULT, *VAULT_WALL]
    free = [c for c in quarter if all(max(abs(c[0] - x), abs(c[1] - y)) > 1 for x, y in kept)]
    pond_x, pond_y = rng.choice(free)
    quarter.update((c, WATER) for c in free if abs(c[0] - pond_x) + abs(c[1] - pond_y) <= 1)
    for x, y in rng.sample(free, RIDGES):
        (dx, dy), length = rng.choice(list(STEPS.values())), rng.choice(RIDGE_CELLS)
        ridge = [(x + n * dx, y + n * dy) for n in range(length)]
        quarter.update((cell, ROCK + GRASS) for cell in ridge if cell in free)
    for cell, gold in zip(rng.sample(free, len(FIRST_SEAMS)), FIRST_SEAMS, strict=True):
        quarter[cell] = quarter[cell][:1] + GOLD * gold
    cells = {each: stack for cell, stack in quarter.items() for each in turned(cell)}
    return cells | dict.fromkeys(STARTS + VAULT, WOOD) | dict.fromkeys(VAULT_WALL, ROCK + GRASS)


class Arena(ServerSystem):
    """Lays out the tile, and equips each miner."""

    creates = (Strip, Docket, Miner, Swings, Pouch, Haul)

    def open(self) -> None:
        world, cells = self.world, layout(self.world.rng)
        world.spawn(Docket())
        for y in range(TILE_CELLS):
            world.spawn(Strip(*cell_of(ARENA, 0, y), tuple(cells[x, y] for x in range(TILE_CELLS))))

    def joined(self, seat: int) -> None:
        x, y = STARTS[seat % len(STARTS)]
        miner = Miner(*cell_of(ARENA, x, y), Direction.DOWN if y < LAST / 2 else Direction.UP)
        for component in (miner, Swings(), Pouch(FIRST_WALLS, 0, 0), Haul()):
            self.world.add(self.world.players[seat], component)


class Steward(ServerSystem):
    """The base of the systems that keep the arena. It has the land and the docket at hand."""

    needs: ClassVar[tuple[type[System], ...]] = (Arena,)
    follows: ClassVar[tuple[type[System], ...]] = (Arena,)

    def open(self) -> None:
        self.land, self.docket = Land(self.world), self.world.one(Docket)
