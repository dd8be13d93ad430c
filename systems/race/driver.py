"""How a bot drives: it follows the racing line, swings out to pass, dodges mines and uses its items."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from components.race import Controls, Item, Kit, Motion, Pose
from systems.race.garage import Spec
from systems.race.handling import TURNING_RADIUS_M
from systems.race.racing_line import racing_line
from systems.race.track import Track

LOOK_AHEAD_SECONDS = 0.42
PASSING_GAP_M = 3.4
LANE_CHANGE_M_A_STEP = 0.12
STUCK_TICKS = 100
PATIENCE_TICKS = 420
"""An item that finds no better use in this time is used anyway."""


class Sighting(NamedTuple):
    """Something on the road, as seen from the driver's seat."""

    ahead_m: float
    across_m: float
    speed: float


class Surroundings(NamedTuple):
    cars: Sequence[Sighting] = ()
    mines: Sequence[Sighting] = ()
    crates: Sequence[Sighting] = ()
    missile_near: bool = False


class Driver:
    """`skill` runs from 0 to 1, and sets how close to the car's limits it dares go."""

    def __init__(self, track: Track, spec: Spec, skill: float, chance: random.Random) -> None:
        self._track, self._spec = track, spec
        self._line = racing_line(track)
        self._speeds = self._line.speeds(spec.grip * (0.55 + 0.4 * skill))
        self._throttle = min(1.0, 0.72 + 0.3 * skill)
        self._habit_m = chance.uniform(-1.5, 1.5)
        self._swerve_m = 0.0
        self._stuck_ticks = self._held_ticks = 0

    def drive(self, pose: Pose, motion: Motion, kit: Kit, around: Surroundings) -> Controls:
        track = self._track
        node, part, across, _ = track.locate(pose.x, pose.y, motion.node)
        speed = math.hypot(motion.vx, motion.vy)
        reach_m = 7 + speed * LOOK_AHEAD_SECONDS
        along = node + part + reach_m / track.step_m
        line = self._line.across[int(along) % track.count]
        change = self._lane(line, across, speed, kit, around) - line - self._swerve_m
        self._swerve_m += max(-LANE_CHANGE_M_A_STEP, min(LANE_CHANGE_M_A_STEP, change))
        goal = track.spot(along, max(-track.road_m + 1, min(track.road_m - 1, line + self._swerve_m)))

        # Pure pursuit: the rate of turn that puts the car on an arc through the goal.
        off = math.remainder(math.atan2(goal.y - pose.y, goal.x - pose.x) - pose.heading, math.tau)
        pace = max(speed, 5.0)
        rate = 2 * pace * math.sin(max(-1.5, min(1.5, off))) / reach_m
        steer = rate / min(pace / TURNING_RADIUS_M, self._spec.grip / pace)

        limit = self._speeds[(node + 2) % track.count] if abs(off) < 0.7 else 12.0
        self._stuck_ticks = self._stuck_ticks + 1 if speed < 3 and not motion.tow_ticks else 0
        return Controls(
            steer=max(-1.0, min(1.0, steer)),
            throttle=max(-1.0, min(self._throttle, (limit - speed) / 2)),
            handbrake=abs(steer) > 1.5 and speed > 20,
            fire=self._fires(kit, across, limit - speed, around),
            reset=self._stuck_ticks > STUCK_TICKS,
        )

    def _lane(self, line: float, across: float, speed: float, kit: Kit, around: Surroundings) -> float:
        """Where across the road to be: on the line, at a crate, or beside the nearest thing in the way."""
        lane = line + self._habit_m
        crates = [crate.across_m for crate in around.crates if 0 < crate.ahead_m < 60]
        if crates and kit.item is Item.NONE:
            lane = min(crates, key=lambda crate: abs(crate - across))
        in_the_way = [
            thing
            for thing in (*around.cars, *around.mines)
            if -4 < thing.ahead_m < 9 + 1.3 * (speed - thing.speed)
            and abs(thing.across_m - lane) < PASSING_GAP_M
        ]
        if not in_the_way:
            return lane
        blocked = min(in_the_way).across_m
        sides = (blocked - PASSING_GAP_M, blocked + PASSING_GAP_M)
        return min(sides, key=lambda side: (abs(side) > self._track.road_m - 1, abs(side - across)))

    def _fires(self, kit: Kit, across: float, speed_to_spare: float, around: Surroundings) -> bool:
        self._held_ticks = self._held_ticks + 1 if kit.item and not kit.roulette_ticks else 0
        if not self._held_ticks or self._held_ticks > PATIENCE_TICKS:
            return self._held_ticks > 0
        match kit.item:
            case Item.BOOST:
                return speed_to_spare > 18
            case Item.SHIELD:
                return around.missile_near
            case Item.MISSILE:
                return any(10 < car.ahead_m < 110 for car in around.cars)
            case _:
                return any(-35 < car.ahead_m < -5 and abs(car.across_m - across) < 3 for car in around.cars)
