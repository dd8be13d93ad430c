"""A bot that plays from what a player sees."""

import math
from collections import deque
from random import Random

import esper

from components.pong import Ball, Capsule, Leg, Paddle, Spare, Steer, Wall
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.pong import physics
from systems.pong.court import CATCH_PX, CONTACT_PX, SERVE_TICKS, SIDE_PX, end_of, stride, within
from systems.pong.match.rules import FALL_PX_A_TICK, gifts_of, layout_of

SHUNS_FROM_SKILL = 0.4
"""From this skill on, a bot lets the other player's ball go out."""
SHUN_TICKS = 30
LURE_PX = 50
"""To the best bot, a brick that explodes or holds a power-up seems this much nearer."""


def landing(ball: Ball, end: int) -> tuple[float, float]:
    """In how many ticks and where a ball that is heading for that end gets there, if it meets no brick."""
    ticks = (end * CONTACT_PX - ball.y) / ball.dy
    return ticks, physics.folded(ball.x + ball.dx * ticks)


class Aim:
    """Skill shortens its reactions, quickens and steadies its hand, and turns its returns towards bricks."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._skill, self._rng = skill, rng
        self._hand_px = 7 + 14 * skill
        self._dither_ticks = 120 - 110 * skill
        self._goals: deque[float] = deque(maxlen=round(17 - 13 * skill))
        self._planned_for: object = None
        self._hand_x: float | None = None
        """Where it holds the paddle, which it may see there only a round trip later."""
        self._slip = 0.0
        self._brick = (0.0, 0.0)

    def inputs(self, scene: Scene, tick: Tick) -> list[Steer]:
        entity = scene.owned(scene.seat, Paddle)
        if entity is None or scene.seat is None or not scene.round.running(tick.number):
            return []
        x = scene.components[entity][Paddle].x if self._hand_x is None else self._hand_x
        end = end_of(scene.seat)
        balls = sorted((ball for _, ball in esper.get_component(Ball)), key=lambda b: b.seat != scene.seat)
        own = balls[0]
        if self._planned_for != (own.leg, own.rally):
            self._planned_for = (own.leg, own.rally)
            self._plan(scene, end)
        errand = self._errand(scene, own, x, end)
        self._goals.append(self._goal(balls, x, end) if errand is None else errand)
        self._hand_x = stride(x, round(x + within(self._goals[0] - x, self._hand_px)))
        return [Steer(self._hand_x, self._serves(own, end))]

    def _plan(self, scene: Scene, end: int) -> None:
        """Chance has its say once a stroke."""
        rng, layout = self._rng, layout_of(scene)
        self._slip = rng.gauss(0, 6.6 - 6 * self._skill)
        lures = dict.fromkeys([*layout.bombs, *gifts_of(scene)], LURE_PX * self._skill)
        appeal = {
            layout.middle(cell): layout.middle(cell)[1] * end + lures.get(cell, 0) + rng.uniform(0, 40)
            for cell in layout.standing(scene.one(Wall))
        }
        self._brick = max(appeal, key=appeal.__getitem__, default=(0, 0))

    def _errand(self, scene: Scene, own: Ball, x: float, end: int) -> float | None:
        """Where the next capsule or spare ball comes down, if there is time to get back to the ball."""
        errands = [
            ((CONTACT_PX - capsule.y * end) / FALL_PX_A_TICK, capsule.x)
            for _, capsule in scene.every(Capsule)
            if capsule.seat == own.seat and not capsule.taken
        ]
        errands += [
            landing(spare, end)
            for _, spare in scene.every(Spare)
            if spare.seat == own.seat and spare.leg is Leg.FLYING and spare.dy * end > 0
        ]
        if not errands:
            return None
        due, back_at = landing(own, end) if own.leg is Leg.FLYING and own.dy * end > 0 else (math.inf, 0)
        for ticks, place in sorted(errands):
            there, back = (max(0, abs(place - other) - CATCH_PX) / self._hand_px for other in (x, back_at))
            if there - 2 < ticks < due - back - 2 * len(self._goals):
                return place + self._slip * physics.speed(0)
        return None

    def _serves(self, own: Ball, end: int) -> bool:
        """When the aim has swung round to the chosen brick."""
        if own.leg is not Leg.READY or own.wait_ticks > SERVE_TICKS - self._dither_ticks:
            return False
        miss = physics.swing(own.wait_ticks) - self._share(own.x, end) - self._slip / 40
        return abs(miss) < 0.04

    def _goal(self, balls: list[Ball], x: float, end: int) -> float:
        own = balls[0]
        coming = sorted(
            (*landing(ball, end), ball is own)
            for ball in balls
            if ball.leg is Leg.FLYING and ball.dy * end > 0
        )
        for ticks, place, is_own in coming:
            if is_own:
                offset = self._share(place, end) * CATCH_PX * min(1, 1.15 * self._skill)
                return place + self._slip * physics.speed(own.rally) - offset
            if self._skill < SHUNS_FROM_SKILL:
                return place + self._slip * physics.speed(own.rally)
            if ticks < SHUN_TICKS and len(coming) == 1:
                away = x - place if abs(place) < SIDE_PX / 2 else -place
                return place + math.copysign(max(abs(x - place), 1.5 * CATCH_PX), away)
        return own.x * 0.6 if own.leg is Leg.FLYING else self._brick[0] * 0.5

    def _share(self, place: float, end: int) -> float:
        """The share that sends a ball from there at the chosen brick, as far as that is safe."""
        angle = math.atan2(self._brick[0] - place, CONTACT_PX - self._brick[1] * end)
        return within(angle / physics.MOST_RADIANS, 0.65)
