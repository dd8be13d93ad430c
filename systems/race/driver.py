"""How a bot drives: it follows the racing line, swings out to pass, dodges mines and uses its items."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from components.race import Controls, Item, Kit, Motion, Pose
from systems.race.garage import Spec
from systems.race.handling import BOOST_SPEED, BRAKING, TURNING_RADIUS_M
from systems.race.racing_line import racing_line
from systems.race.road import Road, Shortcut
from systems.race.track import Track

SLOWEST_PACE = 0.48
"""With no skill, the part of the best speed at which it takes straights and bends."""
CRUISE_SPEED, USUAL_GRIP = 49.0, 27.0
"""What a driver takes any car to have. Only a good one feels what the car really has."""
DECIDING_NODES = 25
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
    """`skill` runs from 0 to 1. It sets how fast it dares go, and how often it takes a shortcut."""

    def __init__(self, track: Track, spec: Spec, skill: float, chance: random.Random) -> None:
        self._track, self._spec, self._skill, self._chance = track, spec, skill, chance
        pace = SLOWEST_PACE + (1 - SLOWEST_PACE) * skill
        self._cruise = math.inf if skill >= 1 else pace * CRUISE_SPEED
        grip = 0.95 * (USUAL_GRIP + (spec.grip - USUAL_GRIP) * max(skill, 0) ** 3)
        lines = [racing_line(track, road) for road in (track, *track.shortcuts)]
        self._ways = {line.road: (line, line.speeds(grip * pace**2, BRAKING * pace)) for line in lines}
        self._road: Road = track
        self._nearing: Shortcut | None = None
        self._habit_m = chance.uniform(-1.5, 1.5)
        self._swerve_m = 0.0
        self._stuck_ticks = self._held_ticks = 0

    def drive(self, pose: Pose, motion: Motion, kit: Kit, around: Surroundings) -> Controls:
        road = self._choose_road(pose, motion.node) if self._track.shortcuts else self._track
        way, speeds = self._ways[road]
        node, part, across, _ = road.locate(pose.x, pose.y, motion.node)
        speed = math.hypot(motion.vx, motion.vy)
        reach_m = 7 + speed * LOOK_AHEAD_SECONDS
        along = road.onward(node + part, reach_m)
        line, (least, most) = way.across[int(along) % road.count], way.clear[int(along) % road.count]
        change = self._lane(line, across, speed, kit, around) - line - self._swerve_m
        self._swerve_m += max(-LANE_CHANGE_M_A_STEP, min(LANE_CHANGE_M_A_STEP, change))
        least, most = max(least, min(most, way.clear[node][0])), min(most, max(least, way.clear[node][1]))
        goal = road.spot(along, max(least, min(most, line + self._swerve_m)))

        # Pure pursuit: the rate of turn that puts the car on an arc through the goal.
        off = math.remainder(math.atan2(goal.y - pose.y, goal.x - pose.x) - pose.heading, math.tau)
        pace = max(speed, 5.0)
        rate = 2 * pace * math.sin(max(-1.5, min(1.5, off))) / reach_m
        steer = rate / min(pace / TURNING_RADIUS_M, self._spec.grip / pace)

        limit = speeds[(node + 2) % road.count] if abs(off) < 0.7 else 12.0
        wanted = min(limit, self._cruise + BOOST_SPEED * bool(motion.boost_ticks))
        self._stuck_ticks = self._stuck_ticks + 1 if speed < 3 and not motion.tow_ticks else 0
        return Controls(
            steer=max(-1.0, min(1.0, steer)),
            throttle=max(-1.0, min(1.0, (wanted - speed) / 2)),
            handbrake=abs(steer) > 1.5 and speed > 20,
            fire=self._fires(kit, across, limit - speed, around),
            reset=self._stuck_ticks > STUCK_TICKS,
        )

    def _choose_road(self, pose: Pose, node: int) -> Road:
        """Makes up its mind once before each shortcut. If it is pushed the other way, it goes on there."""
        track = self._track
        under = track.road_under(pose.x, pose.y, node)
        near = [cut for cut in track.shortcuts if -DECIDING_NODES < track.lead(node, cut.leaves) <= 0]
        nearing = next(
            (cut for cut in track.shortcuts if cut.leaves <= node <= cut.joins), near[0] if near else None
        )
        if nearing is not self._nearing:
            self._nearing = nearing
            self._road = nearing if nearing and self._chance.random() < self._skill else track
        if under is not self._road and abs(self._road.locate(pose.x, pose.y, node)[2]) > track.wall_m:
            self._road = under
        return self._road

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
