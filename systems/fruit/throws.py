"""The ways in which fruit is thrown, and how it is announced."""

import cmath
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
_LOWEST_TOP_PX, _HIGHEST_TOP_PX, _SIDE_MARGIN_PX = 250, 620, 110
_SLANTS = (math.radians(20), math.radians(65))
_LEAN_PX = 200  # Between where a fruit sets off and where it tops out.
_CLEARANCE_PX = 24  # Between the field's edge and a fruit that is waiting or gone.


class Throw(NamedTuple):
    kind: Fruit
    toss: Toss
    velocity: Velocity
    seconds: float
    """Until it is out of the field."""
    row: int = 0
    """The same for the fruit of one volley of a wave."""


def announce(world: ServerWorld, throw: Throw, points: int, *, owed: bool) -> int:
    kind, toss, velocity, seconds, _ = throw
    leaves = Leaves(toss.at + seconds * TICK_HZ, owed)
    return world.spawn(FruitKind(kind), PointsValue(points), toss, velocity, Position(toss.x, toss.y), leaves)


def arc(kind: Fruit, at: int, pace: float, start_x: float, top_x: float, top_y: float) -> Throw:
    """Up from below the field, over a given top and down again."""
    gravity, depth = round(_GRAVITY_PX * pace**2), _out_px(kind)
    seconds_up = math.sqrt(2 * (top_y + depth) / gravity)
    velocity = Velocity((top_x - start_x) / seconds_up, gravity * seconds_up)
    return Throw(kind, Toss(start_x, -depth, at, gravity), velocity, 2 * seconds_up)


def volley(rng: Random, kinds: Sequence[Fruit], at: int, pace: float) -> list[Throw]:
    """Fruit that tops out together, in a row that one stroke can take. The highest sets off at `at`.

    Its place, its height and its slant all vary, so that no one line takes many rows.
    """
    centre = (len(kinds) - 1) / 2
    step = cmath.rect(rng.uniform(115, 150), rng.choice((-1, 1)) * rng.uniform(*_SLANTS))
    rise = min(abs(step.imag), (_HIGHEST_TOP_PX - _LOWEST_TOP_PX) / max(2 * centre, 1))
    step, margin = complex(step.real, math.copysign(rise, step.imag)), _SIDE_MARGIN_PX + step.real * centre
    middle = complex(
        rng.uniform(margin, FIELD_WIDTH_PX - margin),
        rng.uniform(_LOWEST_TOP_PX + rise * centre, _HIGHEST_TOP_PX - rise * centre),
    )
    room = min(
        _LEAN_PX, middle.real - margin + _LEAN_PX / 4, FIELD_WIDTH_PX - margin - middle.real + _LEAN_PX / 4
    )
    lean, throws = rng.uniform(-room, room), []
    for index, kind in enumerate(kinds):
        top = middle + step * (index - centre)
        throws.append(arc(kind, at, pace, top.real - lean, top.real, top.imag))
    longest = max(throw.seconds for throw in throws)
    for throw in throws:
        throw.toss.at += round((longest - throw.seconds) / 2 * TICK_HZ)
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
