"""Where the gold of `rush` comes from."""

from components.minicraft import STACK_ITEMS, TILE_CELLS, Cell, Material, Strip
from components.minicraft.rush import Docket, Strike
from net.limits import REWIND_TICKS, TICK_HZ
from systems.engine.tick import Tick
from systems.minicraft.grid import cell_of
from systems.minicraft.rush.arena import GOLD, GRASS, ROCK, VAULT, Steward
from systems.minicraft.rush.rules import ARENA
from systems.minicraft.stacks import walkable

SEAM_TICKS = 7 * TICK_HZ
"""A seam is struck once in this time for each miner, and once more. That is fewer than they could dig."""
SEAM_GOLD = (2, 2, 3, 3, 4, 5)
ROCK_BONUS = 2
LODE_TICKS, FIRST_LODE_TICKS, LODE_GOLD = 30 * TICK_HZ, 15 * TICK_HZ, 5
SHOWN_SECONDS = 2


class Strikes(Steward):
    """Strikes seams all over, and every half minute a lode in the middle. Broken rock then grows back."""

    reads = (Docket,)
    writes = (Strip,)
    creates = (Strike,)

    def open(self) -> None:
        super().open()
        self._seam_at = 0
        self._walls = [cell for cell, stack in self.land.cells(ARENA).items() if not walkable(stack)]

    def process(self, tick: Tick) -> None:
        world, ahead = self.world, tick.number + REWIND_TICKS
        for _, strike in world.every(Strike):
            if strike.at == tick.number:
                self._bury((strike.x, strike.y), strike.gold)
        if not world.round.running(ahead):
            return
        if (ahead - world.round.starts_at) % LODE_TICKS == FIRST_LODE_TICKS:
            for place in VAULT:
                self._announce(cell_of(ARENA, *place), LODE_GOLD, ahead)
            self._mend_the_walls()
        if ahead >= self._seam_at:
            self._seam_at = ahead + SEAM_TICKS // (len(world.players) + 1)
            place = world.rng.randrange(TILE_CELLS), world.rng.randrange(TILE_CELLS)
            stack = self.land.stack(cell := cell_of(ARENA, *place)) or b""
            if Material.GOLD not in stack and place not in VAULT:
                self._announce(cell, world.rng.choice(SEAM_GOLD) + ROCK_BONUS * (not walkable(stack)), ahead)

    def _announce(self, cell: Cell, gold: int, at: int) -> None:
        self.world.spawn(Strike(*cell, gold, at), seconds=SHOWN_SECONDS)

    def _bury(self, cell: Cell, gold: int) -> None:
        self.land.put(cell, ((self.land.stack(cell) or GRASS) + GOLD * gold)[:STACK_ITEMS])

    def _mend_the_walls(self) -> None:
        for cell in self._walls:
            stack = self.land.stack(cell) or b""
            if walkable(stack) and len(stack) < STACK_ITEMS and cell not in self.docket.cells.values():
                self.land.put(cell, ROCK + stack)
