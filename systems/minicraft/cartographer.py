"""Gives a returning player their map back."""

from components.minicraft import TILES, Explored, Miner, Sketch, Stack
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.minicraft.arrivals import Arrivals
from systems.minicraft.grid import tile_of, under
from systems.minicraft.sketches import sketched
from systems.minicraft.warden import Warden


class Cartographer(Warden):
    """Sends a sketch of each tile that they have explored.

    The sketches go once the player has moved, which shows that they have arrived. Else each step across a
    tile's edge would send them all again.
    """

    reads = (Miner, Explored)
    creates = (Sketch,)
    needs = follows = (*Warden.needs, Arrivals)

    def open(self) -> None:
        super().open()
        self._sent: dict[int, tuple[Miner, list[int]]] = {}
        self._drawn: dict[int, tuple[list[tuple[Stack, ...]], Sketch]] = {}

    def joined(self, seat: int) -> None:
        world = self.world
        miner, explored = world.of(seat, Miner), world.of(seat, Explored)
        if tiles := [tile for tile in range(TILES) if explored.has(tile) and tile != tile_of(under(miner))]:
            sketches = [world.spawn(self._sketch(tile), only_for=seat) for tile in tiles]
            self._sent[seat] = Miner(miner.x, miner.y, miner.facing), sketches

    def left(self, seat: int) -> None:
        self._sent.pop(seat, None)

    def process(self, tick: Tick) -> None:
        if self._sent and tick.number % TICK_HZ == 0:
            for seat in [
                seat for seat, (stood, _) in self._sent.items() if self.world.of(seat, Miner) != stood
            ]:
                for entity in self._sent.pop(seat)[1]:
                    self.world.despawn(entity)

    def _sketch(self, tile: int) -> Sketch:
        rows = [strip.stacks for strip in self.land.strips(tile)]
        if tile not in self._drawn or self._drawn[tile][0] != rows:
            self._drawn[tile] = rows, sketched(tile, rows)
        return Sketch(tile, self._drawn[tile][1].tops)
