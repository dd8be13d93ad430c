"""Where gold comes from."""

from components.minicraft import TILE_CELLS, Burial, Cell, Deed, Guest, Miner, Strip
from components.players import Presence
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.minicraft.borders import Borders
from systems.minicraft.grid import cell_of, tile_of, under
from systems.minicraft.stacks import with_gold
from systems.minicraft.turns import Turns
from systems.minicraft.warden import Warden

BURIAL_TICKS = 5 * TICK_HZ
GUESSES = 16


class GoldSpawner(Warden):
    """Buries gold in each player's tile every five seconds from their coming. Guests bury their own."""

    reads = (Miner, Presence)
    writes = (Strip,)
    reads_input = True
    needs = (*Warden.needs, Borders)
    follows = (*Warden.follows, Turns)

    def open(self) -> None:
        super().open()
        self._due: list[list[int]] = [[] for _ in range(BURIAL_TICKS)]
        """Seats, by the tick of the cycle on which their gold is buried."""

    def joined(self, seat: int) -> None:
        self._due[self.world.tick.number % BURIAL_TICKS].append(seat)

    def left(self, seat: int) -> None:
        for seats in self._due:
            if seat in seats:
                seats.remove(seat)

    def process(self, tick: Tick) -> None:
        world = self.world
        for command in tick.commands:
            burial = command.input
            if isinstance(burial, Burial):
                self._bury(cell_of(self._tile(command.seat), burial.x, burial.y), command.seat)
        for seat in self._due[tick.number % BURIAL_TICKS]:
            entity = world.players[seat]
            buries = world.get(entity, Presence).present and Guest not in world.components[entity]
            if buries and (cell := self._hiding_place(self._tile(seat))) is not None:
                self._bury(cell, None)

    def _hiding_place(self, tile: int) -> Cell | None:
        """Any that can take gold is as likely as another. Most can, so a few guesses spare the search."""
        rng = self.world.rng
        for _ in range(GUESSES):
            cell = cell_of(tile, rng.randrange(TILE_CELLS), rng.randrange(TILE_CELLS))
            if with_gold(self.land.stack(cell) or b""):
                return cell
        cells = [cell for cell, stack in self.land.cells(tile).items() if with_gold(stack)]
        return rng.choice(cells) if cells else None

    def _tile(self, seat: int) -> int:
        return tile_of(under(self.world.get(self.world.players[seat], Miner)))

    def _bury(self, cell: Cell, seat: int | None) -> None:
        if stack := with_gold(self.land.stack(cell) or b""):
            self.land.put(cell, stack)
        self.tell(Deed.BURIED if stack else Deed.REFUSED, tile_of(cell), cell, seat)
