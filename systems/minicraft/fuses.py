"""TNT."""

from itertools import product

from components.minicraft import TILES, Blast, Cell, Deed, Material, Stack, Strip
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.minicraft.grid import lies_in
from systems.minicraft.stacks import burnt
from systems.minicraft.warden import Warden

BLAST_SECONDS = 1


class Fuses(Warden):
    """Shortens every fuse once a second, on empty tiles too. The tiles take turns, to spread the work."""

    writes = (Strip,)
    creates = (Blast,)

    def open(self) -> None:
        super().open()
        self._strips = [self.land.strips(tile) for tile in range(TILES)]
        self._unlit: dict[Cell, tuple[Stack, ...]] = {}
        """Each strip's stacks, as they were when it was last found without a fuse."""

    def process(self, tick: Tick) -> None:
        for tile in range(tick.number % TICK_HZ, TILES, TICK_HZ):
            # All fuses burn before any goes off, so two that run out together both do.
            for cell in [cell for strip in self._strips[tile] for cell in self._burn(strip)]:
                self._explode(tile, cell)

    def _burn(self, strip: Strip) -> list[Cell]:
        """Returns the cells in which a fuse has run out."""
        if self._unlit.get((strip.left, strip.y)) is strip.stacks:
            return []
        items = b"".join(strip.stacks)
        if burnt(items) == items:
            self._unlit[strip.left, strip.y] = strip.stacks
            return []
        for x, stack in enumerate(strip.stacks, strip.left):
            if (later := burnt(stack)) != stack:
                self.land.put((x, strip.y), later)
        return [(x, strip.y) for x, stack in enumerate(strip.stacks, strip.left) if Material.TNT in stack]

    def _explode(self, tile: int, centre: Cell) -> None:
        for dx, dy in product((-1, 0, 1), repeat=2):
            if lies_in(cell := (centre[0] + dx, centre[1] + dy), tile):
                self.land.put(cell, b"")
        self.world.spawn(Blast(*centre), zone=tile, seconds=BLAST_SECONDS)
        self.tell(Deed.EXPLODED, tile, centre)
