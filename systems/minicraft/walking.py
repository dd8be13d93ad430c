"""Moves within a tile."""

from components.minicraft import Act, Cell, Direction, Miner, Strip, Verb
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.minicraft.grid import beside, lies_in, tile_of, under
from systems.minicraft.land import Land
from systems.minicraft.stacks import walkable


class Walking(System):
    """Turns a miner, and for a move steps too, unless rock is in the way.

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
            act = command.input
            if isinstance(act, Act) and (act.verb is Verb.MOVE or act.verb is Verb.TURN):
                entity = self.world.players[command.seat]
                miner = self.world.get(entity, Miner)
                miner.facing = act.direction
                if act.verb is Verb.MOVE:
                    miner.x, miner.y = self._step(under(miner), act.direction)
                self.changed(entity, Miner)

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
