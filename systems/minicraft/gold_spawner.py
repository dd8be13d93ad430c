"""Where gold comes from."""

from collections import defaultdict

from components.minicraft import Burial, Cell, Deed, Guest, Happening, Miner, Strip
from components.players import Presence
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.minicraft.borders import Borders
from systems.minicraft.grid import cell_of, tile_of, under
from systems.minicraft.stacks import with_gold
from systems.minicraft.turns import Turns
from systems.minicraft.warden import Warden

BURIAL_TICKS = 5 * TICK_HZ


class GoldSpawner(Warden):
    """Buries gold in each player's tile every five seconds from their coming. Guests bury their own."""

    reads = (Miner, Presence)
    writes = (Strip,)
    reads_input = True
    needs = (*Warden.needs, Borders)
    follows = (*Warden.follows, Turns)

    def open(self) -> None:
        super().open()
        self._due: defaultdict[int, list[int]] = defaultdict(list)
        """Seats, by the tick of the cycle on which their gold is buried."""

    def joined(self, seat: int) -> None:
        self._due[self.world.tick.number % BURIAL_TICKS].append(seat)

    def left(self, seat: int) -> None:
        next(seats for seats in self._due.values() if seat in seats).remove(seat)

    def process(self, tick: Tick) -> None:
        world = self.world
        for command in tick.commands:
            match command.input:
                case Burial(x, y):
                    self._bury(cell_of(self._tile(command.seat), x, y), command.seat)
        for seat in self._due.get(tick.number % BURIAL_TICKS, ()):
            if world.of(seat, Presence).present and Guest not in world.components[world.players[seat]]:
                cells = list(self.land.cells(self._tile(seat)).items())
                while cells:
                    cell, stack = cells.pop(world.rng.randrange(len(cells)))
                    if with_gold(stack):
                        self._bury(cell)
                        break

    def _tile(self, seat: int) -> int:
        return tile_of(under(self.world.of(seat, Miner)))

    def _bury(self, cell: Cell, seat: int | None = None) -> None:
        if stack := with_gold(self.land.stack(cell) or b""):
            self.land.put(cell, stack)
        self.tell(Happening(Deed.BURIED if stack else Deed.REFUSED, tile_of(cell), cell, seat))
