"""A pilot that knows only what a player sees."""

import cmath
import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from components.astro import Course, Helm, Jump, Ship, Shot
from net.limits import TICK_HZ
from systems.astro.chart import FOES, SHOT_TICKS, Chart, chart_of
from systems.astro.fleet import SHIP_RADIUS
from systems.astro.flight import (
    TURN_RADIANS_A_SECOND,
    Pose,
    gap,
    intercept,
    nearest_pass,
    place_of,
    pose_of,
    saucer_pose,
    velocity_of,
)
from systems.astro.guns import SHOT_SPEED
from systems.astro.impacts import Duels
from systems.astro.rocks import ROCK_RADIUS, is_solid
from systems.astro.saucers import SAUCER_RADIUS, flying_saucers
from systems.engine.scene import Scene
from systems.engine.tick import Tick

_RANGE = 0.9 * SHOT_SPEED * SHOT_TICKS / TICK_HZ
_LOOK_AHEAD_SECONDS, _PANIC_SECONDS = 1.3, 0.3
_CRUISING_SPEED = 130
_MERCY = 1.8  # A ship must be this many times as near as a rock to be picked instead,
_GREED = 0.4  # and a saucer may be much further.


class Body(NamedTuple):
    place: complex
    velocity: complex
    radius: float
    reluctance: float = 1.0
    """To shoot at it."""

    def hits_within(self, seconds: float, margin: float) -> bool:
        """Of one that is seen from our ship."""
        return nearest_pass(self.place, self.velocity, seconds) < self.radius + margin

    def is_in_line(self, heading: float, spread: float) -> bool:
        lead = intercept(self.place, self.velocity, SHOT_SPEED)
        error = math.remainder(cmath.phase(lead) - heading, math.tau)
        return abs(lead) < _RANGE and abs(error) < spread + math.atan2(self.radius, abs(lead))

    def seen_from(self, pose: Pose) -> "Body":
        return Body(gap(pose.place, self.place), self.velocity - pose.velocity, self.radius, self.reluctance)


class Ace:
    """Leads its shots, turns on whatever is about to hit it, and cruises towards what is out of range.

    Skill makes it think more often, aim more truly, let fewer chances pass, and jump when it is cornered.
    """

    def __init__(self, skill: float, rng: Random) -> None:
        self._skill, self._rng = skill, rng
        self._reaction_ticks = round(30 - 22 * skill)
        self._tremor_radians = 0.03 + 0.35 * (1 - skill)
        self._hesitation = max(0.0, 1.2 * (0.75 - skill))
        self._helm, self._think_at = Helm(), 0

    def inputs(self, scene: Scene, tick: Tick) -> Sequence[Helm]:
        if (now := tick.number) >= self._think_at:
            self._think_at, self._helm = now + self._reaction_ticks, Helm()
            entity = scene.owned(scene.seat, Course)
            if entity is not None and (chart := chart_of(scene, now)).is_flying(scene.get(entity, Ship), now):
                self._helm = self._decide(scene, entity, chart, now)
        return [self._helm]

    def _decide(self, scene: Scene, entity: int, chart: Chart, now: int) -> Helm:
        ship, pose = scene.get(entity, Ship), pose_of(scene.get(entity, Course), now)
        bodies = [body.seen_from(pose) for body in _targets(scene, ship, chart, now)]
        if not bodies:
            return Helm()
        if Jump in scene.components[entity] and chart.is_exposed(ship, now):
            dangers = bodies + [shot.seen_from(pose) for shot in _saucers_shots(scene, chart, now)]
            cornered = any(each.hits_within(_PANIC_SECONDS, SHIP_RADIUS) for each in dangers)
            jump = cornered and self._rng.random() < self._skill
        else:
            jump = False
        threats = [body for body in bodies if body.hits_within(_LOOK_AHEAD_SECONDS, 2 * SHIP_RADIUS)]
        offset, velocity, _, _ = min(
            threats or bodies, key=lambda body: (abs(body.place) - body.radius) * body.reluctance
        )
        lead = intercept(offset, velocity, SHOT_SPEED)
        error = math.remainder(cmath.phase(lead) - pose.heading, math.tau)
        error += self._rng.gauss(0, self._tremor_radians)
        turn = error / (TURN_RADIANS_A_SECOND * self._reaction_ticks / TICK_HZ)
        # What the nose points at before the next thought is worth a shot, be it the target or not.
        turn = max(-1.0, min(1.0, turn))
        sweep = turn * TURN_RADIANS_A_SECOND * self._reaction_ticks / TICK_HZ
        fire = any(body.is_in_line(pose.heading + sweep / 2, 0.1 + abs(sweep) / 2) for body in bodies)
        if self._hesitation and self._rng.random() < self._hesitation:
            fire = False
        cruise = (
            not threats and abs(offset) > 220 and abs(error) < 0.5 and abs(pose.velocity) < _CRUISING_SPEED
        )
        flee = bool(threats) and abs(error) > 1.7
        return Helm(turn, cruise or flee, fire, jump)


def _targets(scene: Scene, own: Ship, chart: Chart, now: int) -> Iterator[Body]:
    for rock in chart.rocks(now):
        if is_solid(rock, now):
            yield Body(place_of(rock, now), velocity_of(rock), ROCK_RADIUS[rock.size])
    for saucer in flying_saucers(scene, chart, now):
        yield Body(*saucer_pose(saucer, now)[:2], SAUCER_RADIUS[saucer.badge], _GREED)
    for _, (ship, course) in scene.query(Ship, Course) if Duels in scene.game.server else ():
        if ship is not own and chart.is_exposed(ship, now):
            yield Body(*pose_of(course, now)[:2], SHIP_RADIUS, _MERCY)


def _saucers_shots(scene: Scene, chart: Chart, now: int) -> Iterator[Body]:
    for _, shot in scene.every(Shot):
        if shot.by in FOES and chart.is_live(shot, now):
            yield Body(place_of(shot, now), velocity_of(shot), 4)
