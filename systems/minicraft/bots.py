"""Bots. Like a player, they know their own tile and nothing else."""

import heapq
import math
from collections import deque
from collections.abc import Iterator
from random import Random

from components.minicraft import Act, Cell, Direction, Material, Miner, Stack, Verb
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.minicraft.grid import beside, faced, tile_of, under
from systems.minicraft.land import Land
from systems.minicraft.routes import SMASH
from systems.minicraft.stacks import SUPPLY, walkable

Stance = tuple[Cell, Direction]


class Paced:
    """Acts every so many ticks, each bot on ticks of its own."""

    def __init__(self, rng: Random, acts_a_second: float) -> None:
        self.rng, self._period = rng, round(TICK_HZ / acts_a_second)
        self._phase = rng.randrange(self._period)

    def inputs(self, scene: Scene, tick: Tick) -> list[Act]:
        return [self.act(scene)] if tick.number % self._period == self._phase else []

    def act(self, scene: Scene) -> Act:
        raise NotImplementedError


class Rambler(Paced):
    """Five acts a second, whatever it sees: mostly long walks, some smashing and some placing."""

    def __init__(self, skill: float, rng: Random, acts_a_second: float = 5) -> None:
        super().__init__(rng, acts_a_second)
        self._heading = rng.choice(list(Direction))

    def act(self, scene: Scene) -> Act:
        rng = self.rng
        if rng.random() < 0.15:
            self._heading = rng.choice(list(Direction))
        verb = rng.choices((Verb.MOVE, Verb.SMASH, Verb.PLACE), weights=(3, 1, 1))[0]
        return Act(verb, self._heading, rng.choice(SUPPLY))


class Vandal(Rambler):
    """Rambles as fast as a key repeats."""

    def __init__(self, skill: float, rng: Random) -> None:
        super().__init__(skill, rng, acts_a_second=20)


class Prospector(Paced):
    """Digs up the nearest gold and turfs the hole over. While there is none it strolls."""

    def __init__(self, skill: float, rng: Random) -> None:
        super().__init__(rng, acts_a_second=2 + 5 * skill)
        self._plan: deque[tuple[Stance, Act]] = deque()
        self._prize: Cell | None = None
        self._land: Land | None = None

    def act(self, scene: Scene) -> Act:
        assert scene.seat is not None
        land = self._land = self._land or Land(scene)
        miner = scene.of(scene.seat, Miner)
        stance = under(miner), miner.facing
        if self._plan and self._plan[0][0] == stance and self._still_worth_it(land):
            return self._plan.popleft()[1]
        cells = land.cells(tile_of(under(miner)))
        self._plan, self._prize = _plan(stance, cells, _claims(scene, scene.seat, cells))
        return self._plan.popleft()[1] if self._plan else self._stroll(miner, cells)

    def _still_worth_it(self, land: Land) -> bool:
        """Someone else may have got there first. The last act is the turfing."""
        return len(self._plan) == 1 or bool(self._prize and Material.GOLD in (land.stack(self._prize) or b""))

    def _stroll(self, miner: Miner, cells: dict[Cell, Stack]) -> Act:
        ahead = faced(miner)
        if ahead and cells[ahead] == b"":
            return Act(Verb.PLACE, material=Material.GRASS)
        if ahead and walkable(cells[ahead]) and self.rng.random() < 0.7:
            return Act(Verb.MOVE, miner.facing)
        ways = [way for way in Direction if beside(under(miner), way) in cells]
        return Act(Verb.MOVE, self.rng.choice(ways))


def _is_built(stack: Stack) -> bool:
    """Bots play beside people, and leave their houses and towers standing."""
    return Material.WOOD in stack or len(stack) - stack.count(Material.GOLD) > 2


def _claims(scene: Scene, seat: int, cells: dict[Cell, Stack]) -> set[Cell]:
    """The gold to which nobody else is nearer, so that bots spread out and leave a player theirs."""
    places = {other: under(scene.of(other, Miner)) for other in sorted(scene.players)}
    return {
        cell
        for cell, stack in cells.items()
        if Material.GOLD in stack
        and not _is_built(stack)
        and min(places, key=lambda other: math.dist(places[other], cell)) == seat
    }


def _plan(
    start: Stance, cells: dict[Cell, Stack], gold: set[Cell]
) -> tuple[deque[tuple[Stance, Act]], Cell | None]:
    """The fewest acts that lead to facing gold, then those that dig it up; each with its stance."""
    ways: dict[Stance, tuple[tuple[Stance, Act], ...]] = {start: ()}
    frontier = [(0, start)] if gold else []
    while frontier:
        _, stance = heapq.heappop(frontier)
        if (prize := beside(*stance)) in gold:
            digging = [*[SMASH] * len(cells[prize]), Act(Verb.PLACE, material=Material.GRASS)]
            return deque([*ways[stance], *((stance, act) for act in digging)]), prize
        for onward, acts in _steps(stance, cells):
            if onward not in ways:
                ways[onward] = (*ways[stance], *((stance, act) for act in acts))
                heapq.heappush(frontier, (len(ways[onward]), onward))
    return deque(), None


def _steps(stance: Stance, cells: dict[Cell, Stack]) -> Iterator[tuple[Stance, list[Act]]]:
    cell, facing = stance
    for way in Direction:
        target, move = beside(cell, way), Act(Verb.MOVE, way)
        if target not in cells:
            continue
        if walkable(cells[target]):
            yield (target, way), [move]
        elif way is facing:
            if len(cells[target].rstrip(bytes([Material.GOLD]))) > 1:
                continue  # Rock that lies on something is somebody's wall.
            yield (target, way), [*[SMASH] * cells[target].count(Material.ROCK), move]
        else:
            yield (cell, way), [move]
