"""What TNT does."""

from itertools import cycle, islice

from components.minicraft import STACK_ITEMS, Cell, Material, Strip
from components.minicraft.rush import Charge, Docket, Haul, Pouch
from components.players import Score
from systems.engine.tick import Tick
from systems.minicraft.rush.arena import GOLD, Arena, Steward
from systems.minicraft.rush.mining import Mining
from systems.minicraft.rush.rules import reach, spared, spill
from systems.minicraft.stacks import top, walkable

LINGER_SECONDS = 0.5


class Blasting(Steward):
    """Judges a blast once the horizon has passed it, by where each miner stood as it went off.

    It dazes the rivals that it reaches and scatters some of their gold, breaks rock and lays gold bare.
    """

    reads = (Charge, Docket)
    writes = (Strip, Score, Haul, Pouch)
    needs = follows = (Arena, Mining)

    def open(self) -> None:
        super().open()
        self._judged_to = 0.0

    def process(self, tick: Tick) -> None:
        since, self._judged_to = self._judged_to, max(self._judged_to, tick.horizon)
        for entity, charge in self.world.every(Charge):
            if since < charge.at <= tick.horizon:
                self.world.expire(entity, LINGER_SECONDS)
                if self.world.round.running(charge.at):
                    self._explode(charge)

    def _explode(self, charge: Charge) -> None:
        cells, standing = reach((charge.x, charge.y), self.land.stack), self.docket.cells_at(charge.at)
        for cell in cells:
            stack = self.land.stack(cell) or b""
            gives_way = cell == cells[0] or Material.GOLD in stack or not walkable(stack)
            if gives_way and top(stack) is not Material.GOLD:
                self.land.put(cell, stack[1:])
        for seat, cell in standing.items():
            if seat != charge.by and cell in cells and not spared(self.world.of(seat, Pouch), charge.at):
                self._catch(self.world.players[seat], cell, charge, set(standing.values()))

    def _catch(self, entity: int, cell: Cell, charge: Charge, taken: set[Cell]) -> None:
        world = self.world
        score = world.get(entity, Score)
        dropped = self._scatter(spill(score.points), cell, taken)
        score.points -= dropped
        world.get(entity, Haul).dropped += dropped
        world.get(entity, Pouch).hit_at = charge.at
        for kind in (Score, Haul, Pouch):
            self.changed(entity, kind)
        if (lighter := world.players.get(charge.by)) is not None:
            world.get(lighter, Haul).hits += 1
            self.changed(lighter, Haul)

    def _scatter(self, gold: int, centre: Cell, taken: set[Cell]) -> int:
        """Returns how much found room on the open ground around the centre."""
        around = [c for c in reach(centre, self.land.stack) if c not in taken and walkable(self._stack(c))]
        self.world.rng.shuffle(around)
        landed = 0
        for cell in islice(cycle(around), gold):
            if len(stack := self._stack(cell)) < STACK_ITEMS:
                self.land.put(cell, GOLD + stack)
                landed += 1
        return landed

    def _stack(self, cell: Cell) -> bytes:
        return self.land.stack(cell) or b""
