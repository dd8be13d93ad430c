"""Timed matches between peers, who have no room to start and end their rounds."""

from components.astro import Bout, Logbook
from components.players import Missed, Score
from components.round import Phase, Round
from net.layout import NEVER
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem, ServerWorld
from systems.engine.tick import Tick

SETTLING_TICKS = TICK_HZ
"""For the last hits and scores to get round before the podium is built."""


class Bouts(ServerSystem):
    """Sets this peer's round by the latest `Bout`. Anyone calls the next, once enough players are there."""

    reads = (Bout,)
    writes = (Round, Score, Logbook)
    creates = (Bout, Missed)

    def __init__(self, world: ServerWorld) -> None:
        super().__init__(world)
        self._met_round = NEVER
        """The start of the latest round during which our player has had a seat."""

    def process(self, tick: Tick) -> None:
        world, round, now = self.world, self.world.round, tick.number
        phase, start, end = self._schedule(now)
        if phase is Phase.WAITING and len(world.players) >= round.needed:
            world.spawn(Bout(now + int(world.game.countdown_seconds * TICK_HZ)))
            phase, start, end = self._schedule(now)
        if start != round.starts_at:
            for entity in filter(world.controls, world.players.values()):
                world.add(entity, Score())
                world.add(entity, Logbook())
        if start != self._met_round:
            for entity in filter(world.controls, world.players.values()):
                self._met_round = start
                if now >= end:
                    world.add(entity, Missed(start))
        if (phase, start) != (round.phase, round.starts_at):
            round.phase, round.starts_at, round.ends_at = phase, start, end
            self.changed(world.round_entity, Round)

    def _schedule(self, now: int) -> tuple[Phase, int, int]:
        game = self.world.game
        assert game.seconds
        for _, bout in self.world.every(Bout):
            # A peer whose clock has yet to leap to the others' would count down for minutes.
            start = min(bout.start, now + int(2 * game.countdown_seconds * TICK_HZ))
            end = start + int(game.seconds * TICK_HZ)
            if now < end + SETTLING_TICKS:
                return Phase.COUNTDOWN if now < start else Phase.PLAYING, start, end
            if now < end + SETTLING_TICKS + game.game_over_seconds * TICK_HZ:
                return Phase.OVER, start, end
        return Phase.WAITING, NEVER, NEVER
