"""A pilot that knows only what a player sees."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from components.astro import Course, Helm, Ship
from net.limits import TICK_HZ
from systems.astro.fleet import SHIP_RADIUS, exposed_rivals, is_flying
from systems.astro.flight import (
    TURN_RADIANS_A_SECOND,
    Pose,
    gap,
    nearest_pass,
    place_of,
    pose_of,
    velocity_of,
)
from systems.astro.guns import SHOT_SPEED, SHOT_TICKS
from systems.astro.rocks import ROCK_RADIUS, solid_rocks
from systems.engine.scene import Scene
from systems.engine.tick import Tick

_RANGE = 0.9 * SHOT_SPEED * SHOT_TICKS / TICK_HZ
_LOOK_AHEAD_SECONDS = 1.3
_CRUISING_SPEED = 130
_MERCY = 1.8  # A ship must be this many times as near as a rock to be picked instead.

Body = tuple[complex, complex, float, float]
"""Offset and velocity as seen from our ship, radius, and reluctance to shoot at it."""


class Ace:
    """Leads its shots, turns on whatever is about to hit it, and cruises towards what is out of range."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._rng = rng
        self._reaction_ticks = round(30 - 22 * skill)
        self._tremor_radians = 0.03 + 0.35 * (1 - skill)
        self._helm, self._think_at = Helm(), 0

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Helm]:
        if tick.number >= self._think_at:
            self._think_at = tick.number + self._reaction_ticks
            own = (
                scene.components.get(scene.players.get(scene.seat, -1), {}) if scene.seat is not None else {}
            )
            flying = Ship in own and is_flying(own[Ship], tick.number)
            self._helm = self._decide(own[Ship], own[Course], tick.number) if flying else Helm()
        return [self._helm]

    def _decide(self, ship: Ship, course: Course, now: int) -> Helm:
        pose = pose_of(course, now)
        bodies = _surroundings(ship, pose, now)
        if not bodies:
            return Helm()
        threats = [
            b for b in bodies if nearest_pass(b[0], b[1], _LOOK_AHEAD_SECONDS) < b[2] + 2 * SHIP_RADIUS
        ]
        offset, velocity, radius, _ = min(threats or bodies, key=lambda b: (abs(b[0]) - b[2]) * b[3])
        lead = offset + velocity * abs(offset + velocity * abs(offset) / SHOT_SPEED) / SHOT_SPEED
        error = math.remainder(cmath.phase(lead) - pose.heading, math.tau)
        error += self._rng.gauss(0, self._tremor_radians)
        turn = error / (TURN_RADIANS_A_SECOND * self._reaction_ticks / TICK_HZ)
        fire = abs(lead) < _RANGE and abs(error) < 0.1 + math.atan2(radius, abs(lead))
        cruise = (
            not threats and abs(offset) > 220 and abs(error) < 0.5 and abs(pose.velocity) < _CRUISING_SPEED
        )
        flee = bool(threats) and abs(error) > 1.7
        return Helm(max(-1.0, min(1.0, turn)), cruise or flee, fire)


def _surroundings(ship: Ship, pose: Pose, now: int) -> list[Body]:
    rivals = [pose_of(course, now) for _, course in exposed_rivals(ship, now)]
    rocks = solid_rocks(now)
    seen = [(place_of(rock, now), velocity_of(rock), ROCK_RADIUS[rock.size], 1.0) for rock in rocks]
    seen += [(rival.place, rival.velocity, SHIP_RADIUS, _MERCY) for rival in rivals]
    return [
        (gap(pose.place, at), velocity - pose.velocity, size, mercy) for at, velocity, size, mercy in seen
    ]
