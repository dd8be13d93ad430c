"""Takes players from tile to tile."""

from components.minicraft import Act, Cell, Deed, Direction, Happening, Miner, Verb
from systems.engine.tick import Tick
from systems.minicraft.arrivals import Arrivals
from systems.minicraft.grid import beside, lies_in, tile_of, under
from systems.minicraft.stacks import walkable
from systems.minicraft.terrain import Terrain
from systems.minicraft.turns import Turns
from systems.minicraft.walking import Walking
from systems.minicraft.warden import Warden


class Borders(Warden):
    """Takes the step across a tile's edge. A player is shown their own tile, and to nobody beyond it."""

    subject = Miner
    writes = (Miner,)
    reads_input = True
    needs = (Terrain, Arrivals, Walking)
    follows = (Terrain, Arrivals, Turns, Walking)

    def open(self) -> None:
        super().open()
        self._cells: dict[int, Cell] = {}

    def joined(self, seat: int) -> None:
        miner = self.world.of(seat, Miner)
        cell = self._cells[seat] = under(miner)
        self.world.move(self.world.players[seat], tile_of(cell))
        self.world.watch(seat, tile_of(cell))
        self.tell(Happening(Deed.ENTERED, tile_of(cell), cell, seat, miner.facing))

    def left(self, seat: int) -> None:
        cell = self._cells.pop(seat)
        self.tell(Happening(Deed.LEFT, tile_of(cell), cell, seat))

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            match command.input:
                case Act(Verb.MOVE, direction):
                    self._follow(command.seat, direction)

    def _follow(self, seat: int, direction: Direction) -> None:
        miner = self.world.of(seat, Miner)
        before, now = self._cells[seat], under(miner)
        tile, target = tile_of(before), beside(before, direction)
        stack = self.land.stack(target)
        if now == before and not lies_in(target, tile) and stack is not None and walkable(stack):
            (miner.x, miner.y), miner.facing = target, direction
            self.changed(self.world.players[seat], Miner)
        if tile_of(under(miner)) != tile:
            self.left(seat)
            self.joined(seat)
            return
        self._cells[seat] = now
        self.tell(Happening(Deed.MOVED, tile, target, seat, direction))
        if not lies_in(target, tile):
            self.tell(Happening(Deed.REFUSED, tile, target, seat))
