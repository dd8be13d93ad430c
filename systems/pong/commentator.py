"""What clients are told of the balls, and when."""

from typing import ClassVar

from components.pong import Ball, Progress, Wall
from components.round import Phase
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import PADDLE_BACK_PX


def news_of(ball: Ball) -> object:
    return ball.leg, ball.rally, abs(ball.y) > PADDLE_BACK_PX


class Commentator(ServerSystem):
    """Sends the balls and the wall periodically, and at once after a serve, a return or a miss."""

    reads: ClassVar[tuple[type, ...]] = (Ball, Wall, Progress)
    writes: ClassVar[tuple[type, ...]] = (Ball, Wall, Progress)
    update_ticks: ClassVar[int] = 30

    def open(self) -> None:
        self._told: list[object] = []
        self._due = 0

    def process(self, tick: Tick) -> None:
        if self.world.round.phase is Phase.PLAYING:
            news = self._news()
            if news != self._told or tick.number >= self._due:
                self._told, self._due = news, tick.number + self.update_ticks
                self._send()

    def finish(self) -> None:
        self._send()

    def _news(self) -> list[object]:
        """All that clients cannot foresee changes this."""
        return [news_of(ball) for _, ball in self.world.every(Ball)]

    def _send(self) -> None:
        """They travel together, because a client must run all of them on from the same moment."""
        for kind in self.reads:
            for entity, _ in self.world.every(kind):
                self.changed(entity, kind)
