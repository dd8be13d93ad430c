"""The balls, and what they do to the wall."""

import esper

from components.players import Presence
from components.pong import Ball, Footprints, Leg, Paddle, Progress, Wall
from components.round import Round
from net.limits import HISTORY_TICKS
from systems.pong import physics
from systems.pong.court import (
    BALL_RADIUS_PX,
    CATCH_PX,
    CONTACT_PX,
    END_PX,
    OUT_TICKS,
    PADDLE_BACK_PX,
    defender,
    end_of,
    within,
)
from systems.pong.footwork import Footwork
from systems.system import System, Tick

PRESUMED_PX_A_MS = 0.25
"""How far an unseen paddle is trusted to have gone to meet a ball, for each millisecond of all the pings."""


class Flight(System):
    """Runs the balls on as far as the paddles' paths are known.

    On the server that is a little short of the present, so every return is judged once, and for good.
    A client runs on to the present, and guesses at the other paddle until the server's word comes.
    """

    reads = (Round, Presence, Paddle, Footprints)
    writes = (Ball, Wall, Progress)
    needs = (Footwork,)
    settles = True

    def process(self, tick: Tick) -> None:
        round, layout, until = self.world.round, self.world.map, int(tick.horizon)
        balls = [ball for _, ball in esper.get_component(Ball)]
        if len(balls) == 2 and balls[0].seat:  # Both sides must take them in the same order.
            balls.reverse()
        for _, (wall, progress) in esper.get_components(Wall, Progress):
            for now in range(max(progress.tick, until - HISTORY_TICKS) + 1, until + 1):
                progress.tick = now
                if round.running(now) and not round.held_from <= now < round.held_until:
                    if len(balls) == 2 and _loose(balls[0]) and _loose(balls[1]):
                        physics.meet_ball(*balls)
                    for ball in balls:
                        if ball.leg is Leg.FLYING:
                            physics.fly(ball, wall, layout)
                            if abs(ball.y) >= CONTACT_PX:
                                self._reach_end(ball, now)
                        else:
                            self._wait(ball, now)

    def _reach_end(self, ball: Ball, now: int) -> None:
        if abs(ball.y) > END_PX + BALL_RADIUS_PX:
            ball.begin_next_leg(OUT_TICKS)
        elif abs(ball.y) <= PADDLE_BACK_PX:
            seat = defender(ball.y)
            physics.meet_paddle(ball, end_of(seat), self._paddle(seat, now, ball.x)[0])

    def _wait(self, ball: Ball, now: int) -> None:
        ball.wait_ticks = max(0, ball.wait_ticks - 1)
        if ball.leg is Leg.READY:
            ball.x, serves = self._paddle(ball.seat, now)
            if serves or not ball.wait_ticks:
                physics.serve(ball, end_of(ball.seat))

    def _paddle(self, seat: int, now: int, ball_x: float | None = None) -> tuple[float, bool]:
        """Where the seat's paddle was at that tick, and whether its player served."""
        world = self.world
        if (entity := world.owned(seat, Paddle)) is None:
            return 0, False
        if path := world.components[entity].get(Footprints):
            step = path.at(now)
            return step.x, step.serve and step.tick == now
        x = round(world.components[entity][Paddle].x)
        if ball_x is not None and not world.controls(entity):
            trust_px = PRESUMED_PX_A_MS * sum(world.of(each, Presence).ping_ms for each in world.players)
            gap = ball_x - x
            x += within(gap - within(gap, CATCH_PX / 2), trust_px)
        return x, False


def _loose(ball: Ball) -> bool:
    return ball.leg is Leg.FLYING and abs(ball.y) < CONTACT_PX
