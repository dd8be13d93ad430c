"""Keeps the bots of a game among friends from playing out of sight."""

from components.minicraft import Miner
from components.players import Player
from systems.engine.server_world import ServerSystem
from systems.minicraft.arrivals import TOGETHER_OPTION, Arrivals
from systems.minicraft.borders import Borders
from systems.minicraft.grid import under

BOTS_APART_CELLS = 4


class Gathering(ServerSystem):
    """Bots are there before their host, so they are brought to wherever the first person turns up."""

    reads = (Miner,)
    needs = follows = (Arrivals, Borders)

    def joined(self, seat: int) -> None:
        world = self.world
        if not world.options.get(TOGETHER_OPTION):
            return
        bots = [other for other in world.players if world.of(other, Player).bot]
        if world.players.keys() - bots == {seat}:
            arrivals = next(system for system in world.systems if isinstance(system, Arrivals))
            borders = next(system for system in world.systems if isinstance(system, Borders))
            for bot in bots:
                cell = arrivals.near(under(world.of(seat, Miner)), BOTS_APART_CELLS)
                borders.carry(bot, cell, world.of(bot, Miner).facing)
