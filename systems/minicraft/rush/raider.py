"""The bot of `rush`. It knows what a player's screen shows, and nothing else."""

import math
from random import Random

from components.minicraft import SWING_TICKS, Act, Cell, Material, Miner, Stack, Verb
from components.minicraft.rush import Charge, Pouch, Strike
from components.players import Score
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.minicraft.grid import faced, under
from systems.minicraft.land import Land
from systems.minicraft.routes import SMASH, aimed, entering, route, way_to
from systems.minicraft.rush import rules
from systems.minicraft.stacks import top, walkable

LIGHT, WALL = (Act(Verb.PLACE, material=material) for material in (Material.TNT, Material.ROCK))
QUICKEST_TICKS = 18
"""It never notices anything sooner than this, as a person would not."""
RETHINK_TICKS = TICK_HZ
WORTH_ROBBING = 3


class Raider:
    """Digs the gold that pays best for the way, lights TNT beside rivals, and gets away from theirs.

    With more skill it pauses less between acts, notices TNT sooner, lights more, and walls a charge in.
    """

    def __init__(self, skill: float, rng: Random) -> None:
        self._skill, self._rng = skill, rng
        self._land: Land | None = None
        self._ready_at = self._planned_at = 0
        self._way: list[Cell] = []
        self._noticed_at: dict[int, float] = {}
        self._trodden: dict[Cell, int] = {}
        """When it last stepped on each cell. The gold that it picked up there shows for a moment longer."""

    def inputs(self, scene: Scene, tick: Tick) -> list[Act]:
        now, seat = tick.number, scene.seat
        if now < self._ready_at or seat is None or not scene.round.running(now - 1):
            return []
        land = self._land = self._land or Land(scene)
        act = None if rules.dazed(scene.of(seat, Pouch), now) else self._choose(scene, seat, land, now)
        pause = round(self._rng.uniform(0, 56) * (1 - self._skill) ** 1.8)
        self._ready_at = now + (rules.RECOVERY_TICKS[act.verb] + pause if act else rules.STEP_TICKS)
        return [act] if act else []

    def _choose(self, scene: Scene, seat: int, land: Land, now: int) -> Act | None:
        miner = scene.of(seat, Miner)
        threats = self._threats(scene, seat, now)
        danger = {cell for centre in threats for cell in rules.reach(centre, land.stack)}
        if under(miner) in danger and not rules.spared(scene.of(seat, Pouch), now + rules.FUSE_TICKS):
            return self._escape(miner, scene.of(seat, Pouch), land, threats, danger)
        if self._would_rob(scene, seat, land, now):
            return LIGHT
        if self._way and self._way[0] == under(miner):
            del self._way[0]
        if not self._way_holds(miner, land, danger, now):
            self._way, self._planned_at = self._plan(scene, seat, land, danger, now), now
        if not self._way:
            return None
        cell, stack = self._way[0], land.stack(self._way[0]) or b""
        last_nugget = top(stack) is Material.GOLD and stack.count(Material.GOLD) == 1
        if len(self._way) == 1 and Material.GOLD in stack and not last_nugget:
            return aimed(miner, cell, SMASH)
        self._trodden[cell] = now
        return entering(miner, cell, stack)

    def _threats(self, scene: Scene, seat: int, now: int) -> list[Cell]:
        """The rivals' charges that it has noticed."""
        noticed_at, self._noticed_at = self._noticed_at, {}
        for entity, charge in scene.every(Charge):
            if charge.by != seat and now <= charge.at:
                delay = self._rng.uniform(QUICKEST_TICKS, 55 + 60 * (1 - self._skill))
                self._noticed_at[entity] = noticed_at.get(entity, charge.at - rules.FUSE_TICKS + delay)
        charges = [scene.get(entity, Charge) for entity, at in self._noticed_at.items() if at <= now]
        return [(charge.x, charge.y) for charge in charges]

    def _escape(
        self, miner: Miner, pouch: Pouch, land: Land, threats: list[Cell], danger: set[Cell]
    ) -> Act | None:
        self._way = []
        near = [cell for cell in threats if way_to(miner, cell) is not None]
        if near and pouch.walls and self._rng.random() < self._skill:
            return aimed(miner, near[0], WALL)
        cells = land.cells(rules.ARENA)
        way = route(cells, under(miner), lambda cell: cell not in danger)
        return entering(miner, way[0], cells[way[0]]) if way else None

    def _would_rob(self, scene: Scene, seat: int, land: Land, now: int) -> bool:
        cell = faced(scene.of(seat, Miner))
        if (
            not cell
            or rules.reloaded(scene.of(seat, Pouch), now) < 1
            or not walkable(land.stack(cell) or b"")
        ):
            return False
        victims = [
            under(scene.of(rival, Miner))
            for rival in scene.players.keys() - {seat}
            if scene.of(rival, Score).points >= WORTH_ROBBING
            and not rules.spared(scene.of(rival, Pouch), now + rules.FUSE_TICKS)
            and math.dist(under(scene.of(rival, Miner)), cell) <= 2
        ]
        willing = self._rng.random() < 0.8 * self._skill
        return bool(victims) and willing and not set(victims).isdisjoint(rules.reach(cell, land.stack))

    def _way_holds(self, miner: Miner, land: Land, danger: set[Cell], now: int) -> bool:
        way = self._way
        if not way or now >= self._planned_at + RETHINK_TICKS or way_to(miner, way[0]) is None:
            return False
        return self._has_gold(way[-1], land.stack(way[-1]) or b"", now) and danger.isdisjoint(way)

    def _has_gold(self, cell: Cell, stack: Stack, now: int) -> bool:
        return stack.count(Material.GOLD) > (now - self._trodden.get(cell, -math.inf) < QUICKEST_TICKS)

    def _plan(self, scene: Scene, seat: int, land: Land, danger: set[Cell], now: int) -> list[Cell]:
        cells, here = land.cells(rules.ARENA), under(scene.of(seat, Miner))
        rivals = [under(scene.of(rival, Miner)) for rival in scene.players.keys() - {seat}]
        unseen = {(each.x, each.y) for _, each in scene.every(Strike) if now < each.at + QUICKEST_TICKS}
        gold = {
            cell: stack.count(Material.GOLD)
            for cell, stack in cells.items()
            if Material.GOLD in stack and cell not in unseen and self._has_gold(cell, stack, now)
        }

        def worth(cell: Cell) -> float:
            """The gold that will be left on its arrival, for the time that it takes to get it."""
            steps = _steps(here, cell)
            late = steps - min((_steps(rival, cell) for rival in rivals), default=steps)
            left = max(gold[cell] - max(late, 0) * rules.STEP_TICKS / SWING_TICKS, 0.2)
            digs = len(cells[cell].partition(bytes([Material.GOLD]))[0]) + left
            return left / ((steps + 1) * rules.STEP_TICKS + digs * SWING_TICKS)

        if prizes := gold.keys() - danger - {here}:
            return route(cells, here, max(sorted(prizes), key=worth).__eq__, shun=danger)
        stroll = self._rng.choice(list(cells))
        return route(cells, here, stroll.__eq__, digs=False, shun=danger)[:-1]


def _steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
