"""Moves, which the player's own client predicts."""

from components.minicraft import Act, Miner, Strip, Verb
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.minicraft.grid import beside, under
from systems.minicraft.land import Land
from systems.minicraft.stacks import walkable


class Walking(System):
    """Turns a miner, and steps unless rock or the world's edge is in the way.

    A client does not know the next tile, so there it waits for the server to take the step.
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
                    miner.facing, target = direction, beside(under(miner), direction)
                    stack = self._land.stack(target)
                    if stack is not None and walkable(stack):
                        miner.x, miner.y = target
                    self.changed(self.world.players[command.seat], Miner)
