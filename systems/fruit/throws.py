"""The ways in which fruit is thrown, and how it is announced."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from components.fruit import RADIUS_PX, Fruit, FruitKind, Leaves, PointsValue, Toss
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position, Velocity
from net.limits import REWIND_TICKS, TICK_HZ
from systems.engine.server_world import ServerWorld

NOTICE_TICKS = REWIND_TICKS
"""Whatever must start on every screen at once is announced this long before."""
THROWN = (FruitKind, PointsValue, Toss, Velocity, Position, Leaves)
_GRAVITY_PX = 520
_CLEARANCE_PX = 24  # Between the field's edge and a fruit that is waiting or gone.


class Throw(NamedTuple):
    kind: Fruit
    toss: Toss
    velocity: Velocity
    seconds: float
    """Until it is out of the field."""


def announce(world: ServerWorld, throw: Throw, points: int, *, owed: bool) -> int:
    kind, toss, velocity, seconds = throw
    leaves = Leaves(toss.at + seconds * TICK_HZ, owed)
    return world.spawn(FruitKind(kind), PointsValue(points), toss, velocity, Position(toss.x, toss.y), leaves)


def arc(kind: Fruit, at: int, pace: float, start_x: float, top_x: float, top_y: float) -> Throw:
    """Up from below the field, over a given top and down again."""
    gravity, depth = round(_GRAVITY_PX * pace**2), _out_px(kind)
    seconds_up = math.sqrt(2 * (top_y + depth) / gravity)
    velocity = Velocity((top_x - start_x) / seconds_up, gravity * seconds_up)
    return Throw(kind, Toss(start_x, -depth, at, gravity), velocity, 2 * seconds_up)


def volley(rng: Random, kinds: Sequence[Fruit], at: int, pace: float) -> list[Throw]:
    """Fruit that tops out together, in a row that one stroke can take."""
    gap, centre = rng.uniform(115, 150), (len(kinds) - 1) / 2
    margin = 160 + gap * centre
    middle, height = rng.uniform(margin, FIELD_WIDTH_PX - margin), rng.uniform(430, 560)
    slope, lean = rng.uniform(-22, 22), rng.uniform(-130, 130)
    throws = []
    for index, kind in enumerate(kinds):
        spread, top_y = gap * (index - centre), height + slope * (index - centre)
        throws.append(arc(kind, at, pace, middle - lean + spread * 0.75, middle + spread, top_y))
    return throws


def crossing(rng: Random, kind: Fruit, at: int, pace: float) -> Throw:
    """In a straight line, from any side to the opposite one."""
    out = _out_px(kind)
    if rng.random() < 0.6:
        ends = [(x, rng.uniform(160, 560)) for x in (-out, FIELD_WIDTH_PX + out)]
    else:
        ends = [(rng.uniform(200, FIELD_WIDTH_PX - 200), y) for y in (-out, FIELD_HEIGHT_PX + out)]
    rng.shuffle(ends)
    (x, y), (to_x, to_y) = ends
    seconds = 2.8 / pace
    return Throw(kind, Toss(x, y, at, 0), Velocity((to_x - x) / seconds, (to_y - y) / seconds), seconds)


def lob(rng: Random, kind: Fruit, at: int) -> Throw:
    """In from the left or the right, and out at the bottom."""
    out, y, rise = _out_px(kind), rng.uniform(150, 350), rng.uniform(380, 560)
    seconds = (rise + math.sqrt(rise**2 + 2 * _GRAVITY_PX * (y + out))) / _GRAVITY_PX
    x, heading = rng.choice(((-out, 1), (FIELD_WIDTH_PX + out, -1)))
    return Throw(kind, Toss(x, y, at, _GRAVITY_PX), Velocity(heading * rng.uniform(280, 520), rise), seconds)


def _out_px(kind: Fruit) -> float:
    return RADIUS_PX[kind] + _CLEARANCE_PX
