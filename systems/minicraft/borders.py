"""Takes players from tile to tile."""

from components.minicraft import Act, Cell, Deed, Direction, Explored, Miner, Verb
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
    writes = (Miner, Explored)
    reads_input = True
    needs = (Terrain, Arrivals, Walking)
    follows = (Terrain, Arrivals, Turns, Walking)

    def open(self) -> None:
        super().open()
        self._cells: dict[int, Cell] = {}

    def joined(self, seat: int) -> None:
        world, entity = self.world, self.world.players[seat]
        miner, explored = world.get(entity, Miner), world.get(entity, Explored)
        cell = self._cells[seat] = under(miner)
        tile = tile_of(cell)
        if not explored.has(tile):
            explored.add(tile)
            self.changed(entity, Explored)
        world.move(entity, tile)
        world.watch(seat, tile)
        self.tell(Deed.ENTERED, tile, cell, seat, miner.facing)

    def left(self, seat: int) -> None:
        cell = self._cells.pop(seat)
        self.tell(Deed.LEFT, tile_of(cell), cell, seat)

    def carry(self, seat: int, cell: Cell, facing: Direction) -> None:
        """Has a miner leave and arrive again, as far as the others can tell."""
        entity = self.world.players[seat]
        miner = self.world.get(entity, Miner)
        self.left(seat)
        miner.x, miner.y, miner.facing = cell[0], cell[1], facing
        self.changed(entity, Miner)
        self.joined(seat)

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            act = command.input
            if isinstance(act, Act):
                if act.verb is Verb.MOVE:
                    self._follow(command.seat, act.direction)
                elif act.verb is Verb.TURN:
                    cell = self._cells[command.seat]
                    self.tell(Deed.TURNED, tile_of(cell), cell, command.seat, act.direction)

    def _follow(self, seat: int, direction: Direction) -> None:
        miner = self.world.get(self.world.players[seat], Miner)
        before, now = self._cells[seat], under(miner)
        tile, target = tile_of(before), beside(before, direction)
        leaves = not lies_in(target, tile)
        if leaves and now == before and (stack := self.land.stack(target)) is not None and walkable(stack):
            self.carry(seat, target, direction)
            return
        self._cells[seat] = now
        self.tell(Deed.MOVED, tile, target, seat, direction)
        if leaves:
            self.tell(Deed.REFUSED, tile, target, seat)
