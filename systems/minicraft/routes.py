"""The way across a tile, for the pointer and for bots."""

import heapq
from collections.abc import Callable, Container, Mapping

from components.minicraft import Act, Cell, Direction, Material, Miner, Stack, Verb
from systems.minicraft.grid import STEPS, under
from systems.minicraft.stacks import walkable

SMASH = Act(Verb.SMASH)
_WAYS = {step: direction for direction, step in STEPS.items()}
_STEP_COST, _SMASH_COST = 3, 5


def route(
    cells: Mapping[Cell, Stack],
    start: Cell,
    is_goal: Callable[[Cell], bool],
    digs: bool = True,
    shun: Container[Cell] = (),
) -> list[Cell]:
    """The quickest way to a goal, without the start. Empty if there is none.

    Unless it `digs`, only the goal may be rock. It enters no cell that it is to `shun`.
    """
    came_from, frontier = {start: start}, [(0, 0, start)]
    while frontier:
        cost, _, cell = heapq.heappop(frontier)
        if cell != start and is_goal(cell):
            way = [cell]
            while (cell := came_from[cell]) != start:
                way.append(cell)
            return way[::-1]
        if digs or cell == start or walkable(cells[cell]):
            for dx, dy in _WAYS:
                if (onward := (cell[0] + dx, cell[1] + dy)) in cells and not (
                    onward in came_from or onward in shun
                ):
                    came_from[onward], rocks = cell, cells[onward].count(Material.ROCK)
                    heapq.heappush(
                        frontier, (cost + _STEP_COST + _SMASH_COST * rocks, len(came_from), onward)
                    )
    return []


def way_to(miner: Miner, cell: Cell) -> Direction | None:
    """None unless it lies next to the miner."""
    x, y = under(miner)
    return _WAYS.get((cell[0] - x, cell[1] - y))


def aimed(miner: Miner, cell: Cell, act: Act) -> Act:
    """The act, for a neighbouring cell, or else the turn that must come first."""
    way = way_to(miner, cell)
    assert way is not None
    return act if way is miner.facing else Act(Verb.TURN, way)


def entering(miner: Miner, cell: Cell, stack: Stack) -> Act:
    """The next act on the way into a neighbouring cell, through its rock if need be."""
    way = way_to(miner, cell)
    assert way is not None
    return Act(Verb.MOVE, way) if walkable(stack) else aimed(miner, cell, SMASH)
