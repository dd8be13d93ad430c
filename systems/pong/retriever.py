"""Balls that went out."""

from components.pong import Ball, Leg
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.pong.court import CONTACT_PX, SERVE_TICKS, end_of


class Retriever(ServerSystem):
    """Puts a ball back on its owner's paddle once its delay is over. That is what enables the serve."""

    writes = (Ball,)

    def process(self, tick: Tick) -> None:
        for entity, ball in self.world.every(Ball):
            if not ball.wait_ticks and ball.leg is Leg.OUT:
                ball.begin_next_leg(SERVE_TICKS)
                ball.y = end_of(ball.seat) * CONTACT_PX
                self.changed(entity, Ball)
