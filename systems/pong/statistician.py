"""Returns made and balls lost."""

from components.pong import Ball, Leg, Record
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import defender


class Statistician(ServerSystem):
    """A return counts for the paddle, whosever ball it was. A loss counts for the ball's owner."""

    reads = (Ball,)
    writes = (Record,)

    def open(self) -> None:
        self._counted: dict[int, tuple[Leg, int]] = {}

    def process(self, tick: Tick) -> None:
        for entity, ball in self.world.every(Ball):
            leg, rally = self._counted.get(entity, (Leg.READY, 0))
            self._counted[entity] = ball.leg, ball.rally
            if ball.rally > rally:
                self._record(defender(ball.y)).returns += 1
            if leg is Leg.FLYING and ball.leg is Leg.OUT:
                self._record(ball.seat).balls_lost += 1

    def _record(self, seat: int) -> Record:
        self.changed(self.world.players[seat], Record)
        return self.world.of(seat, Record)
