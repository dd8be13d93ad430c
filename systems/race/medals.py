"""The lap times that earn a medal in a trial. A bot sets them, so any track has them."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from components.race import Kit, Motion, Pose
from components.wire import quantized
from net.limits import TICK_HZ
from systems.race.driver import Driver, Surroundings
from systems.race.garage import CARS, Spec
from systems.race.handling import step
from systems.race.track import Track

MARGINS = {"Gold": 1.04, "Silver": 1.13, "Bronze": 1.28}
"""Times the lap of the best bot in the first car. Each car can do gold."""
ROUNDED_TO_MS = 500
RUN_UP_NODES = 40
SLOWEST_SPEED = 10
"""A bot that averages less is given up on."""


class Medal(NamedTuple):
    name: str
    time_ms: int


@lru_cache(maxsize=8)
def medals(track: Track) -> tuple[Medal, ...]:
    """The best first. There are none for a track that the bot cannot get round."""
    best_ms = bot_lap_ms(track, CARS[0], 1.0)
    return tuple(
        Medal(name, math.ceil(best_ms * margin / ROUNDED_TO_MS) * ROUNDED_TO_MS)
        for name, margin in MARGINS.items()
        if best_ms
    )


def medal_for(track: Track, lap_ms: int) -> Medal | None:
    return next((medal for medal in medals(track) if 0 < lap_ms <= medal.time_ms), None)


def bot_lap_ms(track: Track, spec: Spec, skill: float) -> int:
    """A flying lap on an empty track, or a standing one if that is all its race has. 0 if it fails."""
    nodes = -RUN_UP_NODES if track.course.laps > 1 else -2
    pose, motion = Pose(*track.spot(nodes)), Motion(nodes % track.count)
    driver, kit, around, began = Driver(track, spec, skill, Random(0)), Kit(), Surroundings(), 0
    for tick in range(round(track.count * track.step_m / SLOWEST_SPEED * TICK_HZ)):
        before = motion.node
        step(pose, motion, quantized(driver.drive(pose, motion, kit, around)), spec, track, tick)
        nodes += round(track.lead(motion.node, before))
        if nodes < 0 and track.course.laps > 1:
            began = tick + 1
        if nodes >= track.count:
            return round(1000 * (tick - began) / TICK_HZ)
    return 0
