"""Where newcomers appear."""

from components.minicraft import TILES, WORLD_TILES, Fortunes, Miner, Swings
from components.players import Player, Score
from net.text import likeness
from systems.minicraft.grid import under
from systems.minicraft.stacks import walkable
from systems.minicraft.warden import Warden


class Arrivals(Warden):
    """Stands a newcomer on a free cell, with the score that their name had."""

    reads = (Fortunes,)
    writes = (Score,)
    creates = (Miner, Swings)

    def open(self) -> None:
        super().open()
        self._fortunes = self.world.one(Fortunes)

    def joined(self, seat: int) -> None:
        world, entity = self.world, self.world.players[seat]
        fixed = world.options.get("spawn_tile")
        cells = self.land.cells(fixed[1] * WORLD_TILES + fixed[0] if fixed else world.rng.randrange(TILES))
        for other in world.players.keys() - {seat}:
            cells.pop(under(world.of(other, Miner)), None)
        # A tile has more cells than the world has seats. On one that is all rock, newcomers stand on top.
        free = [cell for cell, stack in cells.items() if walkable(stack)] or list(cells)
        world.add(entity, Miner(*world.rng.choice(free)))
        world.add(entity, Swings())
        world.of(seat, Score).points = self._fortunes.points.get(likeness(world.of(seat, Player).name), 0)
        self.changed(entity, Score)
