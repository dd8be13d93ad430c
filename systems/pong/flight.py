"""The balls, and what they do to the wall."""

from operator import attrgetter
from typing import ClassVar

from components.pong import Ball, Footprints, Leg, Paddle, Progress, Wall
from components.round import Round
from net.limits import HISTORY_TICKS
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.pong import physics
from systems.pong.court import (
    BALL_RADIUS_PX,
    CONTACT_PX,
    END_PX,
    OUT_TICKS,
    PADDLE_BACK_PX,
    Layout,
    defender,
    end_of,
)
from systems.pong.footwork import Footwork


class Flight(System):
    """Runs the balls on as far as the paddles' paths are known.

    On the server that is a little short of the present, so every return is judged once, and for good.
    A client runs to the present, with the other paddle where it last saw it, until the server's word comes.
    """

    reads = (Round, Paddle, Footprints)
    writes: ClassVar[tuple[type, ...]] = (Ball, Wall, Progress)
    needs = (Footwork,)
    follows = (Footwork,)
    settles = True

    def process(self, tick: Tick) -> None:
        round = self.world.round
        until = min(int(tick.horizon), round.ends_at)
        found = self.world.every(Ball)
        balls = sorted((ball for _, ball in found), key=attrgetter("seat"))  # One order on both sides.
        for entity, (wall, progress) in self.world.query(Wall, Progress):
            hits, stepped = wall.hits, False
            if progress.tick < until:
                self.changed(entity, Progress)
            for now in range(max(progress.tick, until - HISTORY_TICKS) + 1, until + 1):
                progress.tick = now
                if round.running(now) and not round.held_from <= now < round.held_until:
                    self._step(balls, wall, now)
                    stepped = True
            for ball, _ in found if stepped else ():
                self.changed(ball, Ball)
            if wall.hits != hits:
                self.changed(entity, Wall)

    def _step(self, balls: list[Ball], wall: Wall, now: int) -> None:
        self._move(balls, wall, self.world.map, now)

    def _move(self, balls: list[Ball], wall: Wall, layout: Layout, now: int) -> None:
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
            self._meet_paddle(ball, seat, self._paddle(seat, now)[0])

    def _meet_paddle(self, ball: Ball, seat: int, paddle_x: float) -> None:
        physics.meet_paddle(ball, end_of(seat), paddle_x)

    def _wait(self, ball: Ball, now: int) -> None:
        ball.wait_ticks = max(0, ball.wait_ticks - 1)
        if ball.leg is Leg.READY:
            holder = defender(ball.y)
            ball.x, serves = self._paddle(holder, now)
            if (serves and holder == ball.seat) or not ball.wait_ticks:
                self._serve(ball, holder)

    def _serve(self, ball: Ball, seat: int) -> None:
        physics.serve(ball, end_of(seat))

    def _paddle(self, seat: int, now: int) -> tuple[float, bool]:
        """Where the seat's paddle was at that tick, and whether its player served."""
        world = self.world
        if (entity := world.owned(seat, Paddle)) is None:
            return 0, False
        if path := world.components[entity].get(Footprints):
            step = path.at(now)
            return step.x, step.serve and step.tick == now
        return round(world.components[entity][Paddle].x), False


def _loose(ball: Ball) -> bool:
    return ball.leg is Leg.FLYING and abs(ball.y) < CONTACT_PX
