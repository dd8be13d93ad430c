"""The balls: their glow and trails, the aim of a serve, and the sound of each bounce."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import esper

from components.pong import Ball, Leg, Paddle, Power, Spare
from components.round import Phase
from systems.engine.scene import Scene
from systems.pong import physics
from systems.pong.court import BALL_RADIUS_PX, CONTACT_PX, SIDE_PX, defender, end_of
from systems.pong.match.rules import is_between_walls
from systems.pong.view.arena import RAIL_COLOUR
from systems.pong.view.neon import POWER_COLOURS, tube
from systems.pong.view.paddles import Paddles
from systems.pong.view.vantage import Piece
from systems.view import theme
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage
from systems.view.view import Outline

TRAIL_TICKS, TRAIL_STEP_PX = 20, 5
SPARE_RADIUS_PX = 7
GUIDE_DOTS, GUIDE_STEP_PX = 7, 19
SPARKS = Spray(
    Shape.SPARK, 12, speed=(120, 420), radius=(1, 2.2), seconds=(0.15, 0.35), spread=2.4, drag=6, glow=1
)


@dataclass(slots=True)
class Trace:
    """What earlier frames showed of one ball."""

    ball: Ball | None = None
    rally: int = 0
    """The highest so far, so that a return which is corrected sounds once."""
    trail: deque[tuple[float, complex]] = field(default_factory=deque)


class Balls(Piece):
    reads = (Ball, Paddle)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._paddles = stage.find(Paddles)
        self._traces: defaultdict[int, Trace] = defaultdict(Trace)

    def update(self, seconds: float) -> None:
        balls = {entity: self._shown(entity, Ball) for entity, _ in esper.get_component(Ball)}
        balls |= {e: self._shown(e, Spare) for e, spare in self.scene.every(Spare) if spare.leg is Leg.FLYING}
        for gone in self._traces.keys() - balls.keys():
            del self._traces[gone]
        serving = self.scene.round.phase is Phase.PLAYING and not is_between_walls(self.scene)
        for entity, ball in balls.items():
            trace, colour = self._traces[entity], theme.seat_colour(ball.seat)
            if trace.ball and ball.leg is Leg.FLYING and self.vantage.fresh:
                self._sound(ball, trace.ball, trace.rally, list(balls.values()))
            trace.ball, trace.rally = ball, max(trace.rally, ball.rally) if ball.leg is Leg.FLYING else 0
            self._trail(ball, trace.trail)
            if ball.leg is Leg.READY and serving:
                self._guide(ball)
            if ball.leg is not Leg.OUT:
                radius = SPARE_RADIUS_PX if isinstance(ball, Spare) else BALL_RADIUS_PX
                place, size = self.vantage.place(ball.x, ball.y), (radius, radius)
                # The own ball has a white heart and the other is a ring, for those who cannot go by colour.
                near = ball.seat == self.vantage.near_seat
                self.vantage.tubes.append(tube(place, size, colour, glow_px=3.4 * radius, heat=near))
                if not near:
                    self.vantage.tubes.append(
                        tube(place, (0.55 * radius, 0.55 * radius), (0, 0, 0), glow_px=1)
                    )

    def outlines(self) -> Iterator[Outline]:
        for entity, _ in esper.get_component(Ball):
            ball = self.scene.latest(entity, Ball)
            yield Outline(*self.vantage.place(ball.x, ball.y), 2 * BALL_RADIUS_PX, 2 * BALL_RADIUS_PX)

    def _shown(self, entity: int, kind: type[Ball]) -> Ball:
        """A ball that waits is drawn on its paddle, wherever that is drawn."""
        exact, blended = self.scene.components[entity][kind], self.scene.shown(entity, kind)
        ball: Ball = replace(exact, x=blended.x, y=blended.y)
        if ball.leg is Leg.READY:
            holder = defender(exact.y)
            ball.x, ball.y = self._paddles.shown_x.get(holder, ball.x), end_of(holder) * CONTACT_PX
        return ball

    def _sound(self, ball: Ball, before: Ball, rally: int, balls: list[Ball]) -> None:
        vantage, seat, colour = self.vantage, defender(ball.y), theme.seat_colour(ball.seat)
        if before.leg is Leg.READY or ball.rally > rally:
            self._paddles.struck[seat] = 1
            vantage.burst(SPARKS, ball.x, end_of(seat) * CONTACT_PX, colour, -end_of(seat) * math.pi / 2)
            volume, pace = (
                1 if seat == vantage.near_seat or vantage.is_own(seat) else 0.5,
                physics.speed(ball.rally) / physics.speed(0),
            )
            vantage.play("return" if ball.rally else "serve", ball.x, volume, math.sqrt(pace))
        elif before.dx * ball.dx > 0 and before.dy * ball.dy > 0:
            return
        elif any(0 < math.dist((ball.x, ball.y), (b.x, b.y)) < 5 * BALL_RADIUS_PX for b in balls):
            vantage.burst(SPARKS, ball.x, ball.y, theme.PAPER, math.atan2(ball.dy, ball.dx))
            vantage.play("rail", ball.x, pitch=1.5)
        elif ball.dx * before.dx < 0 and abs(ball.x) > physics.TURN_PX - 3 * BALL_RADIUS_PX:
            vantage.burst(SPARKS, math.copysign(SIDE_PX, ball.x), ball.y, RAIL_COLOUR, math.pi * (ball.x > 0))
            vantage.play("rail", ball.x)

    def _trail(self, ball: Ball, trail: deque[tuple[float, complex]]) -> None:
        """Its points are evenly spaced, whatever the frame rate."""
        now, place, colour = self.scene.now, complex(ball.x, ball.y), theme.seat_colour(ball.seat)
        ticks = TRAIL_TICKS / 3 if isinstance(ball, Spare) else TRAIL_TICKS
        while trail and trail[0][0] <= now - ticks:
            trail.popleft()
        if ball.leg is Leg.FLYING and not trail:
            trail.append((now, place))
        elif ball.leg is Leg.FLYING:
            then, start = trail[-1]
            distance = abs(place - start)
            for step in range(TRAIL_STEP_PX, int(distance) + 1, TRAIL_STEP_PX):
                trail.append(
                    (then + (now - then) * step / distance, start + (place - start) * step / distance)
                )
        if physics.is_hastened(ball):
            colour = POWER_COLOURS[Power.FAST]
        for then, point in trail:
            life = 1 - (now - then) / ticks
            at = self.vantage.place(point.real, point.imag)
            self.vantage.tubes.append(tube(at, (0, 0), colour, glow_px=8 + 20 * life, brightness=1.1 * life))

    def _guide(self, ball: Ball) -> None:
        angle, colour = physics.heading(physics.swing(ball.wait_ticks)), theme.seat_colour(ball.seat)
        for dot in range(1, GUIDE_DOTS + 1):
            reach = BALL_RADIUS_PX + dot * GUIDE_STEP_PX
            x, y = (
                ball.x + reach * math.sin(angle),
                ball.y - end_of(defender(ball.y)) * reach * math.cos(angle),
            )
            place, brightness = self.vantage.place(physics.folded(x), y), 1.1 - dot / (GUIDE_DOTS + 1)
            self.vantage.tubes.append(tube(place, (2.5, 2.5), colour, glow_px=7, brightness=brightness))
