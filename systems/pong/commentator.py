"""What clients are told of the balls, and when."""

from components.pong import Ball, Leg, Progress, Wall
from components.round import Phase
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import PADDLE_BACK_PX

UPDATE_TICKS = 30


class Commentator(ServerSystem):
    """Sends the balls and the wall periodically, and at once after a serve, a return or a miss."""

    reads = writes = (Ball, Wall, Progress)

    def open(self) -> None:
        self._told: list[tuple[Leg, int, bool]] = []
        self._due = 0

    def process(self, tick: Tick) -> None:
        if self.world.round.phase is Phase.PLAYING:
            news = [
                (ball.leg, ball.rally, abs(ball.y) > PADDLE_BACK_PX) for _, ball in self.world.every(Ball)
            ]
            if news != self._told or tick.number >= self._due:
                self._told, self._due = news, tick.number + UPDATE_TICKS
                self._send()

    def finish(self) -> None:
        self._send()

    def _send(self) -> None:
        """They travel together, because a client must run all of them on from the same moment."""
        for kind in self.reads:
            for entity, _ in self.world.every(kind):
                self.changed(entity, kind)
