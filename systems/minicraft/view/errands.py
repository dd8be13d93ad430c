"""What a click asks for: to walk up to a cell, turn to it, and act."""

from collections.abc import Mapping

from components.minicraft import Act, Cell, Material, Miner, Stack, Verb
from systems.minicraft.grid import under
from systems.minicraft.routes import aimed, entering, route, way_to
from systems.minicraft.stacks import top, walkable


class Errand:
    """It goes round rock, since that may be someone's house. Its cells and miners count within the tile."""

    digs_through = False

    def __init__(self, cell: Cell, act: Act) -> None:
        self.cell, self.act, self.done = cell, act, False

    def next_act(self, miner: Miner, cells: Mapping[Cell, Stack]) -> Act | None:
        """None if no way leads there."""
        if way_to(miner, self.cell) is not None:
            act = aimed(miner, self.cell, self.act)
            self.done = act is self.act
            return act
        if under(miner) == self.cell:
            way = route(cells, self.cell, lambda cell: walkable(cells[cell]), self.digs_through)
        else:
            way = route(cells, under(miner), self.cell.__eq__, self.digs_through)
        return entering(miner, way[0], cells[way[0]]) if way else None


class RushErrand(Errand):
    """It takes the quickest way, digs a seam to its bottom, and only steps onto open ground."""

    digs_through = True

    def next_act(self, miner: Miner, cells: Mapping[Cell, Stack]) -> Act | None:
        stack = cells[self.cell]
        gold = stack.count(Material.GOLD)
        if self.act.verb is Verb.SMASH and walkable(stack) and gold == (top(stack) is Material.GOLD):
            way = route(cells, under(miner), self.cell.__eq__) if under(miner) != self.cell else []
            self.done = len(way) <= 1
            return entering(miner, way[0], cells[way[0]]) if way else None
        act = super().next_act(miner, cells)
        self.done &= not (gold and self.act.verb is Verb.SMASH)
        return act
