"""Smashing and placing."""

from components.minicraft import (
    Act,
    Cell,
    Deed,
    Fortunes,
    Guest,
    Material,
    Miner,
    Stack,
    Strip,
    Swings,
    Verb,
)
from components.players import Player, Score
from net.text import likeness
from systems.engine.tick import Tick
from systems.minicraft.borders import Borders
from systems.minicraft.grid import beside, lies_in, tile_of, under
from systems.minicraft.stacks import fuse_of, placed, top
from systems.minicraft.turns import Turns
from systems.minicraft.warden import Warden


class Digging(Warden):
    """Takes from the cell that a miner faces, or adds to it."""

    reads = (Miner,)
    writes = (Strip, Swings, Score, Fortunes)
    reads_input = True
    needs = (*Warden.needs, Borders)
    follows = (*Warden.follows, Turns)

    def open(self) -> None:
        super().open()
        self._fortunes = self.world.one(Fortunes)

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            act = command.input
            if isinstance(act, Act) and (act.verb is Verb.SMASH or act.verb is Verb.PLACE):
                self._swing(command.seat, act)

    def _swing(self, seat: int, act: Act) -> None:
        entity = self.world.players[seat]
        miner = self.world.get(entity, Miner)
        tile, cell = tile_of(under(miner)), beside(under(miner), miner.facing)
        stack = self.land.stack(cell) if lies_in(cell, tile) else None
        self.world.get(entity, Swings).add()
        self.changed(entity, Swings)
        if act.verb is Verb.SMASH:
            if stack:
                self._smash(entity, cell, stack)
            self.tell(Deed.SMASHED, tile, cell, seat)
        elif stack is not None and (higher := placed(stack, act.material)):
            self.land.put(cell, higher)
            self.tell(Deed.PLACED, tile, cell, seat, act.material)
        else:
            self.tell(Deed.REFUSED, tile, cell, seat, act.material)

    def _smash(self, entity: int, cell: Cell, stack: Stack) -> None:
        self.land.put(cell, stack[1:])
        material = top(stack)
        if material is Material.GOLD:
            self._reward(entity)
        elif material is Material.TNT:
            self.tell(Deed.DEFUSED, tile_of(cell), cell, None, fuse_of(stack[0]))

    def _reward(self, entity: int) -> None:
        world = self.world
        score = world.get(entity, Score)
        score.points += 1
        self.changed(entity, Score)
        if Guest not in world.components[entity]:
            self._fortunes.points[likeness(world.get(entity, Player).name)] = score.points
