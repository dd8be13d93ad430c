"""Moves within a tile."""

from components.minicraft import Act, Cell, Direction, Miner, Strip, Verb
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.minicraft.grid import beside, lies_in, tile_of, under
from systems.minicraft.land import Land
from systems.minicraft.stacks import walkable


class Walking(System):
    """Turns a miner, and steps unless rock is in the way.

    A client does not know the next tile, so the step across an edge is left to the server's `Borders`.
    """

    subject = Miner
    reads = (Strip,)
    writes = (Miner,)
    reads_input = True

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._land = Land(world)

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            match command.input:
                case Act(Verb.MOVE, direction):
                    miner = self.world.of(command.seat, Miner)
                    miner.facing = direction
                    miner.x, miner.y = self._step(under(miner), direction)
                    self.changed(self.world.players[command.seat], Miner)

    def allow(self, entity: int, before: Miner, wanted: Miner, ticks: int) -> Miner:
        """Any cell that a step a tick leads to."""
        reached = frontier = {under(before)}
        for _ in range(ticks):
            if under(wanted) in reached:
                break
            frontier = {self._step(cell, way) for cell in frontier for way in Direction} - reached
            reached = reached | frontier
        return wanted if under(wanted) in reached else before

    def _step(self, cell: Cell, direction: Direction) -> Cell:
        target = beside(cell, direction)
        stack = self._land.stack(target) if lies_in(target, tile_of(cell)) else None
        return target if stack is not None and walkable(stack) else cell
