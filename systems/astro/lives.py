"""Three lives, more by score, and the end of the game."""

from components.astro import Ship
from components.players import Player, Score
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.astro.chart import RESPAWN_TICKS, SHOT_TICKS
from systems.astro.fleet import own_ships
from systems.astro.hangar import Hangar
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick

LIVES, POINTS_A_LIFE = 3, 10_000
PATIENCE_TICKS = 120 * TICK_HZ
"""A ship is safe until its first key, so a round in which nobody flies would keep its room for ever."""


def lives_left(ship: Ship, score: Score) -> int:
    """The present one included."""
    return max(0, LIVES + score.points // POINTS_A_LIFE - ship.life)


class Lives(ServerSystem):
    """Grounds a ship that has no life left. The round ends when the people who flew are all out."""

    reads = (Player, Score)
    writes = (Ship,)
    follows = (Hangar,)

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._out_ticks = self._asleep_ticks = 0

    def process(self, tick: Tick) -> None:
        world = self.world
        for entity, ship in own_ships(world):
            if (ship.born == NEVER) == bool(lives_left(ship, world.get(entity, Score))):
                # A shot that was still on its way may have earned another life.
                ship.born = tick.number + RESPAWN_TICKS if ship.born == NEVER else NEVER
                self.changed(entity, Ship)
        flown = [(player, ship) for _, (player, ship) in world.query(Player, Ship) if ship.woke != NEVER]
        self._asleep_ticks = 0 if flown or not world.round.running(tick.number) else self._asleep_ticks + 1
        if self._asleep_ticks > PATIENCE_TICKS:
            world.end_round(lost=True)
        deciding = [ship for player, ship in flown if not player.bot] or [ship for _, ship in flown]
        if deciding and all(ship.born == NEVER for ship in deciding):
            self._out_ticks += 1
            if self._out_ticks > SHOT_TICKS:
                world.end_round()
        else:
            self._out_ticks = 0
