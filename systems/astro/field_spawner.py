"""New fields, and the end of old facts."""

from components.astro import MOST_ROCKS, Field, Ship, Split, Wreck
from net.limits import TICK_HZ
from systems.astro.chart import chart_of
from systems.astro.fleet import is_called, own_ships
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick

WARNING_TICKS = 150
STAND_IN_TICKS = 30
_LAST_LEVEL = 2**16 - 1
_MEMORY_TICKS = 10 * TICK_HZ
_SWEEP_TICKS = 6


class FieldSpawner(ServerSystem):
    """Makes a round's first field, and the next when our ship destroyed the last rock or whoever did is gone.

    Several peers may do so at once: one field wins everywhere, long before its rocks are due.
    The first is there before the ships, which are launched clear of it.
    """

    reads = (Field, Split, Ship)
    creates = (Field,)

    def process(self, tick: Tick) -> None:
        world, now = self.world, tick.number
        if not is_called(world, now) or (chart := chart_of(world, now)).rocks(tick.horizon):
            return
        if not any(map(world.controls, world.players.values())):
            return
        level, began = 1, world.round.starts_at
        if field := chart.field:
            splits = [split for _, split in world.every(Split) if split.seed == field.seed]
            last = max(splits, key=lambda split: split.rank)
            if (
                all(ship.badge != last.by for _, ship in own_ships(world))
                and now < last.tick + STAND_IN_TICKS
            ):
                return
            level = min(field.level + 1, _LAST_LEVEL)
        rocks = min(4 + level + len(world.players), MOST_ROCKS)
        world.spawn(Field(level, max(now, began) + WARNING_TICKS, world.rng.getrandbits(32), rocks, began))


class Forgetting(ServerSystem):
    """Drops facts once no race about them can still be open. What is stale on one peer becomes so on all."""

    reads = (Field, Split, Wreck)

    def process(self, tick: Tick) -> None:
        world, now = self.world, tick.number
        if now % _SWEEP_TICKS:
            return
        stale = [entity for entity, wreck in world.every(Wreck) if now > wreck.tick + _MEMORY_TICKS]
        if (field := chart_of(world, now).field) and now > field.start:
            stale += [entity for entity, other in world.every(Field) if other != field]
            stale += [e for e, s in world.every(Split) if s.level < field.level or s.tick < field.round]
        for entity in stale:
            world.despawn(entity)
