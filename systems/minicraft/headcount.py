"""What the world map knows of the players on other tiles."""

from components.minicraft import TILES, Census, Miner
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.minicraft.grid import tile_of, under


class Headcount(ServerSystem):
    """Sends the census once a second. Its size and rate are fixed, so a full world costs a client no more."""

    reads = (Miner,)
    creates = writes = (Census,)

    def open(self) -> None:
        self._census = Census()
        self._entity = self.world.spawn(self._census)

    def process(self, tick: Tick) -> None:
        if tick.number % TICK_HZ == 0:
            heads, seats = bytearray(TILES), bytearray(TILES)
            for seat, entity in reversed(self.world.players.items()):
                tile = tile_of(under(self.world.get(entity, Miner)))
                heads[tile] += 1
                seats[tile] = seat
            self._census.heads, self._census.seats = bytes(heads), bytes(seats)
            self.changed(self._entity, Census)
