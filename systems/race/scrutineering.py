"""What a car can have done by itself, for lists that leave the driving to its owner."""

import math
from collections.abc import Mapping
from typing import Any

from components.race import Car, Item, Kit, Motion, Pose
from systems.race.garage import spec_of
from systems.race.handling import BOOST_POWER, BOOST_SPEED, HILL_PULL, SHIELD_TICKS, STEP_SECONDS, TOW_TICKS
from systems.race.track import STEEPEST_SLOPE, Track

_SLACK_M = 0.05  # For rounding, and for a wall that pushes a turning car's nose away.
_SLACK_SPEED = 0.5
_MOUTH_NODES = 6  # By which a shortcut's count may differ from the road's, where a car changes over.


def is_possible(car: Mapping[type, Any], wanted: object, ticks: int, track: Track) -> bool:
    """Whether so many steps of the car model can lead from `car` to this one of its components."""
    pose, motion, kit, spec = car[Pose], car[Motion], car[Kit], spec_of(car[Car].model)
    speed, seconds = math.hypot(motion.vx, motion.vy), ticks * STEP_SECONDS
    pull, power = HILL_PULL * STEEPEST_SLOPE * bool(track.course.hills), spec.power + BOOST_POWER
    gained = speed + (power + pull) * seconds
    fastest = min(gained, max(speed, (spec.top_speed + BOOST_SPEED) * (1 + pull / power)))
    cuts = [cut for cut in track.shortcuts if cut.leaves <= motion.node <= cut.joins]
    step_m = cuts[0].least_step_m if cuts else track.step_m
    reach_m = min(fastest, (speed + gained) / 2) * seconds + _SLACK_M * ticks
    match wanted:
        case Pose(x, y, _, _):
            road = track.road_under(x, y, motion.node)
            node, _, across, _ = road.locate(x, y, motion.node)
            towed = any(
                math.dist(track.spot(spot)[:2], (x, y)) < _SLACK_M
                and track.lead(spot, motion.node) <= (ticks > 1) + 2 * reach_m // track.step_m
                for spot in (node, node + 1)
            )
            return abs(across) <= road.wall_m and (towed or math.dist((pose.x, pose.y), (x, y)) <= reach_m)
        case Motion():
            there = track.find(pose.x, pose.y, motion.node)[0]
            keeps_up = (
                abs(track.lead(wanted.node, there)) <= 1 + _MOUTH_NODES * len(cuts) + 2 * reach_m / step_m
            )
            sober = wanted.daze_ticks >= motion.daze_ticks - ticks or wanted.tow_ticks > TOW_TICKS - ticks
            waits = wanted.tow_ticks >= motion.tow_ticks - ticks
            paced = math.hypot(wanted.vx, wanted.vy) <= fastest + _SLACK_SPEED
            return bool(wanted.node < track.count and keeps_up and sober and waits and paced)
        case Kit():
            used = wanted.item is Item.NONE and kit.item in (Item.BOOST, Item.SHIELD)
            shield_ticks = SHIELD_TICKS if used and kit.item is Item.SHIELD else kit.shield_ticks
            spun = wanted.roulette_ticks >= kit.roulette_ticks - ticks
            return bool((used or wanted.item is kit.item) and spun and wanted.shield_ticks <= shield_ticks)
    return False
