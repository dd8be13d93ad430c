"""Returns made and balls lost."""

from typing import ClassVar

from components.pong import Ball, Leg, MatchRecord, Record
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import defender


class Statistician(ServerSystem):
    """A return counts for the paddle, whosever ball it was. A loss counts for the ball's owner."""

    reads = (Ball,)
    writes: ClassVar[tuple[type, ...]] = (Record,)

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

    def _record(self, seat: int) -> Record | MatchRecord:
        kind = self.writes[0]
        self.changed(self.world.players[seat], kind)
        record: Record | MatchRecord = self.world.of(seat, kind)
        return record
