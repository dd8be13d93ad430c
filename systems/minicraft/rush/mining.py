"""What the acts on the docket do."""

import math

from components.minicraft import Cell, Material, Strip, Verb
from components.minicraft.rush import Charge, Dated, Docket, Haul, Pouch
from components.players import Score
from systems.engine.tick import Tick
from systems.minicraft.grid import faced, under
from systems.minicraft.rush.arena import Arena, Steward
from systems.minicraft.rush.rules import FUSE_TICKS, MOST_WALLS, dazed, reloaded, tnt_price
from systems.minicraft.rush.sequencer import Sequencer
from systems.minicraft.stacks import placed, top, walkable


class Mining(Steward):
    """A step picks up gold that lies open. A smash digs, and keeps a rock for a wall. Gold buys TNT."""

    reads = (Docket,)
    writes = (Strip, Score, Haul, Pouch)
    creates = (Charge,)
    needs = follows = (Arena, Sequencer)

    def process(self, tick: Tick) -> None:
        for dated in self.docket.due:
            entity, verb, cell = self.world.players[dated.seat], dated.act.verb, faced(dated.miner)
            if dazed(self.world.get(entity, Pouch), dated.date):
                continue  # It came before the blast had been judged.
            if verb is Verb.MOVE:
                if top(self.land.stack(under(dated.miner)) or b"") is Material.GOLD:
                    self._take(entity, under(dated.miner))
            elif cell and verb is Verb.SMASH:
                self._take(entity, cell)
            elif cell and verb is Verb.PLACE and dated.act.material is Material.ROCK:
                self._build(entity, cell, dated)
            elif cell and verb is Verb.PLACE and dated.act.material is Material.TNT:
                self._light(entity, cell, dated)

    def _take(self, entity: int, cell: Cell) -> None:
        if not (stack := self.land.stack(cell)):
            return
        self.land.put(cell, stack[1:])
        pouch = self.world.get(entity, Pouch)
        if top(stack) is Material.GOLD:
            self.world.get(entity, Haul).found += 1
            self._pay(entity, 1)
        elif top(stack) is Material.ROCK and pouch.walls < MOST_WALLS:
            pouch.walls += 1
            self.changed(entity, Pouch)

    def _build(self, entity: int, cell: Cell, dated: Dated) -> None:
        pouch, higher = self.world.get(entity, Pouch), placed(self.land.stack(cell) or b"", Material.ROCK)
        if pouch.walls and higher and cell not in self.docket.cells_at(dated.date).values():
            self.land.put(cell, higher)
            pouch.walls -= 1
            self.changed(entity, Pouch)

    def _light(self, entity: int, cell: Cell, dated: Dated) -> None:
        world, now = self.world, math.ceil(dated.date) + 1
        pouch = world.get(entity, Pouch)
        price = tnt_price(world.get(entity, Score).points)
        if reloaded(pouch, now) == 1 and walkable(self.land.stack(cell) or b""):
            world.spawn(Charge(*cell, dated.seat, now + FUSE_TICKS))
            pouch.lit_at = now
            self.changed(entity, Pouch)
            world.get(entity, Haul).spent += price
            self._pay(entity, -price)

    def _pay(self, entity: int, gold: int) -> None:
        self.world.get(entity, Score).points += gold
        self.changed(entity, Score)
        self.changed(entity, Haul)
