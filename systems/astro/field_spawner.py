"""New fields, and the end of old facts."""

import esper

from components.astro import MOST_ROCKS, Field, Rock, Ship, Split, Wreck
from net.limits import TICK_HZ
from systems.astro.fleet import own_ship
from systems.astro.rocks import Rocks
from systems.engine.system import System
from systems.engine.tick import Tick

WARNING_TICKS = 150
STAND_IN_TICKS = 30
_LAST_LEVEL = 2**16 - 1
_MEMORY_TICKS = 10 * TICK_HZ


class FieldSpawner(System):
    """Makes the first field, and the next when this peer destroyed the last rock or whoever did is gone.

    Several peers may do so at once: one field wins everywhere, long before its rocks are due.
    """

    reads = (Field, Split, Rock, Ship)
    creates = (Field,)
    needs = (Rocks,)

    def process(self, tick: Tick) -> None:
        if esper.get_component(Rock) or not (own := own_ship(self.world)):
            return
        level = 1
        for _, field in esper.get_component(Field):
            splits = [split for _, split in esper.get_component(Split) if split.seed == field.seed]
            last = max(splits, key=lambda split: split.rank)
            if last.by != own[1].badge and tick.number < last.tick + STAND_IN_TICKS:
                return
            level = min(field.level + 1, _LAST_LEVEL)
        rocks = min(4 + level + len(self.world.players), MOST_ROCKS)
        self.world.spawn(Field(level, tick.number + WARNING_TICKS, self.world.rng.getrandbits(32), rocks))


class Forgetting(System):
    """Drops facts once no race about them can still be open. What is stale on one peer becomes so on all."""

    reads = (Field, Split, Wreck)

    def process(self, tick: Tick) -> None:
        for entity, wreck in esper.get_component(Wreck):
            if tick.number > wreck.tick + _MEMORY_TICKS:
                self.world.despawn(entity)
        for _, field in esper.get_component(Field):
            if tick.number > field.start:
                for entity, split in esper.get_component(Split):
                    if split.level < field.level:
                        self.world.despawn(entity)
