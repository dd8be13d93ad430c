"""Smashing and placing."""

from components.minicraft import (
    Act,
    Deed,
    Fortunes,
    Guest,
    Happening,
    Material,
    Miner,
    Strip,
    Swings,
    Verb,
)
from components.players import Player, Score
from net.text import likeness
from systems.engine.tick import Tick
from systems.minicraft.borders import Borders
from systems.minicraft.grid import beside, faced, tile_of, under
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
            match command.input:
                case Act(Verb.SMASH):
                    self._swing(command.seat, self._smash(command.seat))
                case Act(Verb.PLACE, _, material):
                    self._swing(command.seat, self._place(command.seat, material), material)

    def _smash(self, seat: int) -> Deed:
        if (cell := faced(self.world.of(seat, Miner))) and (stack := self.land.stack(cell)):
            self.land.put(cell, stack[1:])
            if top(stack) is Material.GOLD:
                self._reward(seat)
            elif top(stack) is Material.TNT:
                self.tell(Happening(Deed.DEFUSED, tile_of(cell), cell, detail=fuse_of(stack[0])))
        return Deed.SMASHED

    def _place(self, seat: int, material: Material) -> Deed:
        cell = faced(self.world.of(seat, Miner))
        if cell and (stack := placed(self.land.stack(cell) or b"", material)):
            self.land.put(cell, stack)
            return Deed.PLACED
        return Deed.REFUSED

    def _swing(self, seat: int, deed: Deed, material: int = 0) -> None:
        miner, swings = self.world.of(seat, Miner), self.world.of(seat, Swings)
        swings.count = (swings.count + 1) % 256
        self.changed(self.world.players[seat], Swings)
        self.tell(Happening(deed, tile_of(under(miner)), beside(under(miner), miner.facing), seat, material))

    def _reward(self, seat: int) -> None:
        world, entity = self.world, self.world.players[seat]
        score = world.of(seat, Score)
        score.points += 1
        self.changed(entity, Score)
        if Guest not in world.components[entity]:
            self._fortunes.points[likeness(world.of(seat, Player).name)] = score.points
